"""Lesson 4: groups that overlap, Venn diagrams, and the addition rule."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any

from markupsafe import Markup

from cardlib import odds
from cardlib.art import diagrams
from cardlib.art.grid import pack_grid
from cardlib.art.inks import colour_name, ink_name
from cardlib.exercises import (
    NamedMistake,
    Number,
    Pick,
    Probability,
    maths,
    mistakes,
    shuffled,
    text,
)
from cardlib.games.cards import PACK, RANKS, SUITS, ColourCard, Deck
from cardlib.locale import _

from parts.word_cards import printed

PLAIN = Deck.standard(jokers=0)
TOP = ColourCard("orange/blue")


def ways_to_fit(top: ColourCard) -> list[tuple[str, str]]:
    """Four, even when the word and the ink agree and two of them are the same again."""
    return [(part, str(colour)) for colour in (top.word, top.ink) for part in ("word", "ink")]


WAYS = ways_to_fit(TOP)


def way_name(part: str, colour: str) -> str:
    return ink_name(colour) if part == "ink" else _("the word {word}", word=colour_name(colour).upper())


def stamps(card: ColourCard, ways: Sequence[Sequence[str]] = WAYS) -> int:
    """In how many of these ways the card is counted."""
    return sum(getattr(card, part) == colour for part, colour in ways)


def venn(left: str, right: str, counts: Sequence[object]) -> Markup:
    """Two named hoops. The counts are: left only, both, right only, neither."""
    regions = ((True, False), (True, True), (False, True), (False, False))
    message = _("Venn diagram. Only {left}: {a}. Both: {b}. Only {right}: {c}. Neither: {d}.")
    said = message.format(left=left, right=right, **dict(zip("abcd", counts, strict=True)))
    return diagrams.venn(dict(zip(regions, map(str, counts), strict=True)), (), (), said, (left, right))


def _two_groups(rng: Random, deck: Deck) -> tuple[dict[str, str], list[int]]:
    """The names of a word and an ink, and how many cards of a mixed box lie in each part of their diagram."""
    word, ink = rng.sample(deck.colours, 2)
    return {"word": way_name("word", word), "ink": way_name("ink", ink)}, [rng.randint(2, 9) for _part in range(4)]


@NamedMistake
def one_way_to_fit() -> tuple[str, str]:
    return _("took every fitting card for the overlap"), _(
        "All of those fit. But only some fit by their word and by their ink as well."
    )


@NamedMistake
def outside_forgotten() -> tuple[str, str]:
    return _("forgot the cards outside the hoops"), _("Some cards are in neither hoop. They are part of the total too.")


@NamedMistake
def or_for_and() -> tuple[str, str]:
    return _("gave “at least one” for “both”"), _("That many have at least one of the two. How many of them have both?")


@NamedMistake
def hidden_overlap() -> tuple[str, str]:
    return _("missed an overlap"), _("One card can be in both of those groups.")


@NamedMistake
def jokers_forgotten() -> tuple[str, str]:
    return _("forgot that jokers fit"), _("The jokers fit too.")


@NamedMistake
def largest_overlap() -> tuple[str, str]:
    return _("gave the largest overlap, not the smallest"), _(
        "That is the most there could be. Pull the hoops as far apart as you can."
    )


def counted_twice(rng: Random, deck: Deck) -> Pick:
    colours = rng.sample(deck.colours, 4)
    inside, outside = colours[:2], colours[2:]
    top = ColourCard("/".join(inside))
    twice = rng.sample([card for card in printed(inside, inside) if card != top], rng.randint(2, 3))
    once = [rng.choice(printed(inside, outside)), *rng.sample(printed(outside, inside), 4 - len(twice))]
    return Pick(
        prompt=_(
            "You count the cards that fit by their word, then those that fit by their ink. Which get counted twice?"
        ),
        pictures={_("Top card"): [top]},
        options=shuffled(rng, [*twice, *once, rng.choice(printed(outside, outside))]),
        answer=twice,
        mistakes=[one_way_to_fit(twice + once)],
        slips=[mistakes.complement(once, _("Those fit in one way only, so they are counted once."))],
        hint=_("For each card, ask: is its word one of the top card’s colours? Is its ink one of them too?"),
        solution=[text(_("{card} fits by its word and by its ink."), card=card) for card in twice],
        facts={"top": top},
    )


def read_the_diagram(rng: Random, deck: Deck) -> Probability:
    names, counts = _two_groups(rng, deck)
    left, both, right, _neither = counts
    inside, total = left + both + right, sum(counts)
    return Probability(
        prompt=text(
            _("The diagram counts the cards in a box of old decks. You draw one. How likely is {word} **or** {ink}?"),
            **names,
        ),
        pictures={"": [venn(names["word"], names["ink"], counts)]},
        answer=odds.probability([0, 1, 2], dict(enumerate(counts))),
        mistakes=[
            mistakes.overlap_twice(Fraction(inside + both, total)),
            mistakes.both_left_out(Fraction(left + right, total)),
            mistakes.and_for_or(Fraction(both, total)),
            outside_forgotten(1),
        ],
        slips=[
            mistakes.one_group_only(Fraction(left + both, total)),
            mistakes.one_group_only(Fraction(right + both, total)),
            mistakes.count_for_proportion(inside),
            mistakes.odds_for_probability(Fraction(inside, total - inside)),
            mistakes.overlap_twice(Fraction(inside + both, total + both)),
            mistakes.taken_as_equal(Fraction(3, 4)),
            mistakes.fifty_fifty(Fraction(1, 2)),
        ],
        hint=_("Each card is in just one of the four parts. Which parts lie inside a hoop?"),
        solution=[
            text(_("Inside the hoops: {sum}."), sum=maths(f"{left} + {both} + {right} = {inside}")),
            text(_("In the whole box: {sum}."), sum=maths(f"{inside} + {total - inside} = {total}")),
            maths(f"{inside}/{total}"),
        ],
        facts={"counts": counts},
    )


def find_the_overlap(rng: Random, deck: Deck) -> Number:
    names, (left, both, right, neither) = _two_groups(rng, deck)
    a, b, inside = left + both, right + both, left + both + right
    facts = {"total": inside + neither, "a": a, "b": b, "neither": neither}
    return Number(
        prompt=text(
            _(
                "Of {total} cards from old decks, {a} have {word}, {b} have {ink}, and {neither} have neither. How "
                "many have both?"
            ),
            **facts,
            **names,
        ),
        answer=both,
        mistakes=[outside_forgotten(both - neither)] * (both > neither) + [or_for_and(inside)],
        slips=[
            mistakes.overlap_twice(
                a + b, _("That is the two groups added up. Compare it with the number inside the hoops.")
            ),
            outside_forgotten(neither - both),
            outside_forgotten(both - neither),
            *(
                mistakes.other_question(n, _("That counts cards that have just one of the two."))
                for n in (left, right, left + right)
            ),
            mistakes.wrong_operation(
                abs(a - b), _("That is the gap between the groups. Add them, and see how many are counted twice.")
            ),
        ],
        hint=_("How many cards are inside the hoops? Compare that with the two groups added up."),
        solution=[
            text(_("Inside the hoops: {sum}."), sum=maths(f"{inside + neither} - {neither} = {inside}")),
            _("Adding the groups gives more than that. The extra cards are those counted twice."),
            maths(f"{a} + {b} - {inside} = {both}"),
            venn(names["word"], names["ink"], [left, both, right, neither]),
        ],
        facts=facts,
    )


def suit_or_rank(rng: Random, deck: Deck) -> Probability:
    suit, ranks = rng.choice(SUITS), sorted(rng.sample(RANKS[:9], rng.randint(2, 4)), key=RANKS.index)
    wanted = odds.event(lambda card: card.suit == suit or card.rank in ranks, PACK)
    a, b, both, total = len(RANKS), len(ranks) * len(SUITS), len(ranks), len(PACK)
    suits = {"C": _("a club"), "D": _("a diamond"), "H": _("a heart"), "S": _("a spade")}
    numbers = _("{one} or {other}", one=", ".join(ranks[:-1]), other=ranks[-1])
    return Probability(
        prompt=text(
            _(
                "You draw from an ordinary pack of {total} cards. You win with {suit}, **or** with any card "
                "numbered {numbers}. How likely are you to win?"
            ),
            total=total,
            suit=suits[suit],
            numbers=numbers,
        ),
        pictures={"": [pack_grid(PACK)]},
        answer=odds.probability(wanted, PACK),
        mistakes=[
            mistakes.overlap_twice(Fraction(a + b, total)),
            mistakes.both_left_out(Fraction(a + b - 2 * both, total)),
            mistakes.and_for_or(Fraction(both, total)),
        ],
        slips=[
            mistakes.one_group_only(Fraction(a, total)),
            mistakes.one_group_only(Fraction(b, total)),
            mistakes.count_for_proportion(len(wanted)),
            mistakes.odds_for_probability(Fraction(len(wanted), total - len(wanted))),
            mistakes.miscounted(Fraction(a + both, total), _("Each number is on four cards, one in each suit.")),
            mistakes.miscounted(
                Fraction(a + b - 1, total), _("The suit crosses each of the numbers. Take away one card for each.")
            ),
            mistakes.wrong_total(
                Fraction(a + b, 2 * total),
                _("You added the bottoms of the fractions too. There is still only one pack."),
            ),
            mistakes.fifty_fifty(Fraction(1, 2)),
        ],
        hint=_("A suit is a row and a number is a column. Where do they cross?"),
        solution=[
            _("Add the two chances, then take away the chance of both."),
            maths(f"{a}/{total} + {b}/{total} - {both}/{total} = {len(wanted)}/{total}"),
            pack_grid(PACK, wanted),
        ],
        facts={"suit": suit, "ranks": ranks},
    )


def another_deck(rng: Random, deck: Deck) -> Probability:
    n, jokers = rng.randint(5, 9), rng.randint(2, 8)
    cards = Deck.standard(n, jokers)
    top = ColourCard("/".join(rng.sample(cards.colours, 2)))
    fit, rest, twice = len(odds.fitting(top, deck=cards)), len(cards) - 1, 4
    return Probability(
        prompt=text(
            _(
                "A deck has {n} colours, with each word in each ink, and {jokers} jokers. This card is turned up. "
                "How likely is the next card to fit?"
            ),
            n=n,
            jokers=jokers,
        ),
        pictures={_("Top card"): [top]},
        answer=odds.fits(top, 1, deck=cards),
        mistakes=[
            mistakes.overlap_twice(Fraction(fit + twice, rest)),
            mistakes.overlap_twice(Fraction(fit + twice + 1, rest + 1)),
            mistakes.forgot_turned_card(Fraction(fit + 1, rest + 1)),
            mistakes.forgot_turned_card(Fraction(fit, rest + 1)),
            jokers_forgotten(Fraction(fit - jokers, rest)),
        ],
        slips=[
            mistakes.overlap_twice(
                Fraction(4 * n + jokers, rest),
                _("You added the four groups. Some cards are in two of them, and one is the top card."),
            ),
            mistakes.overlap_twice(Fraction(4 * n - 2 + jokers, rest)),
            mistakes.forgot_turned_card(Fraction(fit + 1, rest)),
            mistakes.both_left_out(Fraction(4 * n - 2 * twice + jokers, rest)),
            jokers_forgotten(Fraction(fit - jokers, rest - jokers)),
            mistakes.wrong_total(Fraction(fit, rest - jokers), _("The jokers are part of the total too.")),
            mistakes.no_crossing(Fraction(2 * n - 2 + jokers, rest)),
            mistakes.one_group_only(Fraction(2 * n - 1 + jokers, rest)),
            mistakes.count_for_proportion(fit),
            mistakes.odds_for_probability(Fraction(fit, rest - fit)),
            mistakes.fifty_fifty(Fraction(1, 2)),
        ],
        hint=_("Count two rows and two columns. Then think of the overlap, the top card and the jokers."),
        solution=[
            text(
                _("Two rows and two columns, less the cards where they cross: {sum}."),
                sum=maths(f"4 × {n} - {twice} = {4 * n - twice}"),
            ),
            text(
                _("Take out the top card and add the jokers: {sum}."),
                sum=maths(f"{4 * n - twice} - 1 + {jokers} = {fit}"),
            ),
            text(_("Cards left to draw: {sum}."), sum=maths(f"{n} × {n} + {jokers} - 1 = {rest}")),
            maths(f"{fit}/{rest}"),
        ],
        facts={"n": n, "jokers": jokers, "top": top},
    )


def smallest_overlap(rng: Random, deck: Deck) -> Number:
    total = rng.randint(12, 24)
    a, b = (rng.randint(total // 2 + 1, total - 2) for _group in range(2))
    return Number(
        prompt=text(
            _(
                "In a pile of {total} cards, {a} fit my top card and {b} fit yours. What is the **smallest** number"
                " that could fit both?"
            ),
            total=total,
            a=a,
            b=b,
        ),
        answer=a + b - total,
        mistakes=[
            largest_overlap(min(a, b)),
            hidden_overlap(0, _("With no overlap, you would need more cards than there are in the pile.")),
        ],
        slips=[
            *map(mistakes.stopped_short, (a + b, total - a, total - b, 2 * total - a - b)),
            mistakes.wrong_operation(
                abs(a - b), _("That is the gap between the groups. Add them, and see how many are counted twice.")
            ),
        ],
        hint=_("Add the two groups. Is there room in the pile for so many different cards?"),
        solution=[
            _("The overlap is smallest when no card is outside the hoops."),
            maths(f"{a} + {b} - {total} = {a + b - total}"),
        ],
        facts={"total": total, "a": a, "b": b},
    )


def figures(top: ColourCard = TOP, deck: Deck = PLAIN) -> dict[str, Any]:
    counts = [stamps(card, ways_to_fit(top)) for card in deck]
    return {
        "added": sum(counts),
        "twice": sum(count - 1 for count in counts if count),
        "fit": len(odds.fitting(top, deck=deck)),
        "others": len(deck) - 1,
        "with_jokers": odds.fits(top, 1, deck=Deck([*deck, *["joker"] * Deck.standard().count("joker")])),
    }
