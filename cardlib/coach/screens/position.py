"""One position of a reviewed game: its picture, its link to the Lab, and a question about it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import comb
from typing import Any

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art.inks import chip
from cardlib.art.markup import tag
from cardlib.coach.books import next_steal
from cardlib.exercises import Probability, maths, mistakes, text
from cardlib.games.books import BooksView
from cardlib.games.bots.color_addict import card_and_top
from cardlib.games.bots.memory import unseen_colour_cards, whereabouts
from cardlib.games.cards import JOKER, PACK, RANKS, Deck, PlayingCard
from cardlib.games.color_addict import ColorAddictView
from cardlib.games.game import Move
from cardlib.lab.settings import MOST_DEALT, NOTHING
from cardlib.locale import _, ngettext
from cardlib.widgets.controls import address

View = ColorAddictView | BooksView


def move_picture(view: View, move: Move) -> Markup:
    if move.kind == "joker":
        return faces.joker(move.target)
    if move.kind == "play":
        return card_and_top(move)[0].picture()
    if move.kind == "discard":
        return PlayingCard(move.target).picture()
    if isinstance(view, BooksView) and move.kind != "draw":
        return (view.discards[-1] if move == "take" else view.books[int(move.target)][-1][0]).picture()
    return faces.back()


def _group(caption: str, *pictures: Any) -> Markup:
    return tag("figure.cl-group", tag("figcaption", caption), tag("div.cl-row.cl-centred", pictures))


def picture(view: View, names: Sequence[str], move: Move | None) -> Markup:
    """The table as the seat saw it. The card of its next move is lit."""
    chosen: str | None = move and ("joker" if move.kind == "joker" else move.target)
    lit = next((place for place, card in enumerate(view.hand) if card == chosen), None)
    hand = [tag("span", card.picture(), class_=place == lit and "cl-lit") for place, card in enumerate(view.hand)]
    seats = []
    for seat, name in enumerate(names):
        if isinstance(view, ColorAddictView):
            left = view.hand_sizes[seat] + view.pile_sizes[seat]
            holdings: list[Any] = [ngettext("{n} card left", "{n} cards left", left)]
        else:
            size, books, colour = view.hand_sizes[seat], len(view.books[seat]), view.showing[seat]
            holdings = [ngettext("{n} card", "{n} cards", size), ngettext("{n} book", "{n} books", books)]
            holdings += [chip(colour)] if colour else []
        seats.append(tag("li", tag("b", name), (tag("span", each) for each in holdings)))
    if isinstance(view, ColorAddictView):
        centre = [_group(_("Top card"), view.top_picture())]
    else:
        pile = _group(_("Draw pile: {n}", n=view.pile_size), faces.back() if view.pile_size else None)
        centre = [pile, _group(_("Discard pile"), view.top and view.top.picture())]
    return tag(
        "div.cl-felt.cl-stack.cl-review-table",
        tag("ul.cl-review-seats", seats),
        tag("div.cl-groups", centre),
        tag("div.cl-review-hand", _group(_("Your hand"), hand)),
    )


def _seen(view: BooksView) -> list[PlayingCard]:
    """The cards outside the hand that are known not to be in the pile."""
    cards = whereabouts(view)
    laid = [card for books in view.books for book in books for card in book]
    return [*view.discards, *laid, *(card for own in cards.taken for card in own), *cards.held.elements()]


def _next_hand(view: ColorAddictView) -> int:
    return min(max(view.hand_sizes[(view.seat + 1) % view.players], 1), MOST_DEALT)


def lab_links(view: View) -> dict[str, str]:
    """Labels, and the addresses that set this position up in the Lab."""
    mine = ",".join(view.hand)
    if isinstance(view, ColorAddictView):
        deck: dict[str, object] = {}  # any other deck is taken to be the class's own, which the Lab uses by itself
        jokers = view.deck.count(JOKER)
        if jokers <= 100 and Counter(view.deck) == Counter(Deck.standard(view.colours, jokers).at(view.level)):
            deck = {"colours": ",".join(view.colours), "jokers": jokers}
        top = f"{view.top} {view.named}" if view.named else view.top
        seen, size = ",".join(view.centre[:-1]), _next_hand(view)
        link = address("lab", q="fits", top=top, size=size, mine=mine, seen=seen, level=view.level, **deck)
        return {_("Send to the Lab"): link}
    links = {_("Send to the Lab"): address("lab", q="book", mine=mine, seen=",".join(_seen(view)), packs=view.packs)}
    if next_steal(view):
        table = {"turned": ",".join(view.turned)} if view.sequence == "time" else {"covered": ",".join(view.covered)}
        links[_("Colour cards in the Lab")] = address(
            "lab",
            q="steal",
            sequence=view.sequence,
            showing=",".join(colour or NOTHING for colour in view.showing),
            seat=view.seat,
            books=",".join(str(len(books)) for seat, books in enumerate(view.books) if seat != view.seat),
            colours=",".join(f"{colour}:{n}" for colour, n in view.colour_cards.items()),
            **table,
        )
    return links


def question(view: View) -> Probability | None:
    """A question that this position raises, or None where no card is unseen."""
    asked = _stuck_question(view) if isinstance(view, ColorAddictView) else _match_question(view)
    if asked is None:
        return None
    clear = replace(asked, mistakes=[])
    for mistake in asked.mistakes:  # the position is given, so drop any mistake that it cannot tell apart
        if (more := replace(clear, mistakes=[*clear.mistakes, mistake])).is_clear():
            clear = more
    return clear


def _stuck_question(view: ColorAddictView) -> Probability | None:
    unseen, size = list(unseen_colour_cards(view).elements()), _next_hand(view)
    total, fitting = len(unseen), sum(card.fits(view.to_match) for card in unseen)
    if total < size:
        return None
    answer = Fraction(comb(total - fitting, size), comb(total, size))
    factors = " × ".join(f"{total - fitting - n}/{total - n}" for n in range(min(size, total - fitting + 1)))
    prompt = _(
        "Cards you had not seen at this point: **{total}**. Those that fit this top card: **{fitting}**. "
        "A hand of **{size}** is dealt from the unseen cards. What is the probability that none of its cards fits?"
    )
    return Probability(
        prompt=text(prompt, total=total, fitting=fitting, size=size),
        pictures={_("Top card"): [view.top_picture()]},
        answer=answer,
        mistakes=[mistakes.complement(1 - answer), mistakes.with_replacement(Fraction(total - fitting, total) ** size)],
        hint=_("Deal the cards one at a time. How many that do not fit are left each time?"),
        solution=[
            text(_("Cards that do not fit: {sum}."), sum=maths(f"{total} - {fitting} = {total - fitting}")),
            text(_("Every card must miss, and none is put back: {sum}."), sum=maths(f"{factors} = {answer}")),
        ],
    )


def _match_question(view: BooksView) -> Probability | None:
    held = Counter(card.rank for card in view.hand)
    seen = _seen(view)
    total = len(PACK) * view.packs - len(view.hand) - len(seen)
    possible = whereabouts(view).ranks
    if not total:
        return None
    rank = max(RANKS, key=lambda rank: (possible[rank] > 0, rank != "A", held[rank]))  # the one most wanted
    mine = held[rank]
    gone = sorted(card for card in seen if card.rank == rank)
    left = 4 * view.packs - mine - len(gone)
    prompt = _(
        "Packs in this game: **{packs}**. Cards that could still be in the pile at this point: **{total}**. "
        "One of them is picked at random. What is the probability that its rank is **{rank}**?"
    )
    answer, shown = Fraction(left, total), {_("Your hand"): list(view.hand), _("Known to be elsewhere"): gone}
    return Probability(
        prompt=text(prompt, packs=view.packs, total=total, rank=faces.rank_name(rank)),
        pictures={caption: cards for caption, cards in shown.items() if cards},
        answer=answer,
        mistakes=[
            mistakes.complement(1 - answer),
            mistakes.forgot_turned_card(Fraction(4 * view.packs - mine, total)),
            mistakes.forgot_turned_card(Fraction(4 * view.packs, total)),
        ],
        hint=_("A pack has four cards of each rank. How many of them can you see?"),
        solution=[
            text(
                _("Cards of that rank that are left: {sum}."),
                sum=maths(f"{4 * view.packs} - {mine + len(gone)} = {left}"),
            ),
            text(_("Divide by all the cards that could come: {sum}."), sum=maths(f"{left}/{total}")),
        ],
    )
