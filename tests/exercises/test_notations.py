"""Roots, money, LaTeX and other notations; an answer in two forms; and answers that repeat their question."""

import math
import re
from contextlib import suppress
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlib import Unreadable, exercises, locale, read_number
from cardlib.exercises import Number, Probability, mistakes
from cardlib.exercises.writing import plain

both_languages = pytest.mark.parametrize("language", ["en", "fr"])


def each(entries):
    return [entry.strip() for entry in entries.split("|")]


def cases(table):
    return [(entry, value) for value, entries in table.items() for entry in each(entries)]


EXACT = {
    4: r"""4 (four) | 4(four) | four (4) | 4 (quatre) | quatre (4) cartes | 4 (four) cards | 4 cards (2 + 2) | 4, four
        | 2 + 2 (4) | 4 (2 red + 2 blue) | 4 cards, I think | on average, 4 | √16 | 16^0,5 | 16^(1/2) | 16^½ | 64^(1/3)
        | √2 × √8 | 2√4 | √25 × 0.8 | the square root of 16 | racine carrée de 16 | 2 puissance 2 | $4$ | \boxed{4}
        | 4 cards in my hand | I have 4 cards in hand | j’ai 4 cartes dans ma main | 4 cartes de plus | the median is 4
        | l’écart type vaut 4 | Var(2X + 7) = 4 | E(X) = np = 4 | σ² = 4 | 4\text{ cards} | twice 2""",
    13: "13 of each colour | 13 cards of each colour | 13 de chaque couleur | 13 of the cards",
    10: r"""10 chemins | 10 paths | 5C2 | ⁵C₂ | ₅C₂ | C₅² | C_5^2 | C_{5}^{2} | {}^5C_2 | 5 nCr 2 | nCr(5, 2)
        | \binom{5}{2} | math.comb(5, 2) | C(5,2) (10) | C(5; 2)""",
    len(
        list(permutations(range(5), 2))
    ): "5P2 | 5 P 2 | ⁵P₂ | P(5,2) | A(5,2) | A(5 ; 2) | A₅² | 5 nPr 2 | P(5,2) = 20",
    Fraction(
        3, 2
    ): r"""£1.50 | $1.50 | €1.50 | 1,50 € | 1,50€ | 1€50 | 1 euro 50 | 1.5 pounds | E(X) = £1.50 | 3 × £0.50
        | £1.50 per game | \$1.50 | 1\frac{1}{2} | 1{,}5 | E[X] = 3/2 | μ = 1.5 | espérance : 1,5""",
    Fraction(-3, 2): r"-£1.50 | £-1.50 | −1,50 € | -1\frac{1}{2} | -\frac{3}{2}",
    Fraction(3, 8): r"""\frac{3}{8} | \dfrac{3}{8} | \tfrac 3 8 | \frac38 | $\frac{3}{8}$ | \(\frac{3}{8}\) | 37.5\%
        | \frac{1}{2} \times \frac{3}{4} | \frac{1}{2}\frac{3}{4} | \frac{\frac{3}{4}}{2} | \frac{1+2}{2^{3}}
        | 3 \cdot \left(\frac{1}{2}\right)^3 | \frac{\binom{3}{1}}{8} | \sqrt{\frac{9}{64}} | \frac{3}{8} \approx 0.38
        | 3/8ths | 3/8èmes | 3/8 (6/16) | (1/2) (3/4) | 3 (1/2)^3 | 3/8 chance of a heart""",
    Fraction(1, 6): r"1/6th | 1/6e | 1/6ème | 1/6ᵉ | 1/6ième | 1/3rd × 1/2 | 1/12e+1/12e | 0.1\overline{6}",
    Fraction(11, 26): """22/52, 42% | 22/52; 42 % | 22/52,42% | 22/52 42% | 42%, 22/52 | 22/52, 11/26, 0.423
        | 22/52, about 42% | 22/52 (or 42%) | 22/52 (42%) = 11/26""",
    Fraction(
        379, 100
    ): r"""σ(X) ≈ 3,79 | σ = 3.79 | σ_X = 3.79 | SD(X) = 3.79 | \sigma(X) \approx 3.79 | écart-type ≈ 3,79
        | standard deviation: 3.79 | σ = √Var(X) ≈ 3.79""",
    Fraction(1, 36): "P(6,6) = 1/36",
    Fraction(1, 4): "(0.5) (0.5) | (0.5)(0.5)",
    800: "twice 400",
}


@pytest.mark.parametrize(("entry", "value"), cases(EXACT))
def test_notations_are_read_in_both_languages(entry, value):
    assert read_number(entry, "en") == value
    assert read_number(entry, "fr") == value


