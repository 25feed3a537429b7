"""Lesson 9: arrangements of colour cards, and the books that a flip is worth on average."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb, factorial, perm, prod
from random import Random
from typing import Any

from markupsafe import Markup

from cardlib import odds
from cardlib.art.inks import chip, colour_name
from cardlib.exercises import (
    NamedMistake,
    Number,
    Order,
    Pick,
    Probability,
    maths,
    mistakes,
    need,
    table,
    text,
)
from cardlib.exercises.writing import labelled
from cardlib.games.books import reward_round_table
from cardlib.games.cards import PRIMARIES, Deck
from cardlib.locale import _, listed
from cardlib.odds.steals import books_taken

from parts.colour_piles import (
    CARDS,
    COPIES,
    COUNTS,
    NAMES,
    faces_of,
    left_after,
)

THREE = ("red", "yellow", "blue")
EXAMPLE, BOOKS_EACH = ("red", "green", "yellow"), 2  # the table in the lesson's text


def seat_names() -> list[str]:
    """The three other seats, in order round the table."""
    return [_("On your left"), _("Opposite"), _("On your right")]


def takings(tops: Sequence[str], held: list[int]) -> dict[str, int]:
    """The books that each colour would bring you, with these cards showing at the other seats."""
    return {colour: books_taken(reward_round_table([None, *tops], 0, colour), held) for colour in NAMES}


def expected(tops: Sequence[str], held: list[int], copies: int = COPIES) -> Fraction:
    return odds.expected_steal(odds.steal([None, *tops], 0, copies=copies), held)


def weighted(tops: Sequence[str], held: list[int], copies: int = COPIES) -> str:
    """The sum that gives `expected`: "1 × 14/45 + 2 × 8/45 = 30/45"."""
    left = left_after(dict.fromkeys(NAMES, copies), tuple(tops))
    cards = Counter(takings(tops, held)[colour] for colour in left.elements())
    terms = " + ".join(f"{books} × {cards[books]}/{left.total()}" for books in sorted(cards))
    return f"{terms} = {expected(tops, held, copies) * left.total()}/{left.total()}"


def _countdown(start: int, n: int) -> str:
    return " × ".join(str(start - k) for k in range(n))


def _a_set(colours: int, copies: int) -> str:
    return _(
        "A set has {colours} colours, with red, yellow and blue among them, and {copies} cards of each.",
        colours=colours,
        copies=copies,
    )


def _prizes() -> dict[str, list[Markup]]:
    row = [_("A row of one colour round the table"), _("1 book for each other player in the row")]
    primaries = [_("Red, yellow and blue, if one was missing"), _("All of one player’s books")]
    return {"": [table([_("If your card makes"), _("You steal")], row, primaries)]}


def _round_table(tops: Sequence[str]) -> dict[str, list[Markup]]:
    return {name: faces_of([top]) for name, top in zip(seat_names(), tops, strict=True)}


@NamedMistake
def repeats_allowed() -> tuple[str, str]:
    return _("allowed repeats where there can be none"), _(
        "A colour that has been placed cannot be used again. Each seat has one choice fewer."
    )


@NamedMistake
def any_match_pays() -> tuple[str, str]:
    return _("counted a match that is not in a row"), _(
        "A match only counts in a row with you. The player opposite is not your neighbour."
    )


@NamedMistake
def primaries_missed() -> tuple[str, str]:
    return _("overlooked the primaries"), _("Is there a colour that would complete red, yellow and blue?")


@NamedMistake
def unweighted() -> tuple[str, str]:
    return _("averaged the prizes without their chances"), _(
        "The prizes are not equally likely. Multiply each by its own chance."
    )


@NamedMistake
def chance_for_mean() -> tuple[str, str]:
    return _("gave a chance for an expected value"), _(
        "That is the chance of stealing something. Some steals bring more than one book."
    )


def fill_the_seats(rng: Random, deck: Deck) -> Number:
    colours = rng.sample(NAMES, rng.randint(4, 6))
    n, seats = len(colours), rng.randint(3, min(len(colours), 5))
    return Number(
        prompt=text(
            _(
                "Each of {seats} players shows one of these colours, and no two show the same. How many arrangements "
                "are there? It matters who shows what."
            ),
            seats=seats,
        ),
        pictures={"": faces_of(colours)},
        answer=perm(n, seats),
        mistakes=[
            repeats_allowed(n**seats),
            mistakes.order_ignored(comb(n, seats)),
            mistakes.added_choices(sum(range(n - seats + 1, n + 1))),
        ],
        slips=[
            mistakes.wrong_operation(n * seats, _("Multiply the choices for each seat, not the colours by the seats.")),
            repeats_allowed(seats**n),
            *(
                mistakes.miscounted(perm(n, k), _("Multiply one number for each player, no more and no fewer."))
                for k in (seats - 1, seats + 1, n)
                if k <= n
            ),
            mistakes.case_left_out(
                factorial(seats), _("That arranges one set of colours. Other colours could show too.")
            ),
        ],
        hint=_("How many choices has the first player? How many does that leave for the second?"),
        solution=[
            _("Each seat has one choice fewer than the last."),
            labelled(_("Arrangements"), maths(f"{_countdown(n, seats)} = {perm(n, seats)}")),
        ],
        facts={"colours": colours, "seats": seats},
    )


def with_twins(rng: Random, deck: Deck) -> Number:
    shape = rng.choice([(2, 1, 1), (2, 2), (3, 1), (3, 1, 1), (3, 2), (2, 2, 1), (2, 1, 1, 1)])
    cards = [
        colour for colour, times in zip(rng.sample(NAMES, len(shape)), shape, strict=True) for _time in range(times)
    ]
    orders, swaps = factorial(len(cards)), prod(map(factorial, shape))
    each = " × ".join(_countdown(times, times) for times in shape if times > 1)
    return Number(
        prompt=_(
            "These cards are laid in a row. Cards of one colour look just the same. How many different rows can you "
            "make?"
        ),
        pictures={"": faces_of(cards)},
        answer=orders // swaps,
        mistakes=[mistakes.order_counted(orders, _("Swapping two cards of one colour does not make a new row."))],
        slips=[
            mistakes.other_question(
                factorial(len(shape)), _("That keeps the cards of each colour together. They can be apart too.")
            ),
            *(
                mistakes.wrong_operation(
                    n, _("Divide by the number of orders of each colour’s cards: 2 for two cards, 6 for three.")
                )
                for n in (
                    orders - swaps,
                    Fraction(orders, prod(shape)),
                    *(orders // factorial(times) for times in shape if times > 1),
                )
            ),
            repeats_allowed(len(shape) ** len(cards), _("You have only these cards, so a colour can run out.")),
        ],
        hint=_("List them in order. Or pretend that all the cards differ, and ask how often that counts each row."),
        solution=[
            text(_("If all the cards differed: {sum}."), sum=maths(f"{_countdown(len(cards), len(cards))} = {orders}")),
            text(
                _("Orders that look the same, as they only swap cards of one colour: {sum}."),
                sum=maths(f"{each} = {swaps}"),
            ),
            labelled(_("Different rows"), maths(f"{orders}/{swaps} = {orders // swaps}")),
        ],
        facts={"cards": cards},
    )


def rarest_first(rng: Random, deck: Deck) -> Order:
    colours, k, (one, other) = rng.randint(4, 6), rng.randint(4, 9), rng.sample(THREE, 2)
    names = {"one": colour_name(one), "other": colour_name(other)}
    events = {  # each with its words, and the factors of its number of deals
        "in order": (_("Red then yellow then blue"), (k, k, k)),
        "any order": (_("The primaries in any order"), (6, k, k, k)),
        "this colour": (_("All three {one}", **names), (k, k - 1, k - 2)),
        "any colour": (_("Three of any one colour"), (colours, k, k - 1, k - 2)),
        "pair": (_("Two {one} and one {other} in any order", **names), (3, k, k - 1, k)),
    }
    ways = {event: prod(events[event][1]) for event in rng.sample(list(events), 4)}
    need(len(set(ways.values())) == len(ways))
    ranked = sorted(ways, key=ways.__getitem__)
    return Order(
        prompt=f"{_a_set(colours, k)} " + _("Three cards are turned over. Put these events in order, rarest first."),
        options={event: events[event][0] for event in ways},
        answer=ranked,
        mistakes=[mistakes.complement(ranked[::-1])],
        slips=[
            mistakes.order_ignored(
                sorted(ways, key=lambda event: prod(events[event][1][-3:])),
                _("Some of these can happen in several orders or colours. Count each."),
            )
        ],
        hint=_("Count the deals for each: its arrangements, times the ways to fill one of them with cards."),
        solution=[
            _("All deals are equally likely, so it is enough to count them."),
            *(
                labelled(
                    events[event][0],
                    maths(f"{' × '.join(map(str, events[event][1]))} = {ways[event]}"),
                )
                for event in ranked
            ),
        ],
        facts={"colours": colours, "copies": k, "one": one, "other": other},
    )


def colours_that_pay(rng: Random, deck: Deck) -> Pick:
    tops = rng.sample(NAMES, 3)
    need(len(PRIMARIES - set(tops)) == 1)
    [missing], neighbours = PRIMARIES - set(tops), [tops[0], tops[-1]]
    return Pick(
        prompt=_("Everyone has books. You turn your first colour card. Which colours would let you steal?"),
        pictures=_round_table(tops) | _prizes(),
        options={colour: chip(colour) for colour in NAMES},
        answer=[colour for colour, books in takings(tops, [1, 1, 1]).items() if books],
        mistakes=[any_match_pays([*tops, missing]), any_match_pays(tops), primaries_missed(neighbours)],
        slips=[
            mistakes.case_left_out([missing], _("That completes the primaries. A match with a neighbour pays too.")),
            *(mistakes.case_left_out([missing, one], _("You have a neighbour on each side.")) for one in neighbours),
        ],
        hint=_("Try each colour in your place. Does it match a neighbour? Does it complete the primaries?"),
        solution=[
            text(
                _("Your neighbours show {left} and {right}. Either makes two in a row."),
                left=chip(tops[0]),
                right=chip(tops[-1]),
            ),
            text(_("The primary that is missing is {colour}."), colour=chip(missing)),
        ],
        facts={"tops": tops},
    )


def worth_of_a_flip(rng: Random, deck: Deck) -> Number:
    tops, each = rng.choices(NAMES[:4], k=3), rng.randint(2, 3)
    held, left = [each] * len(tops), left_after(COUNTS, tuple(tops))
    taken = takings(tops, held)
    prizes = sorted(set(taken.values()))
    groups = {books: [colour for colour in NAMES if taken[colour] == books] for books in prizes}
    step = _("Cards that steal {books}: **{n}** ({colours}).")
    steps = (
        text(step, books=books, n=sum(left[colour] for colour in group), colours=listed(map(colour_name, group)))
        for books, group in groups.items()
    )
    won = {colour: left[colour] * taken[colour] for colour in NAMES}
    in_rows = sum(won[colour] for colour in NAMES if reward_round_table([None, *tops], 0, colour) != "all")
    return Number(
        prompt=_(
            "Of {n} colour cards, {copies} of each colour, only these are out. Each player has "
            "{each} books. How many books does your flip steal on average?",
            n=len(CARDS),
            copies=COPIES,
            each=each,
        ),
        pictures=_round_table(tops) | _prizes(),
        answer=expected(tops, held),
        mistakes=[
            unweighted(Fraction(sum(prizes), len(prizes))),
            chance_for_mean(1 - odds.steal([None, *tops], 0)[0]),
            mistakes.forgot_turned_card(Fraction(sum(taken.values()), len(NAMES))),
        ],
        slips=[
            mistakes.stopped_short(
                sum(won.values()), _("That is the total over all the cards. Divide it by their number.")
            ),
            mistakes.wrong_total(
                Fraction(sum(won.values()), len(CARDS)), _("The three cards on the table cannot be turned again.")
            ),
            mistakes.half_taken_out(Fraction(COPIES * sum(taken.values()), left.total())),
            primaries_missed(Fraction(in_rows, left.total())),
            mistakes.wrong_total(
                Fraction(sum(won.values()), max(1, sum(left[colour] for colour in NAMES if taken[colour]))),
                _("The cards that steal nothing count in the average too."),
            ),
            mistakes.other_question(
                max(prizes), _("That is the best that can happen. The average weighs every prize by its chance.")
            ),
        ],
        hint=_("Find the prize for each of the six colours. Multiply each prize by its chance, and add."),
        solution=[*steps, labelled(_("Expected value"), maths(weighted(tops, held)))],
        facts={"tops": tops, "each": each},
    )


def four_cards(rng: Random, deck: Deck) -> Probability:
    colours, k = rng.randint(4, 6), rng.randint(3, 8)
    total, rest = colours * k, (colours - 3) * k
    answer = odds.probability(lambda counts: all(counts[:3]), odds.counts([k, k, k, rest], 4))
    single, double = 24 * k**3 * rest, 3 * 12 * k**3 * (k - 1)
    deals = perm(total, 4)
    return Probability(
        prompt=f"{_a_set(colours, k)} "
        + _("Four cards are turned over. What is the chance that all three primaries show?"),
        answer=answer,
        mistakes=[
            mistakes.overlap_twice(
                4 * odds.primaries(colours=colours, copies=k),
                _("When a primary shows twice, two different trios work. You have counted those deals twice."),
            ),
            primaries_missed(Fraction(single, perm(total, 4)), _("The spare card could be a primary too.")),
        ],
        slips=[
            mistakes.case_left_out(Fraction(double, deals), _("The spare card could be another colour too.")),
            mistakes.case_left_out(
                Fraction(single + double // 3, deals),
                _("Any of the three primaries could be the one that shows twice."),
            ),
            mistakes.case_left_out(
                odds.primaries(colours=colours, copies=k), _("That is for three cards. A fourth gives more ways.")
            ),
            mistakes.order_ignored(Fraction(k**3, perm(total, 3))),
            mistakes.order_ignored(Fraction(single // 24 + double // 12, deals)),
            mistakes.with_replacement(Fraction(24 * k**3 * rest + 36 * k**4, total**4)),
        ],
        hint=_("Take two cases. Either the spare card is another colour, or one primary shows twice."),
        solution=[
            text(
                _("With a card that is no primary, there are 24 arrangements: {sum} deals."),
                sum=maths(f"24 × {k}^3 × {rest} = {single}"),
            ),
            text(
                _("Any of the 3 primaries can show twice, in 12 arrangements: {sum} deals."),
                sum=maths(f"3 × 12 × {k}^3 × {k - 1} = {double}"),
            ),
            maths(f"({single} + {double})/({_countdown(total, 4)}) = {answer}"),
        ],
        facts={"colours": colours, "copies": k},
    )


def figures(copies: int = COPIES) -> dict[str, Any]:
    held = [BOOKS_EACH] * 3
    return {
        "primaries": odds.primaries(copies=copies),
        "alike": odds.same_colour(3, copies=copies),
        "mixed_ways": copies**3,
        "alike_ways": perm(copies, 3),
        "deals": perm(len(NAMES) * copies, 3),
        "example": expected(EXAMPLE, held, copies),
        "all_red": expected(["red"] * 3, held, copies),
        "best": expected(["red", "red", "yellow"], held, copies),
    }
