"""Lesson 7: drawing without replacement, and trees."""

from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import product
from random import Random
from typing import Any

from markupsafe import Markup

from cardlib import odds
from cardlib.art import axes, diagrams
from cardlib.art.inks import chip, colour_name
from cardlib.art.markup import tag
from cardlib.exercises import (
    Choice,
    Mistake,
    NamedMistake,
    Number,
    Order,
    Probability,
    Tree,
    maths,
    mistakes,
    need,
    shuffled,
    text,
)
from cardlib.exercises.writing import labelled
from cardlib.games.cards import Deck
from cardlib.locale import _

from parts.colour_piles import (
    CARDS,
    COPIES,
    COUNTS,
    NAMES,
    Path,
    Pile,
    branches,
    faces_of,
    left_after,
    path_chance,
)

SMALL = {"red": 3, "blue": 2}
TREE_HEIGHT = 250


def spot(pile: Pile, path: Path) -> tuple[float, float]:
    """Where a path ends on the tree of a pile with two colours."""
    return diagrams.layout(product(pile, repeat=2), (30, 128, 222), TREE_HEIGHT / 4)[path]


def tree(pile: Pile, grown: Collection[Path], replace: bool = False, asked: Path = ()) -> list[Markup]:
    """The branches that leave the `grown` paths. With `asked`, the second draw shows only a question mark, there."""
    lines, cards = [], []
    for path in ((*fork, colour) for fork in grown for colour in pile if left_after(pile, fork, replace)):
        start, end = spot(pile, path[:-1]), spot(pile, path)
        p = path_chance(pile, path, replace)
        label = branches(pile, path, replace).split()[-1]
        if asked and len(path) == len(asked):
            label = "?" if path == asked else ""
        width = 1.5 if asked else round(1 + 16 * float(p), 1)
        lines.append(diagrams.branch(start, end, width, label, 15, opacity=0.4, stroke_dasharray=None if p else "3 3"))
        cards.append(diagrams.card(path[-1], *end))
    x, y = spot(pile, ())
    return [*lines, *cards, tag("circle", cx=x, cy=y, r=7, fill="currentColor")]


def named(path: Path) -> str:
    return _("{first}, then {second}", first=colour_name(path[0]), second=colour_name(path[1]))


def _pile(rng: Random, colours: int, most: int = 5) -> dict[str, int]:
    return {colour: rng.randint(2, most) for colour in rng.sample(NAMES, colours)}


def _face_up(pile: Pile) -> dict[str, list[Markup]]:
    return {_("These cards are shuffled"): faces_of(Counter(pile).elements())}


def _after(pile: Pile, first: str, second: str) -> Markup:
    left = left_after(pile, (first,))
    message = _("With one {first} card gone, {second} has {n} of the {all} cards that are left.")
    return text(message, first=chip(first), second=chip(second), all=left.total(), n=left[second])


def _all_cards(colours: int = len(NAMES), copies: int = COPIES) -> str:
    return _("There are {n} colour cards, {copies} of each colour.", n=colours * copies, copies=copies)


@NamedMistake
def total_kept() -> tuple[str, str]:
    return _("took a card from its colour but not from the total"), _(
        "The top of your fraction is right. But a card that has gone has left the whole pile too."
    )


@NamedMistake
def colour_kept() -> tuple[str, str]:
    return _("took a card from the total but not from its colour"), _(
        "The bottom of your fraction is right. But how many of that colour are left?"
    )


@NamedMistake
def added_along() -> tuple[str, str]:
    return _("added along a path"), _("Two things together cannot be likelier than one of them. Multiply along a path.")


@NamedMistake
def one_path() -> tuple[str, str]:
    return _("counted only one path"), _("That is one path through the tree. Which other paths work too?")


@NamedMistake
def whole_path() -> tuple[str, str]:
    return _("gave a whole path for one branch"), _(
        "That is the chance of the whole path. The question is about the second draw alone."
    )


def _lucky_colour(value: object) -> Mistake:
    return mistakes.streak_lasts(value, _("The more of a colour you have seen, the fewer are left to come."))


