"""Lesson 11: outs, conditional probability and Bayes' rule."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any

from cardlib import odds
from cardlib.art import chance
from cardlib.art.markup import tag
from cardlib.exercises import (
    Function,
    NamedMistake,
    Order,
    Pick,
    Probability,
    maths,
    mistakes,
    need,
    rounded,
    shuffled,
    table,
    text,
)
from cardlib.games.cards import PACK, RANKS, Deck, PlayingCard
from cardlib.locale import _

HAND = 10
MINE = [PlayingCard(card) for card in ("2S", "4C", "4H", "9D", "9S", "JD", "KC", "KD", "KH", "AH")]
SEVEN = PlayingCard("7C")
UNSEEN = [card for card in PACK if card not in (*MINE, SEVEN)]


def prior(size: int = HAND, unseen: int = len(UNSEEN)) -> list[Fraction]:
    """The chances that a hand has none, one, or more of the three other sevens."""
    sevens = odds.distribution(lambda held: held[0], odds.counts([3, unseen - 3], size))
    return [sevens[0], sevens[1], sevens.at_least(2)]


def posterior(before: Sequence[Fraction], likelihoods: Sequence[Fraction | int]) -> list[Fraction]:
    weights = [p * likelihood for p, likelihood in zip(before, likelihoods, strict=True)]
    return [weight / sum(weights) for weight in weights]


def _sorted(cards: Sequence[PlayingCard]) -> list[PlayingCard]:
    return sorted(cards, key=lambda card: card.order)


def _some(rng: Random, rank: str, n: int) -> list[PlayingCard]:
    return rng.sample([card for card in PACK if card.rank == rank], n)


@NamedMistake
def aces_counted() -> tuple[str, str]:
    return _("counted an ace as an out"), _("Four aces do not make a book.")


@NamedMistake
def helpful_for_out() -> tuple[str, str]:
    return _("counted cards that only help"), _(
        "A third card of a rank helps, but an out must finish the book at once."
    )


@NamedMistake
def pile_only() -> tuple[str, str]:
    return _("divided by the pile, not by all the unseen cards"), _(
        "Your outs may be in her hand. Every card that you have not seen is equally likely to be next."
    )


@NamedMistake
def evidence_ignored() -> tuple[str, str]:
    return _("ignored the evidence"), _("That was the chance before you learnt anything. Use what you now know.")


@NamedMistake
def not_rescaled() -> tuple[str, str]:
    return _("gave “and” for “given”"), _(
        "That is the chance that both things happen. Divide it by the chance of what you saw."
    )


@NamedMistake
def prior_ignored() -> tuple[str, str]:
    return _("ignored how likely it was beforehand"), _(
        "The cases were not equally likely to begin with. Weight each by its chance beforehand."
    )


@NamedMistake
def clue_blurred() -> tuple[str, str]:
    return _("used only part of the clue"), _(
        "That is the answer if you know only that she has at least one. You know which one."
    )


def find_the_outs(rng: Random, deck: Deck) -> Pick:
    first, second, pair, other = rng.sample(RANKS[:-1], 4)
    hand = [card for rank, n in ((first, 3), (second, 3), (pair, 2), ("A", 3)) for card in _some(rng, rank, n)]
    missing = [card for card in PACK if card not in hand]
    ace, helpers = [card for card in missing if card.rank == "A"], [card for card in missing if card.rank == pair]
    outs = list(odds.outs(hand))
    return Pick(
        prompt=_(
            "In Books, aces never make a book. An out is a card that would complete one. With one "
            "pack, which of these are your outs?"
        ),
        pictures={_("Your hand"): _sorted(hand)},
        options=shuffled(rng, outs + ace + helpers + _some(rng, other, 1)),
        answer=outs,
        mistakes=[aces_counted(outs + ace), helpful_for_out(outs + helpers)],
        slips=[helpful_for_out(helpers), aces_counted(outs + ace + helpers)],
        hint=_("Where are you just one card short? Can every rank make a book?"),
        solution=[text(_("The {card} joins three of its rank."), card=card) for card in outs],
        facts={"hand": hand},
    )


def next_card(rng: Random, deck: Deck) -> Probability:
    ranks = rng.sample(RANKS[:-1], 4)
    hand = [card for rank, n in zip(ranks, (3, 3, 3, 1), strict=True) for card in _some(rng, rank, n)]
    seen = rng.sample([card for card in PACK if card not in hand and card.rank != "A"], rng.randint(3, 7))
    outs, unseen = len(odds.outs(hand, seen=seen)), len(PACK) - HAND - len(seen)
    need(outs)
    dead = [evidence_ignored(Fraction(3, unseen), _("Look through the discards: not all your outs are still to come."))]
    return Probability(
        prompt=text(
            _(
                "You are playing with one pack. You know nothing about your opponent’s ten cards. The draw "
                "pile has {pile} cards. How likely is its top card to complete a book for you?"
            ),
            pile=unseen - HAND,
        ),
        pictures={_("Your hand"): _sorted(hand), _("Discards"): seen},
        answer=Fraction(odds.complete_book(hand, seen=seen, skip_aces=False)),
        mistakes=[
            pile_only(Fraction(outs, unseen - HAND)),
            mistakes.forgot_turned_card(Fraction(outs, len(PACK) - HAND)),
            *(dead if outs < 3 else []),
        ],
        slips=[
            *(
                mistakes.wrong_total(
                    Fraction(outs, n), _("Leave out both your hand and the discards: you can see them.")
                )
                for n in (len(PACK), unseen + HAND)
            ),
            mistakes.forgot_turned_card(Fraction(3, len(PACK) - HAND)),
            mistakes.forgot_turned_card(Fraction(3, len(PACK))),
            mistakes.count_for_proportion(outs),
            mistakes.odds_for_probability(Fraction(outs, unseen - outs)),
            mistakes.case_left_out(Fraction(1, unseen), _("You have more than one out.")),
            mistakes.fifty_fifty(Fraction(1, 2)),
        ],
        hint=_("Count the outs that you cannot see. Then count all the cards that you cannot see."),
        solution=[
            text(_("Outs that are not among the discards: {n}."), n=outs),
            text(_("Unseen cards, in her hand or in the pile: {sum}."), sum=maths(f"52 - 10 - {len(seen)} = {unseen}")),
            maths(f"{outs}/{unseen} ≈ {rounded(Fraction(outs, unseen), percent=True)}"),
        ],
        facts={"hand": hand, "seen": seen},
    )


def within_reach(rng: Random, deck: Deck) -> Probability:
    unseen, n = rng.randint(25, 41), rng.randint(4, 9)
    answer = odds.probability(lambda held: held[0] > 0, odds.counts([2, unseen - 2], n))
    both = Fraction(n * (n - 1), unseen * (unseen - 1))
    return Probability(
        prompt=text(
            _(
                "Two of the {unseen} cards that you cannot see are outs: either would complete a book. How "
                "likely is it that at least one of them is in the top {n} cards of the draw pile?"
            ),
            unseen=unseen,
            n=n,
        ),
        answer=Fraction(answer),
        mistakes=[
            mistakes.added_for_at_least_one(Fraction(2 * n, unseen)),
            mistakes.with_replacement(1 - Fraction(unseen - 2, unseen) ** n),
            mistakes.complement(1 - answer),
        ],
        slips=[
            mistakes.one_try_only(Fraction(2, unseen), _("That is the chance for the top card alone.")),
            mistakes.one_group_only(
                Fraction(n, unseen), _("That is the chance for one of the outs. The other would do as well.")
            ),
            mistakes.exactly_for_at_least(answer - both),
            mistakes.all_for_one(both),
            mistakes.wrong_opposite(1 - both),
            mistakes.with_replacement(
                1 - (1 - Fraction(n, unseen)) ** 2,
                _("The two outs cannot be in the same place, so the second has one place fewer."),
            ),
            mistakes.fifty_fifty(Fraction(1, 2)),
        ],
        hint=_("Think where the two outs could be. How likely is it that both are somewhere else?"),
        solution=[
            text(
                _(
                    "The first out could be in {unseen} places, and {far} are not among those top cards. If it "
                    "takes one of these, both numbers drop by one for the second out."
                ),
                far=unseen - n,
                unseen=unseen,
            ),
            maths(f"1 - {unseen - n}/{unseen} × {unseen - n - 1}/{unseen - 1} = {answer}"),
        ],
        facts={"unseen": unseen, "n": n},
    )


def she_left_it(rng: Random, deck: Deck) -> Probability:
    percents = rng.choice((20, 30, 40, 60)), rng.choice((60, 70, 80, 90)), rng.choice((10, 20, 30))
    before, keen, bluff = (Fraction(each, 100) for each in percents)
    yes, no = 1000 * before * (1 - keen), 1000 * (1 - before) * (1 - bluff)
    return Probability(
        prompt=text(
            _(
                "She collects jacks with chance {before}. If so, she takes a discarded jack {keen} of "
                "the time; if not, {bluff}. She **leaves** your jack. How likely is it now that she "
                "collects them?"
            ),
            before=chance.percent(before),
            keen=chance.percent(keen),
            bluff=chance.percent(bluff),
        ),
        answer=posterior([before, 1 - before], [1 - keen, 1 - bluff])[0],
        mistakes=[
            mistakes.conditional_reversed(1 - keen),
            not_rescaled(yes / 1000),
            evidence_ignored(before),
            prior_ignored((1 - keen) / (2 - keen - bluff)),
        ],
        slips=[
            *(
                mistakes.other_question(p, _("That is for a jack that she takes. She left this one."))
                for p in (posterior([before, 1 - before], [keen, bluff])[0], before * keen)
            ),
            mistakes.conditional_reversed(keen),
            mistakes.odds_for_probability(yes / no),
            mistakes.stopped_short(
                (yes + no) / 1000,
                _("That is the chance that she leaves it. In what share of those rounds is she collecting?"),
            ),
            mistakes.wrong_total(
                yes / (yes + 1000 * (1 - before) * bluff), _("Both branches must be ones on which she leaves the jack.")
            ),
        ],
        hint=_(
            "Imagine a thousand rounds. In how many does she leave the jack, and in how many of those"
            " is she collecting?"
        ),
        solution=[
            text(
                _("Of a thousand rounds, she collects jacks and leaves yours in {sum}."),
                sum=maths(f"{1000 * before} × {100 - percents[1]}% = {yes}"),
            ),
            text(
                _("She does not collect them, and leaves yours, in {sum}."),
                sum=maths(f"{1000 * (1 - before)} × {100 - percents[2]}% = {no}"),
            ),
            maths(f"{yes}/({yes} + {no}) = {yes / (yes + no)}"),
        ],
        facts={"percents": percents},
    )


def strongest_clue(rng: Random, deck: Deck) -> Order:
    keen, bluff = rng.sample(range(40, 101, 10), 3), rng.sample((5, 10, 20, 30), 3)
    habits = dict(zip("ABC", zip(keen, bluff, strict=True), strict=True))
    ratios = {name: Fraction(*habit) for name, habit in habits.items()}
    need(len(set(ratios.values())) == 3)
    names = {name: _("Player {name}", name=name) for name in habits}
    answer = sorted(habits, key=lambda name: -ratios[name])
    rows = ([names[name], *(chance.percent(Fraction(each, 100)) for each in habit)] for name, habit in habits.items())
    return Order(
        prompt=_(
            "The table shows how often each player takes a discard. All were equally likely to "
            "hold a pair of its rank, and all took it. Order them, the likeliest to have a pair first."
        ),
        pictures={"": [table(["", _("With a pair"), _("Without a pair")], *rows)]},
        options=names,
        answer=answer,
        mistakes=[
            mistakes.conditional_reversed(
                sorted(habits, key=lambda name: -habits[name][0]),
                _("You used only the first column. A clue is weak if it also turns up without a pair."),
            )
        ],
        slips=[
            mistakes.wrong_operation(
                sorted(habits, key=lambda name: habits[name][1] - habits[name][0]),
                _("You went by the gap between the columns. Divide one by the other instead."),
            ),
            mistakes.one_group_only(
                sorted(habits, key=lambda name: habits[name][1]),
                _("You used only the second column. Compare it with the first."),
            ),
        ],
        hint=_("For each player, how many times likelier is taking with a pair than without?"),
        solution=[
            _("They all start level. So the more a player’s move favours a pair, the likelier the pair becomes."),
            *(
                text(
                    _("{player} takes it {sum} times as often with a pair as without."),
                    player=names[name],
                    sum=maths(
                        "{}/{} {} {}".format(
                            *habits[name],
                            "=" if Fraction(rounded(ratios[name])) == ratios[name] else "≈",
                            rounded(ratios[name]),
                        )
                    ),
                )
                for name in answer
            ),
        ],
        facts={"habits": habits},
    )


def _given_a_named_card(size: int, unseen: int) -> Fraction:
    return odds.probability(
        lambda held: held[1] > 0, odds.counts([1, 2, unseen - 3], size), given=lambda held: held[0] == 1
    )


def named_card(rng: Random, deck: Deck) -> Probability:
    size, unseen = rng.randint(6, 12), rng.randint(28, 41)
    answer, before = _given_a_named_card(size, unseen), prior(size, unseen)
    elsewhere = unseen - size
    one, both = Fraction(size - 1, unseen - 1), Fraction((size - 1) * (size - 2), (unseen - 1) * (unseen - 2))
    return Probability(
        prompt=text(
            _(
                "Three sevens are among {unseen} unseen cards, and {n} of those cards are her hand. You "
                "ask: “Do you have the {card}?” She truthfully says yes. How likely is it that she has "
                "two or more sevens?"
            ),
            unseen=unseen,
            n=size,
            card=PlayingCard("7H"),
        ),
        answer=Fraction(answer),
        mistakes=[
            clue_blurred(posterior(before, [0, 1, 1])[2]),
            evidence_ignored(Fraction(before[2])),
            mistakes.complement(1 - answer),
        ],
        slips=[
            mistakes.added_for_at_least_one(2 * one),
            mistakes.one_group_only(one, _("That is the chance for one of the other sevens. Either would do.")),
            mistakes.exactly_for_at_least(answer - both),
            mistakes.other_question(
                both, _("That is the chance of all three sevens. She has one, so one more is enough.")
            ),
            *(
                mistakes.forgot_turned_card(
                    1 - Fraction(far * (far - 1), n * (n - 1)),
                    _("The seven that you named fills one place in her hand, and is no longer unseen."),
                )
                for far, n in ((elsewhere, unseen), (elsewhere - 1, unseen - 1))
            ),
            mistakes.with_replacement(1 - (1 - one) ** 2),
        ],
        hint=_("Put that seven in her hand. Where could the other two be?"),
        solution=[
            text(
                _(
                    "{places} places are left, and {far} of them are outside her hand. She has another seven "
                    "unless both are there."
                ),
                places=unseen - 1,
                far=elsewhere,
            ),
            maths(f"1 - {elsewhere}/{unseen - 1} × {elsewhere - 1}/{unseen - 2} = {answer}"),
        ],
        facts={"size": size, "unseen": unseen},
    )


def update(before: float, if_true: float, if_false: float) -> float:
    yes = before * if_true
    no = (1 - before) * if_false
    return yes / (yes + no)


def _joint(before: float, if_true: float, if_false: float) -> float:
    yes = before * if_true
    return yes


def _no_prior(before: float, if_true: float, if_false: float) -> float:
    yes = if_true
    no = if_false
    return yes / (yes + no)


def _odds(before: float, if_true: float, if_false: float) -> float:
    yes = before * if_true
    no = (1 - before) * if_false
    return yes / no


def bayes_function(rng: Random, deck: Deck) -> Function:
    return Function(
        prompt=text(
            _(
                "{call} is given the chance of a belief, and the chances of a clue if the belief is true "
                "and if it is false. It must return the chance of the belief once the clue is seen."
            ),
            call=tag("code", "update(before, if_true, if_false)"),
        ),
        answer=update,
        cases=[(rng.randint(1, 4) / 10, rng.randint(5, 9) / 10, rng.randint(1, 4) / 10) for _case in range(4)],
        mistakes=[not_rescaled(_joint), prior_ignored(_no_prior), mistakes.odds_for_probability(_odds)],
        hint=_("The clue can turn up in two ways. Work out the chance of each."),
        solution=[_("Multiply along each branch. Then divide the branch where the belief is true by the sum of both.")],
    )


def figures(unseen: Sequence[PlayingCard] = UNSEEN, size: int = HAND) -> dict[str, Any]:
    none, one, more = prior(size, len(unseen))
    return {
        "unseen": len(unseen),
        "none": none,
        "one": one,
        "more": more,
        "named": _given_a_named_card(size, len(unseen)),
    }
