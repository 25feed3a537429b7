"""The counts from opening games, with their cards: for one pupil, and for a class. Their styles are in tallies.css."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art.chance import percent
from cardlib.art.markup import join, tag
from cardlib.games.card_text import as_card, card_picture
from cardlib.locale import _
from cardlib.play.counts import Count, Found
from cardlib.play.openings import Opening
from cardlib.play.stacking import NEAR_BOOKS


def _picture(card: str) -> Markup:
    return faces.joker(card.split()[1]) if card.startswith("joker ") else join(card_picture(card))


def _case(count: Count, found: Found, name: str) -> Markup:
    hit, cards, top = found.case
    return tag(
        "li",
        tag(
            "div.cl-case-cards",
            top and tag("div.cl-case-top", _picture(top), tag("small", _("Top card"))),
            tag("div.cl-case-hand", map(_picture, cards)),
        ),
        tag("p", tag("b", count.hit) if hit else count.miss, name and [" · ", tag("bdi", name)]),
        class_=hit and "cl-hit",
    )


def cases(count: Count, found: Sequence[Found], most: int, name: Callable[[Found], str] | None = None) -> Markup:
    """The latest, with their cards. If there are too many, those that count come before the others."""
    shown = [one for one in found if one.in_sight and (one.case.hit or count.miss)]
    chosen = sorted(shown, key=lambda one: one.case.hit)[-most:] if len(shown) > most else shown
    items = [_case(count, one, name(one) if name else "") for one in chosen]
    more = len(shown) > most and tag("p.cl-soft", _("Only some are shown."))
    return join(bool(items) and tag("ul.cl-felt.cl-cases", items), more)


def hits(found: Sequence[Found]) -> int:
    return sum(one.case.hit for one in found)


def share(found: Sequence[Found]) -> str:
    """Such as "7 of 30 (23.3%)"."""
    words = _("{hits} of {n}", hits=hits(found), n=len(found))
    return f"{words} ({percent(Fraction(hits(found), len(found)))})" if found else words


def beside_the_exact(count: Count) -> Markup:
    """For after the reveal."""
    if count.exact is None:
        return tag("p.cl-soft", _("This depends on how the game went, so it has no one exact chance."))
    return tag("p.cl-note", tag("b", _("The exact chance for each: {chance}.", chance=percent(count.exact))))


def how_it_is_dealt(opening: Opening) -> str:
    """What is not left to chance."""
    if opening.stacked == NEAR_BOOKS:
        return _("The hands are stacked, so that books come early. The colour cards are shuffled fairly.")
    if opening.stacked:
        return _("The first top card is always {card}.", card=as_card(opening.stacked).name)
    return ""