def next_colour(rng: Random, deck: Deck) -> Probability:
    seen = rng.sample(CARDS, rng.randint(3, 6))
    colour = rng.choice(seen)
    left = left_after(COUNTS, tuple(seen))
    some, total = left[colour], left.total()
    return Probability(
        prompt=text(
            "{cards} {question}",
            cards=_all_cards(),
            question=text(
                _("These have been turned over. What is the chance that the next one is {colour}?"), colour=chip(colour)
            ),
        ),
        pictures={_("Already turned"): faces_of(seen)},
        answer=odds.probability([colour], left),
        mistakes=[
            mistakes.forgot_turned_card(Fraction(COPIES, len(CARDS))),
            total_kept(Fraction(some, len(CARDS))),
            colour_kept(Fraction(COPIES, total)),
        ],
        slips=[
            _lucky_colour(Fraction(COPIES - some, len(seen))),
            mistakes.other_question(
                Fraction(COPIES - some, total),
                _("You counted the cards of that colour that have gone. Count those that are left."),
            ),
            mistakes.miscounted(
                Fraction(COPIES - 1, total), _("Count again how many of that colour have been turned over.")
            ),
            mistakes.count_for_proportion(some),
            mistakes.odds_for_probability(Fraction(some, total - some)),
            mistakes.fifty_fifty(Fraction(1, 2)),
        ],
        hint=_("How many cards are still face down? How many of them have that colour?"),
        solution=[
            text(_("Still face down: {sum}."), sum=maths(f"{len(CARDS)} - {len(seen)} = {total}")),
            text(
                _("Those that are {colour}: {sum}."),
                colour=chip(colour),
                sum=maths(f"{COPIES} - {COPIES - some} = {some}"),
            ),
            text(_("So the chance is {p}."), p=maths(f"{some}/{total}")),
        ],
        facts={"seen": seen, "colour": colour},
    )


def likeliest_next(rng: Random, deck: Deck) -> Order:
    colours = rng.sample(NAMES, 4)
    seen = shuffled(rng, (colour for times, colour in enumerate(colours) for _time in range(times)))
    left = left_after(COUNTS, tuple(seen))
    return Order(
        prompt=f"{_all_cards()} "
        + _("These have been turned over. Order the colours for the next card, likeliest first."),
        pictures={_("Already turned"): faces_of(seen)},
        options={colour: chip(colour) for colour in shuffled(rng, colours)},
        answer=colours,
        mistakes=[_lucky_colour(colours[::-1])],
        hint=_("Count how many of each colour are still face down."),
        solution=[labelled(chip(colour), maths(f"{left[colour]}/{left.total()}")) for colour in colours],
        facts={"seen": seen},
    )


def missing_branch(rng: Random, deck: Deck) -> Choice:
    pile = _pile(rng, 2)
    path = first, second = rng.choice(list(pile)), rng.choice(list(pile))
    total, some = sum(pile.values()), left_after(pile, (first,))[second]
    other = Fraction(total - 1 - some, total - 1)
    slips = [
        mistakes.with_replacement(Fraction(pile[second], total)),
        whole_path(path_chance(pile, path)),
        mistakes.complement(other, _("That belongs on the branch next to it.")),
    ]
    answer = Fraction(some, total - 1)
    said = _("A tree of two draws. The question mark is on the second branch of the path {path}.", path=named(path))
    drawing = tag("g", tree(pile, [(), *((colour,) for colour in pile)], asked=path), transform="translate(40 0)")
    return Choice(
        prompt=_(
            "Two cards are drawn, and the first is not put back. Which fraction belongs at the question mark? It may "
            "have been simplified."
        ),
        pictures={**_face_up(pile), "": [axes.svg(said, TREE_HEIGHT, [drawing])]},
        options=shuffled(rng, [answer, *(slip.value for slip in slips)]),
        answer=answer,
        mistakes=slips,
        hint=_("Cover the first card of that path with your finger. What is left?"),
        solution=[_after(pile, first, second), text(_("So the chance is {p}."), p=maths(f"{some}/{total - 1}"))],
        facts={"pile": pile, "path": path},
    )


def two_of_a_colour(rng: Random, deck: Deck) -> Probability:
    pile = _pile(rng, 2)
    colour = rng.choice(list(pile))
    some, total, path = pile[colour], sum(pile.values()), (colour, colour)
    answer = odds.probability([path], odds.draws(Counter(pile).elements(), 2))
    return Probability(
        prompt=text(
            _("You draw two cards and keep them. What is the chance that both are {colour}?"), colour=chip(colour)
        ),
        pictures=_face_up(pile),
        answer=answer,
        mistakes=[
            mistakes.with_replacement(path_chance(pile, path, True)),
            added_along(Fraction(some, total) + Fraction(some - 1, total - 1)),
            total_kept(Fraction(some * (some - 1), total**2)),
        ],
        slips=[
            mistakes.one_try_only(
                Fraction(some, total), _("That is the chance for the first card. The second must match too.")
            ),
            mistakes.stopped_short(
                Fraction(some - 1, total - 1), _("That is the second branch alone. Multiply it by the first.")
            ),
            colour_kept(Fraction(some * some, total * (total - 1))),
            added_along(Fraction(2 * some, total)),
            added_along(Fraction(2 * some - 1, 2 * total - 1)),
            mistakes.order_counted(2 * answer, _("Only one path has that colour twice. Do not double it.")),
            mistakes.other_question(
                odds.same_colour(colours=pile), _("That is a pair of either colour. Only one colour will do.")
            ),
            mistakes.taken_as_equal(Fraction(1, 4)),
            mistakes.taken_as_equal(Fraction(1, 3)),
            mistakes.fifty_fifty(Fraction(1, 2)),
        ],
        hint=_("Write the chance for the first card, then for the second. Multiply along the path."),
        solution=[
            _after(pile, colour, colour),
            labelled(named(path).capitalize(), maths(f"{branches(pile, path)} = {answer}")),
        ],
        facts={"pile": pile, "colour": colour},
    )


