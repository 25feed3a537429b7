import inspect
import pkgutil
import re
from contextlib import suppress
from fractions import Fraction
from importlib import import_module
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlib import Unreadable, locale, read_number
from cardlib.exercises import numbers
from cardlib.exercises.numbers.rules import Rule, rewrite

READ = {
    Fraction(
        3, 8
    ): "3/8 | 3 / 8 | 3 in 8 | 3 out of 8 | 3 sur 8 | 3 chances sur 8 | ⅜ | ³⁄₈ | 3÷8 | ３／８ | ٣/٨ | = 3/8"
    "| 0.375 | 0,375 | .375 | ,375 | ٠٫٣٧٥ | 37.5% | 37,5\u00a0% | 37 1/2 % | 37½% | 37.5 per cent | 375‰ | 3.75e-1"
    "| 3,75E−1 | 3.75 × 10^-1 | 3.75x10⁻¹ | 1 − 5/8 | 3/2^3 | 3/2³ | 3·(1/2)**3 | 3 fois 1/8 | \u200e3/8",
    Fraction(3, 2): "1 1/2 | 1½ | 1 ½ | 1 and 1/2 | 1 et 1/2 | 1,5 | 1.50 | +1.5 | 3/4 ÷ 1/2",
    Fraction(-3, 2): "-1 1/2 | −1,5 | –3/2 | 3/-2",
    2598960: "2,598,960 | 2 598 960 | 2\u202f598\u202f960 | 2.598.960 | 2’598’960 | C(52,5) | c(52 ; 5) | 52C5"
    "| 52 choose 5 | 5 parmi 52 | 52!/(5!47!) | 52!/(5! × 47!) | 2598960.",
    Fraction(2469, 2): "1,234.5 | 1.234,5 | 1 234,5 | 1 234.500 | 1 234,500",
    Fraction(77799, 8361535): "77 799/8 361 535 | 77799 in 8,361,535",
    Fraction(1, 64000): "0,000 015 625 | 1.5625e-5",
    -4: "-2^2 | 2 - 2 × 3 | 2(1 - 3)",
    Fraction(1, 200): "1/2 % | ½% | 1 in 2 × 10^2 | 1 sur 2,0x10²",
    512: "2^3^2",
    comb(110, 100): "C(110,100)",
    1 - Fraction(comb(48, 5), comb(52, 5)): "1 - C(48,5)/C(52,5)",
}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_what_pupils_type(language):
    for value, entries in READ.items():
        for entry in entries.split("|"):
            assert read_number(entry, language) == value, entry


def test_the_language_settles_what_is_ambiguous():
    assert (read_number("1,250", "en"), read_number("1,250", "fr")) == (1250, Fraction(5, 4))
    assert read_number("3:8", "fr") == Fraction(3, 8)
    with pytest.raises(Unreadable, match="odds"):
        read_number("3:8", "en")
    with pytest.raises(Unreadable, match="zéro"):
        read_number("1/0", "fr")


@pytest.mark.parametrize(
    "entry",
    [
        *["", " ", "abc", "1 2", "1..2", "1,2,3", "12,34.5", "1/", "(1", "1)", "5%%", "3!!", "(-1)!", "0^-1"],
        *["nan", "inf", "0x", "1_000", "C(5)", "C(1.5,1)", "__import__('os')", "1 23", None],
        *["9^9^9", "1e999999999", "1e-999999999", "99999!", "C(10^99,10^50)", "(" * 150, "2^" * 90 + "2", "9" * 201],
    ],
)
def test_what_is_unreadable_or_enormous_is_refused(entry):
    with pytest.raises(Unreadable):
        read_number(entry)


@given(st.integers(-(10**12), 10**12), st.integers(0, 4), st.sampled_from(["en", "fr"]))
def test_numbers_are_read_as_they_are_written(digits, places, language):
    with locale.speaking(language):
        assert read_number(locale.number(digits / 10**places, places)) == Fraction(digits, 10**places)


@settings(max_examples=300)
@given(st.text("0123456789 .,/%!^()-+×eC;½²", max_size=14) | st.text(max_size=8))
def test_anything_is_a_number_or_a_plain_refusal(entry):
    with suppress(Unreadable):
        assert isinstance(read_number(entry), Fraction)


