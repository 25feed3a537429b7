"""Lesson 10: combinations, and inclusion-exclusion."""

from fractions import Fraction
from math import comb, factorial, perm
from random import Random
from typing import Any

from cardlib import odds
from cardlib.art import cards as faces
from cardlib.art.markup import tag
from cardlib.exercises import (
    Function,
    NamedMistake,
    Number,
    Pick,
    Probability,
    maths,
    mistakes,
    rounded,
    shuffled,
    table,
    text,
)
from cardlib.games.cards import PACK, RANKS, Deck, PlayingCard
from cardlib.locale import _

HAND = 10
BOOK_RANKS = RANKS[:-1]


def dealt_a_book(size: int = HAND) -> Fraction:
    return odds.books_dealt(size).at_least(1)


def terms(size: int) -> list[int]:
    """The signed terms of inclusion-exclusion, for hands of this size that hold a book."""
    return [
        (-1) ** (books + 1) * comb(len(BOOK_RANKS), books) * comb(len(PACK) - 4 * books, size - 4 * books)
        for books in range(1, size // 4 + 1)
    ]


def _four(rank: str) -> list[PlayingCard]:
    return [card for card in PACK if card.rank == rank]


@NamedMistake
def rest_not_chosen() -> tuple[str, str]:
    return _("did not fill the other places"), _(
        "A hand is not settled until all its cards are. Count the ways to fill the other places."
    )


@NamedMistake
def chosen_twice() -> tuple[str, str]:
    return _("filled the hand from the whole pack"), _("The four cards of the book cannot be chosen a second time.")


@NamedMistake
def which_not_chosen() -> tuple[str, str]:
    return _("counted one choice out of several"), _(
        "You have counted the hands for one particular choice. Multiply by the number of choices."
    )


@NamedMistake
def overlap_removed() -> tuple[str, str]:
    return _("took the overlap away too often"), _(
        "Some hands are now not counted at all. Follow one hand that has every book through your sum."
    )


@NamedMistake
def wrong_sign() -> tuple[str, str]:
    return _("did not alternate the signs"), _(
        "The signs take turns: add the singles, take away the pairs, add the triples back."
    )


def does_order_matter(rng: Random, deck: Deck) -> Pick:
    n, k = rng.randint(7, 9), rng.randint(2, 3)
    sets = {
        "keep": _("Ways to keep {k} of your {n} cards", k=k, n=n),
        "give": _("Ways to give away {k} of your {n} cards", k=n - k, n=n),
        "table": _("Groups of {k} players from {n} friends", k=k, n=n),
    }
    lists = {
        "row": _("Rows of {k} of your {n} cards, from left to right", k=k, n=n),
        "prizes": _("Ways to give {k} different prizes to {n} players, one each at most", k=k, n=n),
    }
    options = dict(shuffled(rng, [*rng.sample(list(sets.items()), rng.randint(2, 3)), *lists.items()]))
    answer = [key for key in options if key in sets]
    ordered = _("In one of your choices the order matters, so it has more ways than there are combinations.")
    return Pick(
        prompt=text(_("Which of these are counted by {formula}?"), formula=maths(f"C({n},{k})")),
        options=options,
        answer=answer,
        mistakes=[mistakes.order_ignored(answer + more, ordered) for more in (["row"], ["prizes"], list(lists))],
        slips=[
            mistakes.complement(list(lists)),
            mistakes.case_left_out(
                [key for key in answer if key != "give"],
                _("Choosing the cards to give away also settles the cards that you keep."),
            ),
        ],
        hint=_("Swap two of the things chosen. Is the result still the same?"),
        solution=[
            _("Swapping two cards changes a row, and swapping two winners changes the prizes. A group stays the same."),
            text(
                _("To choose what you give away is to choose what you keep: {sum}."),
                sum=maths(f"C({n},{n - k}) = C({n},{k}) = {comb(n, k)}"),
            ),
        ],
        facts={"n": n, "k": k},
    )


def hands_with_this_book(rng: Random, deck: Deck) -> Number:
    size = rng.randint(6, 9)
    rest = size - 4
    return Number(
        prompt=text(_("How many hands of {n} cards, from a pack of 52, hold this book?"), n=size),
        pictures={"": _four(rng.choice(BOOK_RANKS))},
        answer=comb(48, rest),
        mistakes=[
            chosen_twice(comb(52, rest)),
            mistakes.order_counted(perm(48, rest)),
            rest_not_chosen(1),
        ],
        slips=[
            mistakes.miscounted(comb(48, size), _("The book already fills four places in the hand.")),
            mistakes.other_question(comb(52, size), _("That is every hand, with the book or without.")),
            mistakes.chance_for_count(Fraction(comb(48, rest), comb(52, size))),
            *(
                mistakes.other_question(ranks * comb(48, rest), _("The book is given, so there is no rank to choose."))
                for ranks in (len(BOOK_RANKS), len(RANKS))
            ),
            mistakes.order_counted(comb(size, 4) * comb(48, rest)),
            mistakes.order_counted(factorial(4) * comb(48, rest)),
            mistakes.with_replacement(48**rest),
        ],
        hint=_("Put the book in the hand first. How many places are left, and how many cards could fill them?"),
        solution=[
            text(_("The book fills four places. Choose the other {n} cards from the 48 that are left."), n=rest),
            maths(f"C(48,{rest}) = {comb(48, rest)}"),
        ],
        facts={"size": size},
    )


def nearly_a_book(rng: Random, deck: Deck) -> Probability:
    size, held = rng.randint(6, 12), rng.randint(2, 3)
    answer, every = odds.counts([4, 48], size)[held, size - held], comb(52, size)
    replaced = comb(size, held) * Fraction(1, 13) ** held * Fraction(12, 13) ** (size - held)
    loose = Fraction(comb(4, held) * comb(52 - held, size - held), every)
    return Probability(
        prompt=text(
            _(
                "You are dealt {n} cards from a pack of 52. How likely is it that you get **exactly {k}**"
                " of these four?"
            ),
            n=size,
            k=held,
        ),
        pictures={"": _four(rng.choice(BOOK_RANKS))},
        answer=Fraction(answer),
        mistakes=[
            which_not_chosen(answer / comb(4, held)),
            mistakes.with_replacement(replaced),
            mistakes.overlap_twice(
                loose, _("You let the rest of the hand hold more of the four. Choose it from the other 48 cards.")
            ),
        ],
        slips=[
            mistakes.count_for_proportion(answer * every),
            rest_not_chosen(Fraction(comb(4, held), every)),
            rest_not_chosen(Fraction(comb(4, held), comb(52, held))),
            mistakes.exactly_for_at_least(
                Fraction(sum(comb(4, k) * comb(48, size - k) for k in range(held, 5)), every)
            ),
            mistakes.order_ignored(answer / comb(size, held)),
            mistakes.added_choices(
                Fraction(comb(4, held) + comb(48, size - held), every),
                _("Each choice from the four goes with each choice of the rest, so multiply."),
            ),
            mistakes.miscounted(
                Fraction(comb(4, held) * comb(48, size), every),
                _("Some places in the hand are filled already. How many are left?"),
            ),
        ],
        hint=_("Choose which of the four you get, then the rest of the hand. You can type C(n,k) in your answer."),
        solution=[
            text(
                _("Choose {k} of the four, and {rest} of the other 48. Divide by all the hands."),
                k=held,
                rest=size - held,
            ),
            maths(f"(C(4,{held}) × C(48,{size - held}))/C(52,{size}) ≈ {rounded(answer, percent=True)}"),
        ],
        facts={"size": size, "held": held},
    )


def either_book(rng: Random, deck: Deck) -> Probability:
    cards = 4 * rng.randint(4, 6)
    size = rng.randint(9, cards // 2 + 3)
    one, both, every = comb(cards - 4, size - 4), comb(cards - 8, size - 8), comb(cards, size)
    answer = odds.probability(lambda held: 4 in held[:2], odds.counts([4, 4, cards - 8], size))
    return Probability(
        prompt=text(
            _(
                "A short pack of {cards} cards has four kings and four queens. You are dealt {n} cards. "
                "How likely is it that you hold all the kings **or** all the queens, or both?"
            ),
            cards=cards,
            n=size,
        ),
        answer=Fraction(answer),
        mistakes=[
            mistakes.overlap_twice(Fraction(2 * one, every)),
            overlap_removed(Fraction(2 * one - 2 * both, every)),
            which_not_chosen(
                Fraction(one, every), _("That is the chance of holding the kings. The queens would do as well.")
            ),
        ],
        slips=[
            mistakes.and_for_or(Fraction(both, every), _("That is the chance of both books. One is enough.")),
            mistakes.count_for_proportion(2 * one - both),
            wrong_sign(Fraction(2 * one + both, every)),
            rest_not_chosen(Fraction(2, every)),
            mistakes.with_replacement(
                1 - (1 - Fraction(one, every)) ** 2,
                _(
                    "The two books are not independent: the kings leave less room for the queens. Count "
                    "the hands with both."
                ),
            ),
            mistakes.wrong_total(Fraction(2 * one - both, comb(52, size)), _("This is a short pack, not one of 52.")),
        ],
        hint=_("Add the hands with the kings to the hands with the queens. Which hands have you counted twice?"),
        solution=[
            text(
                _("Hands with the kings, and likewise with the queens: {sum}."),
                sum=maths(f"C({cards - 4},{size - 4}) = {one}"),
            ),
            text(_("Hands with both books: {sum}."), sum=maths(f"C({cards - 8},{size - 8}) = {both}")),
            maths(f"({one} + {one} - {both})/C({cards},{size}) = {2 * one - both}/{every}"),
        ],
        facts={"cards": cards, "size": size},
    )


def three_books(rng: Random, deck: Deck) -> Number:
    ranges = {1: (15, 40), 2: (4, 12), 3: (2, 5)}
    groups = ["J", "Q", "K", "JQ", "JK", "QK", "JQK"]
    only = {group: rng.randint(*ranges[len(group)]) for group in groups}
    holding = {group: sum(n for books, n in only.items() if set(group) <= set(books)) for group in groups}
    singles, pairs, triple = (sum(n for group, n in holding.items() if len(group) == size) for size in (1, 2, 3))
    rows = ([" + ".join(map(faces.rank_name, group)), n] for group, n in holding.items())
    return Number(
        prompt=_(
            "Many large hands were dealt. Each row counts the hands that held those books, whatever "
            "else they held. How many hands held at least one of the three books?"
        ),
        pictures={"": [table([_("Books in the hand"), _("Hands")], *rows)]},
        answer=singles - pairs + triple,
        mistakes=[
            mistakes.overlap_twice(singles),
            overlap_removed(singles - pairs),
            wrong_sign(singles - pairs - triple),
        ],
        slips=[
            mistakes.overlap_twice(singles + pairs + triple),
            wrong_sign(singles + pairs - triple),
            mistakes.and_for_or(triple, _("That many held all three. One book is enough.")),
            *(
                mistakes.overlap_twice(
                    singles - times * triple,
                    _("Some hands held exactly two of the books. You have counted those twice."),
                )
                for times in (1, 2)
            ),
            *(
                mistakes.overlap_twice(
                    singles - pairs + times * triple, _("Put the hands with all three books back just once.")
                )
                for times in (2, 3)
            ),
        ],
        hint=_("A hand with all three books is in every row. Add and take away rows so that it counts just once."),
        solution=[
            text(
                _("The first three rows add up to {singles}. Take away the next three, which add up to {pairs}."),
                singles=singles,
                pairs=pairs,
            ),
            _("A hand with all three books has been added three times and taken away three times. Put it back."),
            maths(f"{singles} - {pairs} + {triple} = {singles - pairs + triple}"),
        ],
        facts={"only": only},
    )


def any_book(rng: Random, deck: Deck) -> Number:
    ranks, size = rng.randint(4, 8), rng.randint(8, 11)
    cards = 4 * ranks
    one, both = comb(cards - 4, size - 4), comb(cards - 8, size - 8)
    answer = ranks * one - comb(ranks, 2) * both
    return Number(
        prompt=text(
            _(
                "A short pack has {ranks} ranks, each in four suits. Any of them can make a book. How many hands "
                "of {n} cards hold at least one book?"
            ),
            ranks=ranks,
            n=size,
        ),
        answer=answer,
        mistakes=[
            mistakes.overlap_twice(ranks * one),
            which_not_chosen(
                ranks * one - both, _("You have corrected for just one pair of ranks. How many pairs are there?")
            ),
            overlap_removed(answer - comb(ranks, 2) * both),
        ],
        slips=[
            which_not_chosen(one),
            wrong_sign(ranks * one + comb(ranks, 2) * both),
            which_not_chosen(ranks * (one - both), _("Correct once for each pair of ranks, not for each rank.")),
            rest_not_chosen(ranks),
            mistakes.chance_for_count(Fraction(answer, comb(cards, size))),
            mistakes.complement(comb(cards, size) - answer),
        ],
        hint=_("Count rank by rank, then correct for each pair of ranks. Is there room for three books?"),
        solution=[
            _(
                "Add the hands for each rank. Take away those for each pair of ranks. Three books need "
                "twelve cards, so stop there."
            ),
            maths(f"{ranks} × C({cards - 4},{size - 4}) - C({ranks},2) × C({cards - 8},{size - 8}) = {answer}"),
        ],
        facts={"ranks": ranks, "size": size},
    )


def with_a_book(ranks: int, size: int) -> int:
    total = 0
    for j in range(1, size // 4 + 1):
        hands = comb(4 * (ranks - j), size - 4 * j)
        total += (1 if j % 2 else -1) * comb(ranks, j) * hands
    return total


def _all_added(ranks: int, size: int) -> int:
    total = 0
    for j in range(1, size // 4 + 1):
        hands = comb(4 * (ranks - j), size - 4 * j)
        total += comb(ranks, j) * hands
    return total


def _ranks_not_chosen(ranks: int, size: int) -> int:
    total = 0
    for j in range(1, size // 4 + 1):
        hands = comb(4 * (ranks - j), size - 4 * j)
        total += (1 if j % 2 else -1) * ranks * hands
    return total


def _first_term(ranks: int, size: int) -> int:
    return ranks * comb(4 * (ranks - 1), size - 4)


def book_counter(rng: Random, deck: Deck) -> Function:
    return Function(
        prompt=text(
            _(
                "A pack has some ranks, each in four suits. Any of them can make a book. {call} must count the "
                "hands of that size with at least one book, however large the hand."
            ),
            call=tag("code", "with_a_book(ranks, size)"),
        ),
        answer=with_a_book,
        cases=[(rng.randint(5, 12), size) for size in (rng.randint(4, 7), rng.randint(8, 11), 13, 17)],
        mistakes=[wrong_sign(_all_added), which_not_chosen(_ranks_not_chosen), mistakes.overlap_twice(_first_term)],
        hint=_("Write one term for each number of books, j, that has room in the hand."),
        solution=[
            _("Choose j ranks to be books, then fill the hand from the other ranks."),
            _("Add that count when j is odd, and take it away when j is even."),
        ],
    )


def _one_rank(size: int) -> Fraction:
    return odds.counts([4, 48], size)[4, size - 4]


def figures(size: int = HAND) -> dict[str, Any]:
    added, twice, *_more = [*terms(size), 0]
    return {
        "hands": comb(len(PACK), size),
        "added": added,
        "twice": -twice,
        "one_rank": _one_rank(size),
        "somebody": 1 - (1 - dealt_a_book(size)) ** 30,
        "even": next(n for n in range(4, len(PACK)) if 2 * sum(terms(n)) > comb(len(PACK), n)),
    }
