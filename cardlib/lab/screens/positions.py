"""What each tap does to a question about a position in Books. Each function gives the new settings."""

from collections import Counter
from typing import Any

from cardlib.games.cards import PACK, one_of, whole
from cardlib.lab.position import NOTHING, Position
from cardlib.lab.questions import KINDS, Question
from cardlib.odds.steals import MOST_SEATS


def changed(kind: str, position: Position, name: Any, value: str) -> dict[str, str]:
    name = one_of(name, "setting", KINDS[kind].names)
    settings = {**position.settings, name: value}
    if settings.get("sequence") == "time" and "turned" not in settings:
        settings["turned"] = ",".join(filter(None, [*position.colours("covered"), *position.showing]))
    if name in ("size", "packs", "by"):
        settings.pop("pattern", None)
    return (
        _mended(kind, Position(settings, position.house_deck)) if name in ("colours", "packs", "copies") else settings
    )


def _mended(kind: str, position: Position) -> dict[str, str]:
    """The settings without the cards that a smaller deck no longer has."""
    mended = dict(position.settings)

    def keep(left: Counter[Any], name: str, cards: list[Any], gap: str | None = None) -> None:
        kept = []
        for card in cards:
            kept.append(card if left[card] > 0 else gap)
            left[card] -= 1
        if name in mended:
            mended[name] = ",".join(filter(None, kept))

    if kind == "steal":
        keep(Counter(position.colour_cards), "turned", position.colours("turned"))
        keep(colours := Counter(position.colour_cards), "showing", position.showing, NOTHING)
        keep(colours, "covered", position.colours("covered"))
    else:
        keep(pack := Counter(PACK * position.packs), "mine", position.playing_hand("mine"))
        keep(pack, "seen", position.playing_hand("seen"))
    return mended


def picked(kind: str, position: Position, question: Question, aim: str, card: str) -> dict[str, str]:
    """Put a card where the aim is. One with no copy left in the deck goes back to it instead."""
    if aim.isdecimal():
        showing = [top or NOTHING for top in position.showing]
        showing[int(aim)] = card
        return {**position.settings, "showing": ",".join(showing)}
    for name in ("seen", "mine") if kind != "steal" and card not in question.pool else ():
        held = [word.lower() for word in position.words(name)]
        if card.lower() in held:
            return removed(position, name, held.index(card.lower()))
    return {**position.settings, aim: ",".join([*position.words(aim), card])}


def removed(position: Position, name: Any, index: Any) -> dict[str, str]:
    """Put back the card at an index of a list, or all of them if the index is None."""
    cards = position.words(one_of(name, "setting", ("mine", "seen", "covered", "turned")))
    kept = [card for place, card in enumerate(cards) if index is not None and place != index]
    return {**position.settings, name: ",".join(kept)}


def seated(position: Position, players: Any) -> dict[str, str]:
    players = whole(players, "players", 2, MOST_SEATS)
    showing = [*(top or NOTHING for top in position.showing), *[NOTHING] * players][:players]
    seat, books = min(position.seat, players - 1), position.opponents[0]
    return {**position.settings, "showing": ",".join(showing), "seat": str(seat), "books": str(books)}
