"""What each tap does to a question about a position in Books. Each function gives the new settings."""

from collections import Counter
from typing import Any

from cardlib.games.cards import PACK, one_of, whole
from cardlib.lab.positions.solving import BooksPosition
from cardlib.lab.settings import NOTHING, LabSettings
from cardlib.odds.steals import MOST_SEATS


def changed(position: BooksPosition, name: str, value: str) -> dict[str, str]:
    settings = position.settings
    texts = {**settings.texts, name: value}
    if texts.get("sequence") == "time" and "turned" not in texts:
        texts["turned"] = ",".join(filter(None, [*settings.colours("covered"), *settings.showing]))
    if name in ("size", "packs", "by"):
        texts.pop("pattern", None)
    if name in ("colours", "packs", "copies"):
        return _mended(position.name, LabSettings(texts, settings.house_deck))
    return texts


def _mended(question_name: str, settings: LabSettings) -> dict[str, str]:
    """The settings without the cards that a smaller deck no longer has."""
    mended = dict(settings.texts)

    def keep(left: Counter[Any], name: str, cards: list[Any], gap: str | None = None) -> None:
        kept = []
        for card in cards:
            kept.append(card if left[card] > 0 else gap)
            left[card] -= 1
        if name in mended:
            mended[name] = ",".join(filter(None, kept))

    if question_name == "steal":
        keep(Counter(settings.colour_cards), "turned", settings.colours("turned"))
        keep(colours := Counter(settings.colour_cards), "showing", settings.showing, NOTHING)
        keep(colours, "covered", settings.colours("covered"))
    else:
        keep(pack := Counter(PACK * settings.packs), "mine", settings.playing_hand("mine"))
        keep(pack, "seen", settings.playing_hand("seen"))
    return mended


def picked(position: BooksPosition, aim: str, card: str) -> dict[str, str]:
    """Put a card where the aim is. One with no copy left in the deck goes back to it instead."""
    settings = position.settings
    if aim.isdecimal():
        showing = [top or NOTHING for top in settings.showing]
        showing[int(aim)] = card
        return {**settings.texts, "showing": ",".join(showing)}
    if position.name != "steal" and card not in position.pool:
        for name in ("seen", "mine"):
            held = [word.lower() for word in settings.words(name)]
            if card.lower() in held:
                return removed(settings, name, held.index(card.lower()))
    return {**settings.texts, aim: ",".join([*settings.words(aim), card])}


def removed(settings: LabSettings, name: Any, index: Any) -> dict[str, str]:
    """Put back the card at an index of a list, or all of them if the index is None."""
    cards = settings.words(one_of(name, "setting", ("mine", "seen", "covered", "turned")))
    kept = [card for place, card in enumerate(cards) if index is not None and place != index]
    return {**settings.texts, name: ",".join(kept)}


def seated(settings: LabSettings, players: Any) -> dict[str, str]:
    players = whole(players, "players", 2, MOST_SEATS)
    showing = [*(top or NOTHING for top in settings.showing), *[NOTHING] * players][:players]
    seat, books = min(settings.seat, players - 1), settings.opponents[0]
    return {**settings.texts, "showing": ",".join(showing), "seat": str(seat), "books": str(books)}