def _paths_added(pile: Pile, paths: list[Path]) -> list[Markup]:
    whole = sum(pile.values()) * (sum(pile.values()) - 1)
    each = [f"{path_chance(pile, path) * whole}/{whole}" for path in paths]
    steps = [
        labelled(named(path).capitalize(), maths(f"{branches(pile, path)} = {p}"))
        for path, p in zip(paths, each, strict=True)
    ]
    total = sum(path_chance(pile, path) for path in paths)
    return [*steps, text(_("Add the paths: {sum}"), sum=maths(f"{' + '.join(each)} = {total}"))]


def any_match(rng: Random, deck: Deck) -> Probability:
    pile = _pile(rng, 3, most=4)
    paths: list[Path] = [(colour, colour) for colour in pile]
    answer = odds.same_colour(colours=pile)
    total, each = sum(pile.values()), [path_chance(pile, path) for path in paths]
    return Probability(
        prompt=_("She draws a card and keeps it. Then you draw one. What is the chance that your colours match?"),
        pictures=_face_up(pile),
        answer=answer,
        mistakes=[
            mistakes.with_replacement(sum(path_chance(pile, path, True) for path in paths)),
            mistakes.complement(1 - answer),
            *map(one_path, sorted({path_chance(pile, path) for path in paths})),
        ],
        slips=[
            total_kept(answer * (total - 1) / total),
            colour_kept(answer + Fraction(1, total - 1)),
            *(
                mistakes.case_left_out(answer - p, _("You have two of the paths. There is one for each colour."))
                for p in each
            ),
            mistakes.wrong_operation(
                each[0] * each[1] * each[2], _("Multiply along a path, but add the different paths.")
            ),
            mistakes.stopped_short(
                Fraction(total - len(pile), total - 1),
                _("You added the second branches. Multiply each by its first branch before you add."),
            ),
            mistakes.taken_as_equal(Fraction(1, len(pile))),
            mistakes.fifty_fifty(Fraction(1, 2)),
        ],
        hint=_("There is one matching path for each colour. Multiply along each, then add them."),
        solution=_paths_added(pile, paths),
        facts={"pile": pile},
    )


def going_second(rng: Random, deck: Deck) -> Probability:
    pile = _pile(rng, 2)
    colour = rng.choice(list(pile))
    some, total = pile[colour], sum(pile.values())
    need(2 * some != total)
    paths: list[Path] = [(first, colour) for first in pile]
    return Probability(
        prompt=text(
            _(
                "She draws a card and keeps it **face down**. Then you draw one. What is the chance that yours is "
                "{colour}?"
            ),
            colour=chip(colour),
        ),
        pictures=_face_up(pile),
        answer=odds.probability(paths, odds.draws(Counter(pile).elements(), 2)),
        mistakes=[
            one_path(
                Fraction(left, total - 1),
                _("That would be right if you had seen her card. It could be either colour, so follow both paths."),
            )
            for left in (some - 1, some)
        ],
        slips=[
            *(one_path(path_chance(pile, path)) for path in paths),
            total_kept(Fraction(some - 1, total)),
            total_kept(Fraction(some * (total - 1), total**2)),
            *(
                mistakes.stopped_short(
                    Fraction(2 * some - 1, n * (total - 1)),
                    _("Those are the two second branches. Multiply each by its first branch before you add."),
                )
                for n in (1, 2)
            ),
            mistakes.count_for_proportion(some),
            mistakes.fifty_fifty(Fraction(1, 2)),
        ],
        hint=_("Two paths end with your colour, one for each colour that she might hold."),
        solution=[*_paths_added(pile, paths), _("That is just what it would be if you drew first.")],
        facts={"pile": pile, "colour": colour},
    )