ROOTS = r"""sqrt(14.4) | √14,4 | √(14.4) | racine(14,4) | racine de 14,4 | root 14.4 | (14,4)^0,5 | 14.4**0.5 | 1.2√10
    | √(60 × 0.4 × 0.6) | \sqrt{14.4} | 12/√10 | √360/5 | √14.4 = 1.2√10 | σ(X) = √14,4 ≈ 3,79 | √14.4 (3.79)
    | σ = √(np(1-p)) = √14.4"""


@pytest.mark.parametrize("entry", each(ROOTS))
def test_a_root_is_read_finely_and_marked_right(entry):
    assert abs(read_number(entry) ** 2 - Fraction("14.4")) < 1e-25
    assert Number(prompt="", answer=math.sqrt(14.4)).mark(entry).right


def test_the_pupil_sees_the_value_of_a_wrong_root():
    verdict = Number(prompt="", answer=math.sqrt(14.4)).mark("sqrt(50.4)")
    assert not verdict.right
    assert plain(verdict.read) == f"I read that as ≈ {math.sqrt(50.4):.5f}."


REFUSED = {
    "not equal": "4 (five) | five (4) | 4 (5) | 8 (3 + 4) | 22/52, 50% | 22/52,50% | 4, 5 | √14.4 ≈ 3.9 | P(5,2) = 10"
    "| 4 (four) thousand | 4 cards (2 each) | 1, 250",
    "brackets multiply": "4 (4) | 1/2 (1/2) | 4 (four) + 1 | four (4) + 1",
    "many numbers": "at least 7 | more than 4 | plus de 4 | moins de 4 | au moins 4 | 25% or more | 4, or more | n ≥ 7",
    "one number or two": "4, 4",
    "plain number": "50 cents | fifty cents",
    "no square root": "√-4 | (1 - 5)^0.5",
    "too many digits": "9999P9999 | P(10^99,10^50) | 9^9999999.5 | √(9^9^9)",
    "too many brackets": "√" * 150 + "2 | " + r"\sqrt{" * 25 + "2" + "}" * 25,
    "cannot read": r"""not 4 | 4, not 5 | half of the cards | 25% of the deck | twice the cards | 4 of a kind | 4 s
        | 50p | 1p50 | £1 £200 | £1.5k | 1€5 | 3 add (4) + 1 | 4 each for 3 players | 10 sur les deux
        | the cube root of 8 | 4th
        | \frac{3} | \frac{3}{8 | \pi | \sqrt[3]{8} | \sqrt 14.4 | \input{a}{b} | √ | C_2^5""",
    "under the bar": "1/2√3",
    "divided by zero": r"0^-0.5 | \frac{1}{0}",
}


@pytest.mark.parametrize(("entry", "said"), cases(REFUSED), ids=lambda text: text[:30])
def test_what_could_be_misread_is_refused_with_its_reason(entry, said):
    with pytest.raises(Unreadable, match=said):
        read_number(entry)


@pytest.mark.parametrize(
    ("answer", "entry", "said"),
    [(math.sqrt(160 / 3), "√160/3", "under the root"), (15, "15 of the 35 cards", "Give just the number")],
)
def test_an_answer_that_is_right_when_read_another_way_costs_no_attempt(answer, entry, said):
    with pytest.raises(Unreadable, match=said):
        Number(prompt="", answer=answer).mark(entry)


PIECES = r"\frac \sqrt { } ( ) √ ^ 0 0.5 2 -1 four , ; = £ p c th at least of the marbles % / !".split()  # noqa: SIM905


@given(st.lists(st.sampled_from([*PIECES, " "]), max_size=10))
def test_any_notation_is_marked_or_plainly_refused(pieces):
    with suppress(Unreadable):
        assert Number(prompt="What is the least number of marbles?", answer=2).mark("".join(pieces)).read


ECHOES = {
    "How many red marbles does Sam have in the bag?": "7 marbles | 7 red marbles | 7 in the bag"
    "| Sam has 7 marbles in the bag | There are seven marbles.",
    "Combien y a-t-il de billes dans le sac ?": "7 billes | il y a 7 billes dans le sac",
    "How many cards do not fit?": "7 do not fit | 7 cards do not fit",
    "How many hands of 9 cards hold at least one book?": "7 hands of 9 cards "
    "| 7 hands of 9 cards hold at least one book | 7 hands hold at least one book",
    "Combien de cartes conviennent sur les deux ?": "7 conviennent sur les deux",
    "Here are some times. What is their range?": "The range is 7",
    "What is the smallest number of spins for a chance of at least 90%?": "at least 7 | 7 or more | at least 7 spins"
    "| 7+ | 7 minimum | a minimum of 7 | n ≥ 7 | no fewer than 7 | the smallest number is 7",
    "Combien de cartes te faut-il au minimum ?": "au moins 7 | 7 ou plus | il en faut 7 au minimum",
    "À partir de combien de mains est-ce probable ?": "à partir de 7 mains",
    "What is the greatest number that could fit both?": "at most 7 | 7 or fewer",
    "How many cards of each colour are there?": "7 of each colour | 7 each",
}


