"""Lesson 3: likelier and less likely, and a chance as a number from 0 to 1."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any

from markupsafe import Markup

from cardlib import odds
from cardlib.art import cards as faces
from cardlib.art.grid import deck_grid
from cardlib.exercises import (
    Choice,
    NamedMistake,
    Number,
    Probability,
    maths,
    mistakes,
    text,
)
from cardlib.games.cards import ColourCard, Deck
from cardlib.locale import _, ngettext

from parts.word_cards import some_pile, some_top

BEGINNER = Deck.standard().at("beginner")
EASY, MIDDLING, HARD = ColourCard("red/blue"), ColourCard("red/orange"), ColourCard("red/red")
MINE = (MIDDLING, HARD, EASY)


def followers(top: str, deck: Deck = BEGINNER) -> int:
    return len(odds.fitting(top, deck=deck))


def turn_over(rng: Random, top: ColourCard, deck: Deck = BEGINNER) -> ColourCard:
    """One of the other cards of the deck."""
    return rng.choice([card for card in deck if card != top])


def likelihoods() -> dict[str, str]:
    return {
        "impossible": _("Impossible"),
        "unlikely": _("Unlikely"),
        "even": _("An even chance"),
        "likely": _("Likely"),
        "certain": _("Certain"),
    }


def likelihood(chance: Fraction) -> str:
    exactly = {Fraction(0): "impossible", Fraction(1, 2): "even", Fraction(1): "certain"}
    return exactly.get(chance, "unlikely" if chance < Fraction(1, 2) else "likely")


def _count(fit: int, size: int) -> Markup:
    return text(_("Cards that fit: {fit} out of {size}."), fit=fit, size=size)


@NamedMistake
def too_sure() -> tuple[str, str]:
    return _("took likely for certain, or unlikely for impossible"), _(
        "Certain means that every card fits. Impossible means that none does."
    )


@NamedMistake
def all_alike() -> tuple[str, str]:
    return _("took all chances to be equal"), _(
        "Luck picks the card, but some things have more ways to happen than others."
    )


@NamedMistake
def pile_grows() -> tuple[str, str]:
    return _("forgot that the pile grows"), _(
        "Each card you add makes the whole pile bigger too. Check the fraction that you get."
    )


def chance_in_words(rng: Random, deck: Deck) -> Choice:
    top, size = some_top(rng, deck), rng.choice([6, 8])
    fit = rng.choice([0, 1, 2, size // 2, size - 2, size - 1, size])
    pile = some_pile(rng, deck, top, fit, size)
    answer = likelihood(odds.fits(top, 1, unseen=pile))
    wrong = {"unlikely": [too_sure("impossible")], "likely": [too_sure("certain")]}.get(answer, [])
    named = {answer, *(["even", wrong[0].value] if wrong else [])}
    opposite = likelihood(1 - Fraction(fit, size))
    return Choice(
        prompt=_("You shuffle this pile and draw one card. How likely is it to fit?"),
        pictures={_("Top card"): [top], _("The pile"): pile},
        options=likelihoods(),
        answer=answer,
        mistakes=[*wrong, mistakes.fifty_fifty("even")] if wrong else [],
        slips=[
            (
                mistakes.complement(word, _("That is the word for the cards that do not fit."))
                if word == opposite
                else mistakes.miscounted(word, _("Count the cards that fit again. A word can match an ink too."))
            )
            for word in likelihoods()
            if word not in named
        ],
        hint=_("Count the cards that fit. Is that none, under half, half, over half, or all?"),
        solution=[_count(fit, size), text(_("Half of the pile would be {n} cards."), n=size // 2)],
        facts={"top": top, "pile": pile},
    )


def chance_as_fraction(rng: Random, deck: Deck) -> Probability:
    top, size = some_top(rng, deck), rng.randint(5, 9)
    fit = rng.randint(2, size - 2)
    pile = some_pile(rng, deck, top, fit, size)
    chance = odds.fits(top, 1, unseen=pile)
    straight = sum(card.word == top.word or card.ink == top.ink for card in pile)
    return Probability(
        prompt=_("You draw one card from this pile without looking. Write the chance that it fits as a fraction."),
        pictures={_("Top card"): [top], _("The pile"): pile},
        answer=chance,
        as_fraction=True,
        mistakes=[
            mistakes.odds_for_probability(Fraction(fit, size - fit)),
            mistakes.count_for_proportion(fit),
            mistakes.complement(1 - chance),
            mistakes.fifty_fifty(Fraction(1, 2)),
        ],
        slips=[
            mistakes.no_crossing(Fraction(straight, size)),
            *(
                mistakes.forgot_turned_card(Fraction(n, size + 1), _("The top card is not in the pile. Leave it out."))
                for n in (fit, fit + 1)
            ),
            mistakes.case_left_out(
                Fraction(1, size), _("That is the chance of one particular card. More than one card fits.")
            ),
        ],
        hint=_("The cards that fit go above the line. All the cards of the pile go below it."),
        solution=[_count(fit, size), maths(f"{fit}/{size}")],
        facts={"top": top, "pile": pile},
    )


def count_on_the_grid(rng: Random, deck: Deck) -> Number:
    cards = deck.at("beginner")
    top = rng.choice(cards)
    fitting = odds.fitting(top, deck=cards)
    by_word = sum(card.word in top.colours for card in fitting)
    straight = sum(card.word == top.word or card.ink == top.ink for card in fitting)
    by_ink = sum(card.ink in top.colours for card in fitting)
    copies = _(
        "The deck had {n} cards like the top card. One is now on top. The dashed space shows how many are left.",
        n=cards.count(top),
    )
    return Number(
        prompt=_("The top card comes from this beginner deck. How many of the other cards fit it?"),
        pictures={_("Top card"): [top], "": [deck_grid(cards, gone=[top])]},
        note=copies if cards.count(top) > 1 else "",
        answer=len(fitting),
        mistakes=[mistakes.forgot_turned_card(len(fitting) + 1)]
        + [mistakes.no_crossing(straight)] * (top.word != top.ink),
        slips=[
            mistakes.one_group_only(by_word),
            mistakes.one_group_only(by_ink),
            mistakes.overlap_twice(by_word + by_ink),
            mistakes.overlap_twice(by_word + by_ink + 2),
            mistakes.complement(len(cards) - 1 - len(fitting)),
        ],
        hint=_("Find every row and every column that has a colour of the top card. Count each card once."),
        solution=[
            ngettext(
                "{n} card fits by its word. The top card itself is not counted.",
                "{n} cards fit by their word. The top card itself is not counted.",
                by_word,
            ),
            ngettext(
                "In the other rows, {n} more fits by its ink.",
                "In the other rows, {n} more fit by their ink.",
                len(fitting) - by_word,
            ),
            maths(f"{by_word} + {len(fitting) - by_word} = {len(fitting)}"),
        ],
        facts={"top": top},
    )


def chance_of_not(rng: Random, deck: Deck) -> Probability:
    top, size = some_top(rng, deck), rng.choice([10, 12, 15, 20, 25])
    fit = rng.randint(2, size - 2)
    chance = odds.probability(["miss"], {"fit": fit, "miss": size - fit})
    return Probability(
        prompt=text(
            _("The chance that your next card fits is {p}. What is the chance that it does **not** fit?"),
            p=maths(f"{fit}/{size}"),
        ),
        pictures={_("Top card"): [top], _("Your card"): [faces.back()]},
        answer=chance,
        as_fraction=True,
        mistakes=[
            mistakes.complement(1 - chance),
            mistakes.count_for_proportion(size - fit),
            mistakes.odds_for_probability(Fraction(size - fit, fit)),
        ],
        slips=[
            mistakes.fifty_fifty(Fraction(1, 2)),
            mistakes.wrong_operation(-chance, _("Take the chance away from 1, not 1 away from the chance.")),
            mistakes.wrong_operation(
                Fraction(fit - 1, size), _("You took 1 from the top. A whole is all the cards, not one card.")
            ),
        ],
        hint=text(_("Imagine {size} cards, of which {fit} fit. How many do not?"), size=size, fit=fit),
        solution=[
            _("A card fits or it does not, so the two chances add up to 1."),
            maths(f"1 - {fit}/{size} = {size - fit}/{size}"),
        ],
        facts={"fit": fit, "size": size},
    )


def better_pile(rng: Random, deck: Deck) -> Choice:
    top, small = some_top(rng, deck), rng.randint(3, 4)
    fit = rng.randint(2, small - 1)
    more = 2 * fit + rng.choice([-1, -1, 0, 1])
    piles = {"small": some_pile(rng, deck, top, fit, small), "big": some_pile(rng, deck, top, more, 2 * small)}
    one, other = (odds.fits(top, 1, unseen=pile) for pile in piles.values())
    names = {"small": _("The small pile"), "big": _("The big pile")}
    answer = "same" if one == other else "small" if one > other else "big"
    trap = _("More cards fit in the big pile, but it has more cards in all. Compare the fractions.")
    return Choice(
        prompt=_("You may draw one card, without looking, from either pile. Which gives the better chance of a fit?"),
        pictures={_("Top card"): [top]} | {names[key]: pile for key, pile in piles.items()},
        options=names | {"same": _("The chances are equal")},
        answer=answer,
        mistakes=[] if answer == "big" else [mistakes.count_for_proportion("big", trap)],
        slips=[
            all_alike("same"),
            mistakes.count_for_proportion("small", _("A small pile is not always better. Compare the fractions.")),
        ],
        hint=_("Imagine two copies of the small pile. Now the piles are the same size."),
        solution=[
            text(_("The small pile gives {p}."), p=maths(f"{fit}/{small} = {2 * fit}/{2 * small}")),
            text(_("The big pile gives {p}."), p=maths(f"{more}/{2 * small}")),
        ],
        facts={"top": top, "piles": piles},
    )


def stack_the_pile(rng: Random, deck: Deck) -> Number:
    top, miss, times = some_top(rng, deck), rng.randint(2, 4), rng.randint(2, 4)
    fit = rng.randint(1, 3)
    pile, goal, jokers = some_pile(rng, deck, top, fit, fit + miss), Fraction(times, times + 1), times * miss - fit
    unchanged = goal * len(pile) - fit
    return Number(
        prompt=text(
            _("A joker always fits. How many jokers must you add to this pile to make the chance of a fit {p}?"), p=goal
        ),
        pictures={_("Top card"): [top], _("The pile"): pile},
        answer=jokers,
        mistakes=[pile_grows(int(unchanged))] if unchanged > 0 and unchanged.denominator == 1 else [],
        slips=[
            mistakes.stopped_short(
                times * miss, _("That is how many must fit in all. Some of them are in the pile already.")
            ),
            mistakes.other_question(
                len(pile) + jokers, _("That is the size of the new pile. How many of its cards are jokers?")
            ),
            pile_grows(times - fit),
        ],
        hint=text(_("For each card that does not fit, you need {n} that do."), n=times),
        solution=[
            text(
                _("{miss} cards do not fit, so you need {n} that do. You have {fit} already."),
                miss=miss,
                n=times * miss,
                fit=fit,
            ),
            maths(f"{times * miss} - {fit} = {jokers}"),
            text(
                _("Check: {p}."),
                p=maths(f"{fit + jokers}/{len(pile) + jokers} = {odds.fits(top, 1, unseen=pile + ['joker'] * jokers)}"),
            ),
        ],
        facts={"top": top, "pile": pile, "goal": goal},
    )


def figures(mine: Sequence[ColourCard] = MINE, deck: Deck = BEGINNER) -> dict[str, Any]:
    counts = sorted(followers(top, deck) for top in mine)
    ranked = {"easy": counts[-1], "middling": counts[len(counts) // 2], "hard": counts[0]}
    return {"deck": len(deck), "others": len(deck) - 1, **ranked}