WRITTEN = {
    4: "4 cards | four | Four cards. | quatre cartes | 4cards | There are 4 red cards! | il y en a 4 | Answer: 4"
    "| Réponse : 4 | 4 times | 4 fois plus | 4 in total | 2 + 2 = 4 | two plus two | 4 façons | it's 4 | 2 x 2 | x = 4",
    7: "10+5-8=7 | 10 + 5 − 8 = 15 − 8 = 7 cards | 7 = 10 - 3 | seven | sept | 3 red + 4 blue",
    Fraction(11, 26): "22/52 = 0.423 | P = 11/26 | 11/26 ≈ 42.3% | 11/26 ≈ 42,3\u00a0% | P(A or B) = 22/52 = 11/26"
    "| 11/26 (42.3%) | 11/26 or 42% | 0.423 = 11/26 | P(X = 2) = 11/26 | 11/26, soit environ 42 % | 22 cards out of 52"
    "| 22 of 52 | 11/26 = 0.4230... | 11/26 ~ 0.42 | eleven in twenty-six | une probabilité de 11/26",
    Fraction(25, 52): "25 in 52 chance | a 25 in 52 chance | 25 chances sur 52 | 25 times out of 52 | 25 fois sur 52",
    Fraction(423, 1000): "about 42.3% | environ 42,3 % | 0.4230... | 0,4230… | 42.3…% | 0.423 (3 s.f.) | 0.423 to 3sf"
    "| 0.423 (rounded) | 0.423 to the nearest thousandth | 0,423 (arrondi au millième) | 0,423 à 0,001 près"
    "| 0.423 = 42% | 42.3 percent | zero point four two three",
    Fraction(1, 6): "0.1(6) | 0,1(6) | 16.(6)% | 0.16\u0307 | 0.1666... | 0.166 recurring | a sixth | un sixième"
    "| 1/6 = 0.16 | 1/2 of 1/3 | une chance sur six",
    Fraction(1, 3): "0.33... | 33.3…% | 0,3 périodique | 1 in 3 (33%) | 33.3% (1/3) | 0.33 (1/3)",
    250: "250 ms | 250 (cards) | 2.5e2 milliseconds",
    Fraction(3, 11): "0.(27) | 0.2\u03057\u0305 | 0.2727…",
    Fraction(3, 4): "three quarters | three-quarters | trois quarts | 3 quarters | seventy-five per cent",
    Fraction(1, 2): "half | a half | one half | la moitié | un demi | cinquante pour cent | zéro virgule cinq",
    Fraction(3, 2): "one and a half | un et demi",
    10: "5!/2!3! | 5!/(2!)(3!) | 5!/2!(5-2)! | 5! / 2! 3! | C(5,2) = 10 ways | 50% of 20 | la moitié de 20 | dix",
    0: "none | aucune | zero cards",
    97: "ninety-seven | quatre-vingt-dix-sept | nonante-sept",
    1271: "one thousand two hundred and seventy-one | mille deux cent soixante et onze",
    2598960: "C(52,5) ≈ 2.6 million | C(52,5) ≈ 2 600 000 | 2598960 = 2.6 × 10^6",
}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_answers_with_words_labels_and_working(language):
    for value, entries in WRITTEN.items():
        for entry in entries.split("|"):
            assert read_number(entry, language) == value, entry


@pytest.mark.parametrize("entry", ["22/52 = 0.5", "22/52 = 0.424", "10+5=15-8=7", "4 or 5", "10/3 = 3", "1/99 = 0.0"])
def test_sides_that_disagree_are_refused(entry):
    with pytest.raises(Unreadable, match="not equal"):
        read_number(entry)


@pytest.mark.parametrize(
    "entry",
    [
        *["not 4", "less than 4", "4 or more", "3 quaters", "4 cards 500", "fifty-fifty", "two three", "3 to 5", "P ="],
        *["1/2 1/2", "1/4 (30%)"],
        *["6/2(1+2)", "52!/5! × 47!", "0.2(5) + 0.8(1)", "0.16 recurring", "cards", "4 in a row", "1 - P(A) = 0.4"],
    ],
)
def test_what_could_be_misread_is_asked_about(entry):
    with pytest.raises(Unreadable):
        read_number(entry)


@given(st.lists(st.sampled_from("one a half point cent et 3 0.5 … = ≈ ( ) % of r / million P".split()), max_size=6))  # noqa: SIM905
def test_any_words_are_a_number_or_a_plain_refusal(words):
    with suppress(Unreadable):
        assert isinstance(read_number(" ".join(words)), Fraction)


def row_example(rule):
    """A row may leave spare spaces, which a later pass removes."""
    before, after = rule.example.split(" → ")
    return pytest.param(lambda text: " ".join(rewrite(text, [rule]).split()), [before], [after], id=rule.example)


def docstring_example(function):
    """The arguments are quoted before the arrow, and the results after it."""
    quoted = '"[^"]*"(?:, "[^"]*")*'
    sides = re.search(f"({quoted}) → ({quoted})", function.__doc__).groups()
    arguments, results = (re.findall('"([^"]*)"', side) for side in sides)
    return pytest.param(function, arguments, results, id=function.__name__)


def examples():
    for found in pkgutil.iter_modules(numbers.__path__):
        module = import_module(f"{numbers.__name__}.{found.name}")
        for value in vars(module).values():
            if isinstance(value, tuple):
                yield from (row_example(row) for row in value if isinstance(row, Rule))
            elif inspect.isfunction(value) and value.__module__ == module.__name__ and "→" in (value.__doc__ or ""):
                yield docstring_example(value)


def texts(result):
    """A pass gives one text, several texts, or several texts that each come with advice."""
    if isinstance(result, str):
        return [result]
    return [item if isinstance(item, str) else item[0] for item in result]


@pytest.mark.parametrize(("function", "arguments", "results"), list(examples()))
def test_each_example_in_the_source_is_true(function, arguments, results):
    assert texts(function(*arguments)) == results


@pytest.mark.parametrize(
    "entry",
    ["one thousand million", "mille millions", "two thousand three thousand", "two hundred hundred", "1§5", "4¤"],
)
def test_scales_out_of_order_and_our_own_markers_are_refused(entry):
    with pytest.raises(Unreadable):
        read_number(entry)


def test_scales_in_order_are_added():
    assert read_number("two million five hundred and ninety-eight thousand nine hundred and sixty") == 2_598_960
    assert read_number("twelve hundred") == 1200