@pytest.mark.parametrize(("entry", "prompt"), cases(ECHOES))
def test_an_answer_may_repeat_its_question(entry, prompt):
    assert Number(prompt=prompt, answer=7).mark(entry).right
    assert not Number(prompt=prompt, answer=8).mark(entry).right


NO_ECHOES = {
    "How many red marbles does Sam have in the bag?": "not 7 marbles | 7 marbles or more | at least 7 marbles"
    "| 7 dozen marbles | 7 marbles each | 7 marbles, 8 marbles | half of the marbles | 1/2 of the marbles",
    "How many cards do not fit?": "not 7 | not 7 cards fit",
    "How many hands hold at least one book?": "at least 7 | 7 at least | at least 7 hands hold one book",
    "Combien de mains ont au moins un carré ?": "au moins 7 | 7 au moins",
    "What is the smallest number of cards that you need?": "more than 7 | at most 7 | not at least 7 | plus de 7",
    "What is the most likely number of hearts?": "at most 7",
    "How many milliseconds are there in 7 seconds?": "7 seconds",
    "How many cards is that?": "7 of each ink | 7 per colour | 7 chacun",
}


@pytest.mark.parametrize(("entry", "prompt"), cases(NO_ECHOES))
def test_words_that_change_the_answer_are_never_dropped(entry, prompt):
    with pytest.raises(Unreadable):
        Number(prompt=prompt, answer=7).mark(entry)


def test_a_fraction_in_words_keeps_its_end_when_the_question_has_the_same_words():
    question = Probability(prompt="What is the chance of a six in 4 rolls?", answer=Fraction(1, 4))
    assert question.mark("1 in 4").right
    assert question.mark("The chance of a six in 4 rolls is 1 in 4").right


LEAST = {"04-smallest-overlap", "06-another-deal", "08-cards-to-be-safe", "15-hands-needed", "17-flips-needed"}
LEAST |= {"18-critical-region", "20-critical-count"}


@both_languages
def test_every_stock_question_takes_its_own_words_and_at_least_only_where_a_least_number_is_asked(language):
    refused, take_at_least = [], set()
    with locale.speaking(language):
        for kind in (kind for lesson in exercises.lessons() for kind in lesson.kinds):
            question = kind.draw(0)
            if not isinstance(question, Number):
                continue
            with suppress(Unreadable):
                question.mark({"en": "at least ", "fr": "au moins "}[language] + str(question.answer))
                take_at_least.add(kind.id)
            asked = re.search(r"(?:how many|combien d(?:es? |’)) ?([^.?]*?) ?\?", plain(question.prompt), re.IGNORECASE)
            words = asked[1].split() if asked else []
            for entry in (f"{question.answer} {' '.join(words[:n])}" for n in range(1, len(words) + 1)):
                try:
                    assert question.mark(entry).right, entry
                except Unreadable:
                    refused.append(entry)
    assert refused == []
    assert take_at_least == LEAST


TWO_READINGS = {
    "6!": 6,
    "10 !": 10,
    "1/6!": Fraction(1, 6),
    "6 - six": 6,
    "3/8 - 37.5%": Fraction(3, 8),
    "62 ≈ 60": 60,
    "C(3,10)": 120,
    "3C8": 56,
    "15/24": 15,
    "4 cartes parmi 8": 4,
    "3-1/3": Fraction(10, 3),
    "14-20": 14,
    "0.47-0.67": Fraction(47, 100),
    "[13,20]": 13,
    "5 squared books": 5,
    "the third draw": 3,
    "50%-50%": Fraction(1, 2),
    "3·65": 3.6515,
    "10(2x5)": 10,
    "120(5!)": 120,
    "50.4^1/2": 7.0993,
    "3/16/1/2": Fraction(3, 8),
    "6/4x3": Fraction(1, 2),
    "2.40x10-4": Fraction(24, 100_000),
}


@both_languages
@pytest.mark.parametrize("entry", TWO_READINGS)
def test_a_right_answer_that_can_be_read_as_a_wrong_one_costs_no_try(entry, language):
    with locale.speaking(language), pytest.raises(Unreadable):
        Number(prompt="How many?", answer=TWO_READINGS[entry]).mark(entry)


