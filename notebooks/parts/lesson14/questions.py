"""Lesson 14: sample spaces, two-way tables, the notation of events, and independence."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from random import Random
from typing import Any

from markupsafe import Markup

from cardlib import odds
from cardlib.art.inks import colour_name, ink_name
from cardlib.exercises import (
    Choice,
    NamedMistake,
    Number,
    Pick,
    Probability,
    Tree,
    TwoWayTable,
    maths,
    mistakes,
    need,
    shuffled,
    table,
    text,
    with_totals,
)
from cardlib.exercises.writing import labelled
from cardlib.games.cards import COLOURS, ColourCard, Deck, PlayingCard
from cardlib.locale import _

from parts.word_cards import printed

Cells = Sequence[int]  # how many cards are in A and B, in A only, in B only, and in neither

EVENTS: dict[str, Callable[[bool, bool], bool]] = {
    "A": lambda a, _b: a,
    "B": lambda _a, b: b,
    "A'": lambda a, _b: not a,
    "A ∩ B": lambda a, b: a and b,
    "A ∪ B": lambda a, b: a or b,
    "A' ∩ B": lambda a, b: not a and b,
    "A' ∪ B": lambda a, b: not a or b,
    "A ∩ B'": lambda a, b: a and not b,
    "A ∪ B'": lambda a, b: a or not b,
}


def events(word: str, ink: str) -> Markup:
    message = _("**A**: the card says {word}. **B**: it is in {ink}.")
    return text(message, word=colour_name(word).upper(), ink=ink_name(ink))


def two_way(cells: Sequence[Any], totals: bool = True) -> Markup:
    head, names = ["", maths("B"), maths("B'")], [maths("A"), maths("A'")]
    if not totals:
        return table(head, [names[0], *cells[:2]], [names[1], *cells[2:]])
    full = with_totals(cells[:2], cells[2:])
    return table(
        [*head, _("Total")], *([name, *full[3 * n : 3 * n + 3]] for n, name in enumerate([*names, _("Total")]))
    )


def relation(cells: Cells) -> str:
    both, a_only, b_only, neither = cells
    return "independent" if both * neither == a_only * b_only else "neither" if both else "exclusive"


@NamedMistake
def signs_swapped() -> tuple[str, str]:
    return _("mixed up intersection and union"), text(
        _("{both} needs both events. {either} needs at least one."), both=maths("A ∩ B"), either=maths("A ∪ B")
    )


def _not(event: str) -> Markup:
    return text(_("{opposite} means that {event} does **not** happen."), opposite=maths(f"{event}'"), event=event)


@NamedMistake
def not_overlooked() -> tuple[str, str]:
    return _("overlooked a “not”"), _not("A")


@NamedMistake
def total_in_a_cell() -> tuple[str, str]:
    return _("put a total inside the table"), _(
        "The cards that say the word include those that are both. Their number is the total of a row."
    )


@NamedMistake
def one_rate() -> tuple[str, str]:
    return _("used one fraction on both forks"), _("Each fork has its own fraction. Read the second one again.")


@NamedMistake
def exclusive_or_independent() -> tuple[str, str]:
    return _("mixed up independent and mutually exclusive"), _(
        "Exclusive events never happen together. Independent ones do, and neither changes the chance of the other."
    )


@NamedMistake
def counts_compared() -> tuple[str, str]:
    return _("compared counts, not proportions"), _(
        "Independence is about proportions. What share of each column is in A?"
    )


def sample_space(rng: Random) -> Probability:
    hers, yours = (sorted(rng.sample(range(2, 8), size)) for size in (3, rng.randint(3, 4)))
    totals = [one + other for one, other in product(hers, yours)]
    total = rng.choice(totals)
    ways = totals.count(total)
    need(ways > 1)
    return Probability(
        prompt=_(
            "One card is drawn from each hand. Write out the sample space. What is the chance that the two numbers "
            "add up to {total}?",
            total=total,
        ),
        pictures={
            _("Her hand"): [PlayingCard(f"{n}S") for n in hers],
            _("Your hand"): [PlayingCard(f"{n}H") for n in yours],
        },
        answer=Fraction(ways, len(totals)),
        mistakes=[
            mistakes.taken_as_equal(
                Fraction(1, len(set(totals))),
                _("The pairs of cards are equally likely, but their totals are not. Count pairs."),
            ),
            mistakes.added_choices(
                Fraction(ways, len(hers) + len(yours)), _("Each of her cards goes with each of yours, so multiply.")
            ),
        ],
        slips=[mistakes.case_left_out(Fraction(ways - 1, len(totals))), mistakes.count_for_proportion(ways)],
        hint=_("Make a table, with a row for each of her cards and a column for each of yours."),
        solution=[
            table(["+", *yours], *([one, *(one + other for other in yours)] for one in hers)),
            _("Of the {all} equally likely outcomes, {ways} give {total}.", all=len(totals), ways=ways, total=total),
        ],
        facts={"hers": hers, "yours": yours, "total": total},
    )


def pick_the_event(rng: Random) -> Pick:
    words, inks = rng.sample(COLOURS[:6], 2), rng.sample(COLOURS[:6], 3)
    cards, event = shuffled(rng, printed(words, inks)), rng.choice(list(EVENTS)[3:])

    def cards_in(name: str) -> list[ColourCard]:
        return [card for card in cards if EVENTS[name](card.word == words[0], card.ink == inks[0])]

    one, sign, other = event.split()
    rule = _("A card must be in both {one} and {other}.") if sign == "∩" else _("One of {one} and {other} is enough.")
    return Pick(
        prompt=events(words[0], inks[0]) + " " + text(_("Which cards are in {event}?"), event=maths(event)),
        options=cards,
        answer=cards_in(event),
        mistakes=[
            signs_swapped(cards_in(event.translate(str.maketrans("∩∪", "∪∩")))),
            *(not_overlooked(cards_in(event.replace("'", "")), _not(name[0])) for name in (one, other) if "'" in name),
        ],
        hint=_("Ask two questions of each card: is it in A, and is it in B?"),
        solution=[text(rule, one=maths(one), other=maths(other))],
        facts={"word": words[0], "ink": inks[0], "event": event},
    )


def fill_the_table(rng: Random) -> TwoWayTable:
    (word, ink), both = rng.sample(COLOURS[:6], 2), rng.randint(2, 6)
    said, inked, total = both + rng.randint(3, 12), both + rng.randint(3, 12), rng.choice([40, 45, 50, 60])
    need(said != inked)
    neither, name = total - said - inked + both, colour_name(word).upper()
    answer = with_totals([both, said - both], [inked - both, neither])
    return TwoWayTable(
        prompt=_(
            "A pile has {total} cards: {said} say {word}, and {inked} are in {ink}. That includes {both} which are "
            "both. Fill in the table.",
            total=total,
            said=said,
            word=name,
            inked=inked,
            ink=ink_name(ink),
            both=both,
        ),
        rows=[_("Says {word}", word=name), _("Another word")],
        columns=(ink_name(ink).capitalize(), _("Another ink")),
        answer=answer,
        given=[8],
        mistakes=[total_in_a_cell(with_totals([both, said], [inked, total - both - said - inked]))],
        slips=[
            mistakes.word_for_ink(with_totals([both, inked - both], [said - both, neither])),
            mistakes.overlap_twice([*answer[:4], total - said - inked, *answer[5:]]),
        ],
        hint=_("Two of the numbers are totals. Place those and “both”, then subtract along each row and column."),
        solution=[
            labelled(_("The word, in another ink"), maths(f"{said} - {both} = {said - both}")),
            labelled(_("The ink, with another word"), maths(f"{inked} - {both} = {inked - both}")),
            labelled(_("Neither"), maths(f"{total} - {said} - {inked - both} = {neither}")),
        ],
        facts={"total": total, "said": said, "inked": inked, "both": both},
    )


def frequency_tree(rng: Random) -> Tree:
    total, share = rng.choice([60, 80, 120, 180, 200, 240]), Fraction(1, rng.randint(3, 5))
    first, second = rng.sample([Fraction(1, 3), Fraction(2, 3), Fraction(1, 4), Fraction(2, 5), Fraction(3, 5)], 2)
    dealt = total * share
    need(all(count.denominator == 1 for count in (dealt, dealt * first, (total - dealt) * second)))

    def cells(one: Fraction, other: Fraction) -> list[int]:
        rest = total - dealt
        won = int(dealt * one), int(rest * other)
        return [int(dealt), int(rest), won[0], int(dealt) - won[0], won[1], int(rest) - won[1]]

    answer = cells(first, second)
    return Tree(
        prompt=text(
            _(
                "You played {total} games, and dealt in {share} of them. You won {first} of the games that you dealt, "
                "and {second} of the others. Fill in the frequency tree."
            ),
            total=total,
            share=share,
            first=first,
            second=second,
        ),
        total=total,
        first=[_("You dealt"), _("You did not deal")],
        second=[_("Won"), _("Lost")],
        answer=answer,
        mistakes=[one_rate(cells(first, first))],
        slips=[mistakes.complement(cells(1 - first, 1 - second), _("Your wins and losses have changed places."))],
        hint=_("Split the games at each fork. Take each fraction of the number just before it."),
        solution=[
            labelled(_("You dealt"), maths(f"{share} × {total} = {dealt}")),
            labelled(_("You dealt and won"), maths(f"{first} × {dealt} = {answer[2]}")),
            labelled(_("You did not deal, and won"), maths(f"{second} × {answer[1]} = {answer[4]}")),
            _("The two branches of a fork add up to the number before it."),
        ],
        facts={"total": total, "share": share, "first": first, "second": second},
    )


def given_from_a_table(rng: Random) -> Probability:
    cells, (asked, known) = [rng.randint(2, 15) for _cell in range(4)], rng.sample("AB", 2)
    both, total, size = cells[0], sum(cells), {"A": cells[0] + cells[1], "B": cells[0] + cells[2]}
    return Probability(
        prompt=text(_("The table counts a pile of cards. One is drawn. Find {p}."), p=maths(f"P({asked}|{known})")),
        pictures={"": [two_way(cells)]},
        answer=Fraction(both, size[known]),
        mistakes=[
            mistakes.conditional_reversed(Fraction(both, size[asked])),
            mistakes.wrong_total(
                Fraction(both, total), _("That is out of all the cards. “Given” leaves only one row or column.")
            ),
        ],
        slips=[
            mistakes.other_question(Fraction(size[asked], total)),
            mistakes.odds_for_probability(Fraction(both, size[known] - both)),
        ],
        hint=_("You know that {known} has happened. Cover all the other cards.", known=known),
        solution=[
            _(
                "Of the {n} cards in {known}, {both} are in {asked}.",
                n=size[known],
                known=known,
                both=both,
                asked=asked,
            ),
            maths(f"P({asked}|{known}) = {both}/{size[known]}"),
        ],
        facts={"cells": cells, "known": known},
    )


def independent_or_not(rng: Random) -> Choice:
    wanted = rng.choice(["independent", "independent", "exclusive", "neither"])
    rows, columns = rng.sample(range(1, 5), 2), rng.sample(range(1, 6), 2)
    cells = [row * column for row, column in product(rows, columns)]
    cells[0] = {"independent": cells[0], "exclusive": 0, "neither": cells[0] + rng.randint(1, 3)}[wanted]
    answer, total, a, b = relation(cells), sum(cells), cells[0] + cells[1], cells[0] + cells[2]
    options = {"independent": _("Independent"), "exclusive": _("Mutually exclusive"), "neither": _("Neither")}
    shared = _("Look at the cell for both events. It is 0 just when they are mutually exclusive.")
    wrong = {
        "independent": [exclusive_or_independent("exclusive"), counts_compared("neither")],
        "exclusive": [exclusive_or_independent("independent"), mistakes.case_left_out("neither", shared)],
        "neither": [counts_compared("independent"), exclusive_or_independent("exclusive", shared)],
    }
    verdicts = {
        "independent": _("Knowing B changes nothing, so they are independent."),
        "exclusive": _("B rules A out, so they are mutually exclusive, and far from independent."),
        "neither": _("Knowing B changes the chance of A, but does not rule it out."),
    }
    return Choice(
        prompt=_("The table counts a pile of cards. One is drawn. What are the events A and B?"),
        pictures={"": [two_way(cells)]},
        options=options,
        answer=answer,
        mistakes=wrong[answer],
        hint=text(_("Compare {one} with {other}."), one=maths("P(A)"), other=maths("P(A|B)")),
        solution=[
            maths(f"P(A) = {_lowest(a, total)}"),
            maths(f"P(A|B) = {_lowest(cells[0], b)}"),
            verdicts[answer],
        ],
        facts={"cells": cells},
    )


def _lowest(top: int, bottom: int) -> str:
    return " = ".join(dict.fromkeys([f"{top}/{bottom}", str(Fraction(top, bottom))]))


def make_them_independent(rng: Random) -> Number:
    rows, columns = rng.sample(range(1, 6), 2), rng.sample(range(2, 8), 2)
    both, a_only, b_only, neither = (row * column for row, column in product(rows, columns))
    need(a_only + b_only > both)
    return Number(
        prompt=_("Jokers are in neither A nor B. How many must go in the empty cell to make A and B independent?"),
        pictures={"": [two_way([both, a_only, b_only, "?"], totals=False)]},
        answer=neither,
        mistakes=[counts_compared(a_only + b_only - both)],
        slips=[counts_compared(b_only), counts_compared(a_only), exclusive_or_independent(0)],
        hint=_("The two columns must be in the same proportion."),
        solution=[
            _("The two columns must be in the same proportion."),
            maths(f"{a_only} × {b_only}/{both} = {neither}"),
        ],
        facts={"cells": [both, a_only, b_only]},
    )


def before_and_after(deck: Deck, colour: str) -> tuple[Fraction, Fraction]:
    def says(card: ColourCard) -> bool:
        return card.word == colour

    return odds.probability(says, deck), odds.probability(says, deck, given=lambda card: card.ink == colour)


def figures(colour: str, jokers: int) -> dict[str, Any]:
    deck = Deck.standard(jokers=jokers)
    before = before_and_after(deck, colour)[0]
    both = odds.probability([f"{colour}/{colour}"], deck)
    plain = before_and_after(Deck.standard(jokers=0), colour)[0]
    return {"before": before, "both": both, "either": 2 * before - both, "product": before**2, "no_jokers": plain}
