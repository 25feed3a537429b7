"""The questions to start from, and the table and deck that set up a position in Books."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art import grid
from cardlib.art.inks import chip, colour_name
from cardlib.art.markup import tag
from cardlib.games.books import HAND, MOST_PACKS
from cardlib.games.card_text import card_picture
from cardlib.games.cards import COLOURS, PACK, Deck
from cardlib.lab.named import NAMED
from cardlib.lab.positions.solving import BooksPosition
from cardlib.lab.sentences.examples import examples
from cardlib.lab.sentences.model import card_name
from cardlib.lab.settings import MOST_DEALT, NOTHING, LabSettings
from cardlib.locale import _, ngettext
from cardlib.odds.books import BOOK_RANKS
from cardlib.odds.results import MOST_ROWS
from cardlib.odds.steals import MOST_SEATS, REWARDS, reward_name
from cardlib.widgets.controls import button, card_button, choices, fold, menu, sends, slider


def gallery(chosen: str) -> Markup:
    titles = {name: title for name, (title, _link) in examples(Deck.standard()).items()}
    books = {
        "book": _("Complete a book?"),
        "ace": _("An ace turn?"),
        "steal": _("A steal?"),
        "pattern": _("Hand patterns"),
    }
    return tag(
        "section.cl-panel.cl-stack.cl-lab-gallery",
        choices(_("Start from an example"), "ask", titles, chosen),
        choices(_("In a game of Books"), "ask", books, chosen),
        data_key="gallery",
    )


def heading(position: BooksPosition, can_undo: bool) -> Markup:
    buttons = [
        button(_("Build your own question"), "ask", "fits"),
        can_undo and button(_("Undo"), "undo", data_repeats=True),
    ]
    said = tag("div.cl-stack", tag("h2.cl-lab-sentence", position.text), tag("div.cl-row", buttons))
    return tag("section.cl-felt.cl-lab-say", said, data_key="say")


def aims(position: BooksPosition) -> dict[str, str]:
    """The places to which a tapped card can go. A seat is its number."""
    settings = position.settings
    if position.name == "steal":
        if settings.sequence == "time":
            return {"turned": _("Turned, oldest first")}
        seats = {str(seat): _("Seat {n}", n=seat) for seat in range(len(settings.showing))}
        return seats | {"covered": _("Covered cards")}
    places = {"mine": _("Your hand"), "seen": _("Cards seen")}
    return {name: label for name, label in places.items() if name in NAMED[position.name].setting_names}


def _select(label: str, name: str, options: Mapping[str, str], chosen: str) -> Markup:
    control = menu(options, chosen, data_change="set", data_value=json.dumps(name))
    return tag("label.cl-field", tag("span", label), control, data_key=name)


def _slider(label: str, name: str, value: int, least: int, most: int) -> Markup:
    return tag("div", slider(label, "set", value, least, max(most, value), name=name), data_key=name)


def _heap(name: str, label: str, cards: list[Any], aimed: bool) -> Markup | None:
    """Cards on the table. Tapping one puts it back."""
    if not cards and not aimed:
        return None
    buttons = [
        card_button(card_picture(card), "remove", [name, index], aria_label=_("Put back: {card}", card=card_name(card)))
        for index, card in enumerate(cards)
    ]
    return tag(
        "div.cl-lab-heap",
        tag("b", f"{label} ({len(cards)})"),
        tag("div.cl-row", buttons or tag("span.cl-lab-gap"), data_arrows=True),
        len(cards) > 1 and button(_("Put them all back"), "remove", [name, None]),
        class_=f"cl-lab-{name}",
        data_key=name,
    )


def _hands(position: BooksPosition, aim: str) -> list[Markup | None]:
    settings, labels = position.settings, aims(position)
    return [_heap(name, labels[name], list(settings.playing_hand(name)), aim == name) for name in ("mine", "seen")]


def _books(position: BooksPosition, aim: str) -> tuple[list[Any], list[Any]]:
    settings, controls = position.settings, []
    if position.name == "pattern":
        size = settings.number("size", HAND, 1, MOST_DEALT)
        felt: list[Any] = [tag("div.cl-lab-fan", [faces.back()] * size, role="img", aria_label=_("A hand, face down"))]
        controls.append(_slider(_("Cards dealt: {n}", n=size), "size", size, 1, MOST_DEALT))
    else:
        felt = _hands(position, aim)
        controls.append(_slider(_("Draws: {n}", n=position.size), "draws", position.size, 1, MOST_DEALT))
    if position.name == "pattern" and (patterns := position.distribution):
        by = {"rank": _("By rank"), "suit": _("By suit")}
        controls.append(choices(_("Sort the hand"), "set", by, settings.text("by", "rank"), "by"))
        chosen = patterns.label(settings.pattern or patterns.likeliest())
        names = [patterns.label(pattern) for pattern in patterns.shown(MOST_ROWS)]
        controls.append(_select(_("Pattern"), "pattern", {name: name for name in [*names, chosen]}, chosen))
    if position.name == "book":
        ranks = {"": _("any rank"), **{rank: faces.rank_name(rank) for rank in BOOK_RANKS}}
        controls.append(_select(_("Which book"), "rank", ranks, settings.text("rank").upper()))
    packs = {n: str(n) for n in range(1, MOST_PACKS + 1)}
    return felt, [*controls, choices(_("Packs"), "set", packs, settings.packs, "packs")]


def _seat(seat: int, colour: str | None, settings: LabSettings, aim: str) -> Markup:
    name = _("Seat {n}", n=seat)
    face = faces.colour_card(colour) if colour else tag("span.cl-lab-gap")
    said = name + ", " + (colour_name(colour) if colour else _("no card"))
    chooser = card_button(face, "aim", str(seat), aria_pressed=aim == str(seat), aria_label=said)
    return tag("div.cl-lab-heap", tag("b", name), chooser, seat == settings.seat and tag("b.cl-lab-you", _("You")))


def _steals(position: BooksPosition, aim: str) -> tuple[list[Any], list[Any]]:
    settings = position.settings
    showing, cards, held = settings.showing, settings.colour_cards, settings.opponents
    readings = {"table": _("Round the table"), "time": _("One after another")}
    controls = [choices(_("“In a row” means"), "set", readings, settings.sequence, "sequence")]
    heap = "covered" if settings.sequence == "table" else "turned"
    felt = [_heap(heap, aims(position)[heap], settings.colours(heap), aim == heap)]
    if settings.sequence == "table":
        seats = [_seat(seat, colour, settings, aim) for seat, colour in enumerate(showing)]
        felt.insert(0, tag("div.cl-lab-seats", seats, data_arrows=True))
    rewards = {"any": _("any steal"), **{str(reward): reward_name(reward) for reward in REWARDS}}
    controls.append(_select(_("Reward"), "reward", rewards, settings.text("reward", "any")))
    copies, places = max(cards.values()), {n: str(n) for n in range(len(showing))}
    more = tag(
        "div.cl-stack",
        choices(_("Players"), "players", {n: str(n) for n in range(2, MOST_SEATS + 1)}, len(showing)),
        settings.sequence == "table" and choices(_("Your seat"), "set", places, settings.seat, "seat"),
        _slider(_("Your opponents' books: {each}", each=", ".join(map(str, held))), "books", held[0], 0, 6),
        _slider(_("Colours: {n}", n=len(cards)), "colours", len(cards), 1, len(COLOURS)),
        ":" not in settings.text("colours")
        and _slider(_("Cards of each colour: {n}", n=copies), "copies", copies, 1, 20),
    )
    return felt, [*controls, fold(_("Change the players and the cards"), more, data_key="players")]


def table(position: BooksPosition, aim: str) -> Markup:
    if position.name == "steal":
        felt, controls = _steals(position, aim)
    else:
        felt, controls = _books(position, aim)
    return tag("section.cl-stack.cl-lab-table", tag("div.cl-felt", felt), tag("div.cl-panel.cl-stack", controls))


def from_a_list(cards: Iterable[Any], action: str = "pick", change: str | None = None) -> Markup:
    """The deck's cards are small on a phone, so each can also be chosen by name."""
    options = {card: card.name for card in cards}
    field = tag("label.cl-field", tag("span", _("Card")), menu(options, name="card"))
    choose = tag("button.cl-button", _("Choose"), type="submit", name=change and "change", value=change)
    form = tag("form.cl-lab-list", field, choose, data_submit=action)
    return fold(_("Choose from a list"), form, data_key="list")