@pytest.mark.parametrize("entry", TWO_READINGS)
def test_an_answer_that_is_wrong_in_both_readings_is_wrong(entry):
    assert not Number(prompt="How far?", answer=Fraction(5001, 7)).mark(entry).right


@pytest.mark.parametrize("entry", ["5 chances parmi 12", "100-80%", "20 out of 100%"])
def test_a_sum_that_comes_to_no_probability_is_asked_again(entry):
    question = Probability(prompt="?", answer=Fraction(1, 7))
    with pytest.raises(Unreadable, match="which cannot be the answer"):
        question.mark(entry)
    assert not question.mark("1/2 + 3/4").right


@pytest.mark.parametrize(("entry", "answer"), [("4.10^4", 40_000), ("4/6.3/5", Fraction(2, 5))])
def test_a_french_dot_may_mean_times(entry, answer):
    with locale.speaking("fr"), pytest.raises(Unreadable, match="fois"):
        Number(prompt="?", answer=answer).mark(entry)


@pytest.mark.parametrize(
    "entry",
    [
        "0·375",
        "37·5%",
        "3/16 / 1/2",
        "3·1/8",
        "3 factorial / 16",
        "rac(9/64)",
        "point 375",
        "it is point three seven five",
        "oh point 375",
    ],
)
def test_what_has_one_sensible_reading_is_read_so(entry):
    assert read_number(entry) == Fraction(3, 8)


@pytest.mark.parametrize("entry", ["5.16 books²", "5.16 books squared", "5,16 points^2", "5,16 points au carré"])
def test_a_variance_may_have_its_squared_unit(entry):
    assert read_number(entry) == Fraction(516, 100)


def test_a_percentage_without_its_sign_costs_no_try_even_if_it_is_a_count_too():
    question = Probability(prompt="Of 100?", answer=Fraction(47, 100), slips=[mistakes.count_for_proportion(47)])
    with pytest.raises(Unreadable, match="add the % sign"):
        question.mark("47")
    small = Probability(prompt="?", answer=Fraction(91, 10_000))
    with pytest.raises(Unreadable, match="add the % sign"):
        small.mark("0.91")
    assert not small.mark("91%").right


@pytest.mark.parametrize("answer", [80, Fraction(80), 80.0])
@pytest.mark.parametrize("entry", ["80 times out of 120", "80 fois sur 120"])
def test_so_many_out_of_all_costs_no_try_even_if_the_share_is_a_known_mistake(entry, answer):
    question = Number(prompt="How often?", answer=answer, slips=[mistakes.chance_for_count(Fraction(2, 3))])
    with pytest.raises(Unreadable, match="read as a fraction"):
        question.mark(entry)
    assert question.mark("2/3").mistake == "chance-for-count"


@pytest.mark.parametrize("entry", ["≤ 1/4", "at most 25%"])
def test_an_upper_bound_may_say_that_it_is_one(entry):
    assert Probability(prompt="What upper bound does that give?", answer=Fraction(1, 4)).mark(entry).right


@pytest.mark.parametrize("entry", ["6.8 ≈ 7", "340/500 x 10 = 6.8 ≈ 7", "6,8 soit environ 7 cartes", "6.8 -> 7"])
def test_working_that_ends_by_rounding_to_the_whole_number_is_right(entry):
    question = Number(prompt="How many?", answer=7, mistakes=[mistakes.stopped_short(Fraction(34, 5))])
    assert question.mark(entry).right
    assert question.mark("6.8").mistake == "stopped-short"
    assert not Number(prompt="How many?", answer=6).mark(entry).right


def test_a_rounded_percentage_written_as_a_fraction_is_told_why_it_is_wrong():
    question = Probability(prompt="?", answer=Fraction(1, 15)).for_the_young()
    assert "a fraction has to be exact" in question.mark("7/100").feedback
    assert not question.mark("9/100").feedback


def test_a_number_can_still_be_squared():
    assert read_number("3 squared") == read_number("3² books") == 9


@pytest.mark.parametrize("entry", ["half and half", "Moitié-moitié", "50:50"])
def test_half_and_half_costs_no_try(entry):
    with pytest.raises(Unreadable, match="write 1/2"):
        Probability(prompt="What is the chance?", answer=Fraction(1, 2)).mark(entry)


def test_a_factorial_is_still_one():
    assert Number(prompt="How many orders?", answer=720).mark("6!").right
    assert not Number(prompt="How many orders?", answer=720).mark("5!").right
