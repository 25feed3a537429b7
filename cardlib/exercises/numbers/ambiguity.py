"""What else a readable answer may mean. If that would be right, the pupil is asked, and loses no try."""

import re
from collections.abc import Iterator
from contextlib import suppress

from cardlib import locale
from cardlib.errors import Unreadable
from cardlib.exercises.numbers.reader import TypedNumber, read_answer, read_number, tidied
from cardlib.locale import _

Readings = Iterator[tuple[str, str]]  # other ways to write the answer, each with what to tell the pupil


def other_readings(typed: str, amount: bool, counted: bool) -> Iterator[tuple[TypedNumber, str]]:
    """`amount` says that the answer is no probability, and `counted` that it is a whole number of things."""
    figures = tidied(typed).lstrip("=≈ ")
    found = [*_other_marks(typed), *_words_for_signs(typed, figures), *_missing_signs(figures), *_said_twice(figures)]
    found += [*_swapped_choices(figures), *_one_of_two_numbers(typed, figures, amount, counted)]
    for text, advice in found:
        with suppress(Unreadable):
            yield read_answer(text), advice


def _other_marks(typed: str) -> Readings:
    """A thousands mark may be a point or the reverse, a raised dot a point, and "!" a cheer: "3·65" → "3.65"."""
    if found := re.fullmatch(r"\D*?([1-9]\d{0,2})[.,](\d{3})\D*", typed):
        value = read_number(typed)
        mark = "." if value.denominator == 1 and value >= 1000 else ""
        advice = _("That can be read in two ways. Write thousands with no mark, and decimals with a point.")
        yield typed[: found.end(1)] + mark + typed[found.start(2) :], advice
    if (lowered := re.sub(r"(?<=\d)[·⋅∙](?=\d)", ".", typed)) != typed:
        yield lowered, _("A raised dot can mean “times”. Write decimals with a point on the line.")
    if re.search(r"\w ?!+\s*$", typed):
        yield typed.rstrip("! "), _("In maths, “!” means a factorial. Leave it out, unless you mean that.")


def _words_for_signs(typed: str, figures: str) -> Readings:
    """A "third" may be a place in order, and "squared" may belong to a unit: "the third draw", "1/3" → "3"."""
    if (found := re.fullmatch(r"1/(\d+)", figures)) and not re.search(r"\d", typed):
        yield found[1], _("That can be read as a fraction. Give just the number.")
    if figures.endswith("^2") and re.search("squared|carr", typed, re.IGNORECASE):
        yield figures.removesuffix("^2"), _("Is the number squared, or its unit? Give just the number.")


def _missing_signs(figures: str) -> Readings:
    """Supply brackets or a sign that may have been left out: "2×10-4" → "2×10^(-4)"."""
    if re.match(r"√[^(]", figures):  # √160/3
        yield f"√({figures[1:]})", _("What is under the root? Show it with brackets, as in √(16/9).")
    power = _("What is the power? Show it with ^ and brackets, as in 9^(1/2) or 10^(-4).")
    if (raised := re.sub(r"\^ ?(-?\d+ ?/ ?\d+)", r"^(\1)", figures)) != figures:  # 50.4^1/2
        yield raised, power
    if (raised := re.sub(r"(× ?10) ?(-\d+)", r"\1^(\2)", figures)) != figures:
        yield raised, power
    if found := re.fullmatch(r"(\d+)-(\d+/\d+)", figures):  # 3-1/3 for 3 1/3
        yield f"{found[1]} {found[2]}", _("That can be read as taking away. Give just the number.")
    if re.search(r"[/^]", figures) and "." in figures and locale.writing().point == ",":  # the French 4.10^4
        yield figures.replace(".", "×"), _("A dot can be a decimal point. For “times”, use ×.")
    under_the_bar = _("What is under the bar? Show it with brackets, as in 5!/(2! × 3!) or (1/2) × 3.")
    for bar in re.finditer("/", figures):  # 3/16/1/2
        yield f"({figures[: bar.start()]})/({figures[bar.end() :]})", under_the_bar


def _said_twice(figures: str) -> Readings:
    """A dash or brackets may bring the same answer again, or its working: "10(2×5)" → "10 = 2×5"."""
    for dash in re.finditer("(?<=.)-", figures):
        advice = _("That can be read as taking away. Give just the number.")
        yield f"{figures[: dash.start()]} = {figures[dash.end() :]}", advice
    if found := re.fullmatch(r"([^()]+)\((.+)\)", figures):
        yield f"{found[1]} = {found[2]}", _("Do those brackets multiply? Use ×, or give just your answer.")


def _swapped_choices(figures: str) -> Readings:
    """Older French books put the smaller number first: "c(3,10)" → "c(10;3)"."""
    found = re.fullmatch(r"c ?\((\d+) ?[,;] ?(\d+)\)", figures) or re.fullmatch(r"(\d+) ?c ?(\d+)", figures)
    if found and int(found[1]) < int(found[2]):
        yield f"c({found[2]};{found[1]})", _("In C(n, k), the larger number comes first.")


def _one_of_two_numbers(typed: str, figures: str, amount: bool, counted: bool) -> Readings:
    """The answer may be one end of a range such as 14-20 or [14,20], or part of a fraction or a rounding."""
    found = re.fullmatch(r"([\d.,]+) ?- ?([\d.,]+)", figures) or re.fullmatch(r"\s*[\[{](\d+),(\d+)[\]}]\s*", typed)
    if found and read_number(found[1]) < read_number(found[2]):
        for end in found.groups():
            yield end, _("That can be read as a range. Give just the number that is asked for.")
    as_fraction = _("That can be read as a fraction. Give just the number.")
    if amount and (found := re.fullmatch(r"([\d.,]+) (?:÷|parmi) [\d, ]+", figures)):  # "80 times out of 120"
        yield found[1], as_fraction
    if counted and (found := re.search(r"≈ ?(\d+)$", figures)):  # "62 ≈ 60"
        yield found[1], _("Which of those is your answer? Give just that number.")
    if counted and (found := re.fullmatch(r"(\d+) ?/ ?\d+", figures)):  # "15/35"
        yield found[1], as_fraction