def _pick(card: str) -> dict[str, Any]:
    return sends("pick", card)


def _palette(colours: Mapping[str, int], aim: str) -> Markup:
    buttons = [button(chip(colour), "pick", colour) for colour in colours]
    return tag("div.cl-choices", buttons, aim.isdecimal() and button(_("no card"), "pick", NOTHING), data_arrows=True)


def deck(position: BooksPosition, aim: str) -> Markup:
    """The whole deck with the favourable cards lit, and what a tap on it does."""
    settings, places, lit = position.settings, aims(position), position.lit
    pool, after = Counter(position.pool), []
    legend = _("Choose a colour for") if position.name == "steal" else _("Tap a card of the deck to use it as")
    before = [choices(legend, "aim", places, aim)] if places else []
    if position.name == "steal":
        gone = (Counter(settings.colour_cards) - pool).elements()
        before.append(_palette(settings.colour_cards, aim))
        drawn = grid.colour_grid(settings.colour_cards, lit, gone=gone)
    else:
        pack = list(PACK * settings.packs)
        drawn = grid.pack_grid(pack, lit, gone=(Counter(pack) - pool).elements(), press=_pick if places else None)
        after += [from_a_list(pack)] if places else []
    count = sum(pool[card] for card in set(lit))
    total = position.cards_that_count
    caption = [position.why_lit]
    if position.name != "pattern":
        caption.append(ngettext("That is {n} card of {total}.", "That is {n} cards of {total}.", count, total=total))
    shown = [tag("div.cl-lab-grid", drawn, data_key="grid"), tag("p", " ".join(caption))]
    return tag("section.cl-panel.cl-stack", before, shown, tag("div", after))
