"""The arithmetic shown to a class is read back and worked out again."""

import re
from fractions import Fraction
from math import comb

import pytest

import cardlib
from cardlib import odds

HAND = "7C 7D 7H 8C 8D 2S"
QUESTIONS = [
    lambda: odds.fits("orange/blue", 1),
    lambda: odds.fits("red/red"),
    lambda: odds.fits("red/pink", 9, level="beginner"),
    lambda: odds.fits("joker red", 2, seen="red/blue joker"),
    lambda: odds.blocked("joker"),
    lambda: odds.blocked("red/blue", 4, colours=3),
    lambda: odds.blocked("red/blue", 0),
    lambda: odds.fits(level="beginner"),
    lambda: odds.joker_worth(),
    lambda: odds.joker_worth("red/blue"),
    lambda: odds.fitting_in_hand("red/blue").mean(),
    lambda: odds.can_follow("red/blue green/red"),
    lambda: odds.can_follow("joker"),
    lambda: odds.books_dealt(13).at_least(1),
    lambda: odds.books_dealt(10, 2).at_least(2),
    lambda: odds.complete_book(HAND),
    lambda: odds.complete_book(HAND, 4),
    lambda: odds.complete_book(HAND, 4, rank="7", packs=2),
    lambda: odds.complete_book(HAND, 5, rank="8"),
    lambda: odds.complete_book(HAND, 1, rank="2"),
    lambda: odds.ace_turn(HAND),
    lambda: odds.ace_turns(HAND, 3).at_least(2),
    lambda: odds.expected_steal(odds.steal(["red", None, "blue"], 1), [2, 1]),
    lambda: odds.expected_steal(odds.steal_in_time("red red"), [1]),
    lambda: odds.same_colour(3, seen="red"),
    lambda: odds.primaries(seen="red"),
    lambda: odds.probability(lambda n: n > 4, range(1, 7), given=[2, 4, 6]),
    lambda: odds.hand_patterns(10),
    lambda: odds.patterns([3, 4, 5], 4),
    lambda: odds.counts([6, 9, 8], 6),
]


def value(text):
    text = re.sub(r"(?<=\d),(?=\d)", "", text).replace("×", "*").replace("−", "-").replace("^", "**")
    text = re.sub(r"[\d.]+", r"F('\g<0>')", text).replace("%", "/100")
    return eval(text, {"F": Fraction, "C": lambda n, k: Fraction(comb(int(n), int(k)))})


@pytest.mark.parametrize("question", QUESTIONS)
def test_every_equals_sign_is_true_and_the_last_gives_the_answer(question):
    answer = question()
    sums = [step.sum for step in answer.working() if step.sum and "x" not in step.sum]
    for written in sums:
        exact, _, rounded = written.partition(" ≈ ")
        (found,) = {value(side) for side in exact.split(" = ")}
        if rounded:
            places = len(rounded.rstrip("%").partition(".")[2]) + 2 * rounded.endswith("%")
            assert 0 < abs(value(rounded) - found) <= Fraction(1, 2 * 10**places), written
    assert found == (max(answer.values()) if isinstance(answer, dict) else answer)


def test_french_writes_a_choice_as_its_lessons_read_it():
    cardlib.set_language("fr")
    assert odds.counts([6, 9], 4).working()[-1].sum.startswith("(2 parmi 6) × (2 parmi 9) / (4 parmi 15) = 36/91")
    for step in (step for question in QUESTIONS for step in question().working()):
        assert "C(" not in step.text + step.sum
        if "parmi" in step.sum:  # a pupil can type it as it stands
            left, right = step.sum.split(" ≈ ")[0].split(" = ")[:2]
            assert cardlib.read_number(left, language="fr") == cardlib.read_number(right, language="fr")


def test_the_polynomial_for_several_packs():
    (step,) = [step for step in odds.books_dealt(10, 2).working() if "x" in step.sum]
    polynomial, hands = step.sum.split(" → ")
    x = 10**30
    expanded = value(re.sub(r"(?<=\d)x", "*x", polynomial).replace("²", "^2").replace("³", "^3").replace("x", str(x)))
    assert expanded // x**10 % x == value(hands)


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_working_follows_the_language(question):
    answer = question()
    english = answer.working()
    cardlib.set_language("fr")
    assert all(step.text != twin.text for step, twin in zip(english, answer.working(), strict=True))


def test_the_working_for_an_endless_wait_ends_on_the_chance_that_was_asked_for():
    wait = odds.wait(["six", *["other"] * 5], ["six"], replace=True)
    assert "671/1296" in wait.at_most(4).working()[-1].sum
    assert "= 625/1296" in wait.at_least(5).working()[-1].sum