@NamedMistake
def not_put_back() -> tuple[str, str]:
    return _("took out a card that was put back"), _("The first card went back, so the pile is just as it was.")


def put_back(rng: Random, deck: Deck) -> Probability:
    pile = _pile(rng, 2)
    path = first, second = rng.choice(list(pile)), rng.choice(list(pile))
    answer = path_chance(pile, path, True)
    return Probability(
        prompt=text(
            _(
                "You draw a card, **put it back**, shuffle and draw again. "
                "What is the chance of {first}, then {second}?"
            ),
            first=chip(first),
            second=chip(second),
        ),
        pictures=_face_up(pile),
        answer=answer,
        mistakes=[
            not_put_back(path_chance(pile, path)),
            added_along(Fraction(pile[first] + pile[second], sum(pile.values()))),
        ],
        slips=[
            mistakes.stopped_short(path_chance(pile, path[:1])),
            mistakes.other_question(2 * answer, _("Only one order is asked for, so there is only one path.")),
        ],
        hint=_("What is in the pile for the second draw? Multiply along the path."),
        solution=[
            _("The pile is the same both times, so the draws are independent."),
            labelled(named(path).capitalize(), maths(f"{branches(pile, path, True)} = {answer}")),
        ],
        facts={"pile": pile, "path": path},
    )


def whole_tree(rng: Random, deck: Deck) -> Tree:
    pile, back = _pile(rng, 2), rng.random() < 1 / 3
    total, paths = sum(pile.values()), [(first, second) for first in pile for second in pile]
    need(len(set(pile.values())) == len(pile))

    def cells(from_colour: bool, from_total: bool) -> list[Fraction]:
        seconds = (Fraction(pile[b] - (from_colour and a == b), total - from_total) for a, b in paths)
        return [*(Fraction(count, total) for count in pile.values()), *seconds]

    halves = [total_kept(cells(True, False)), colour_kept(cells(False, True))]
    prompt = (
        _("You draw a card, **put it back**, shuffle and draw again. Fill in the tree.")
        if back
        else _("You draw a card, **keep it**, and draw again. Fill in the tree.")
    )
    return Tree(
        prompt=text(prompt),
        pictures=_face_up(pile),
        first=list(pile),
        second=list(pile),
        answer=cells(not back, not back),
        mistakes=[not_put_back(cells(True, True))]
        if back
        else [mistakes.with_replacement(cells(False, False)), *halves],
        hint=_("At each fork, count the cards that are in the pile then. Its two fractions add up to 1."),
        solution=[_("The pile is the same both times, so the draws are independent.")]
        if back
        else [_after(pile, first, first) for first in pile],
        facts={"pile": pile, "back": back},
    )


def design_a_set(rng: Random, deck: Deck) -> Number:
    colours, copies = rng.randint(3, 6), rng.randint(3, 13)
    p = odds.same_colour(colours=colours, copies=copies)
    need(p.numerator != copies - 1)  # or the answer could be read off the fraction
    return Number(
        prompt=text(
            _(
                "A set has {colours} colours, with the same number of cards of each. Two cards drawn from it match "
                "with chance {p}. How many cards of each colour are there?"
            ),
            colours=colours,
            p=p,
        ),
        answer=copies,
        slips=[
            *(
                mistakes.other_question(
                    n,
                    _(
                        "The fraction has been simplified, so you cannot read the count from its top. Check "
                        "by working out the chance."
                    ),
                )
                for n in (p.numerator, p.numerator + 1)
            ),
            mistakes.stopped_short(colours * copies, _("That is the whole set. How many are there of each colour?")),
            colour_kept(copies - 1, _("That is how many match the first card. Count the first card too.")),
        ],
        hint=_(
            "The fraction has been simplified. Try two of each colour, then three, and watch how the chance changes."
        ),
        solution=[
            text(
                _("With k cards of each colour, the chance is {p}. It grows with k, so only one value works."),
                p=maths(f"(k - 1)/({colours} × k - 1)"),
            ),
            maths(f"({copies} - 1)/({colours} × {copies} - 1) = {copies - 1}/{colours * copies - 1} = {p}"),
        ],
        facts={"colours": colours, "p": p},
    )


def figures(colours: Sequence[str] = NAMES, copies: int = COPIES, small: Pile = SMALL) -> dict[str, Any]:
    return {
        "cards": len(colours) * copies,
        "die": Fraction(1, len(colours)),
        "small": odds.same_colour(colours=small),
        "small_replaced": sum(path_chance(small, (colour, colour), True) for colour in small),
        "two_each": odds.same_colour(colours=colours, copies=2),
        "both_red": path_chance(dict.fromkeys(colours, copies), (colours[0], colours[0])),
    }
