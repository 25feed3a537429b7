"""What else the writer of a readable answer may have meant. If that would be right, they are asked, and lose no try.

Each function takes the answer in figures, and gives other ways to write it, each with what to tell the pupil.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from cardlib import locale
from cardlib.errors import Unreadable
from cardlib.exercises.numbers.reader import Entry, read_answer, read_number, tidied
from cardlib.locale import _

Readings = Iterator[tuple[str, str]]


def other_readings(typed: str, amount: bool, counted: bool) -> Iterator[tuple[Entry, str]]:
    """An `amount` is no probability. With `counted`, a whole number is picked out of a fraction or a rounding."""
    figures = tidied(typed).lstrip("=≈ ")
    found = [*_other_marks(typed), *_words_for_signs(typed, figures)]
    found += [*_missing_signs(figures), *_said_twice(figures), *_swapped_choices(figures), *_ranges(typed, figures)]
    if amount:
        found += _out_of(figures)
    if counted:
        found += _counts(figures)
    for text, advice in found:
        with suppress(Unreadable):
            yield read_answer(text), advice


def _other_marks(typed: str) -> Readings:
    """`17,296` with the mark the other way, `3·65` for 3.65, and `6!` said with feeling."""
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
    """`the third draw` for 3, and `5 squared books` for 5."""
    if (found := re.fullmatch(r"1/(\d+)", figures)) and not re.search(r"\d", typed):
        yield found[1], _("That can be read as a fraction. Give just the number.")
    if figures.endswith("^2") and re.search("squared|carr", typed, re.IGNORECASE):
        yield figures.removesuffix("^2"), _("Is the number squared, or its unit? Give just the number.")


def _missing_signs(figures: str) -> Readings:
    """`√160/3`, `50.4^1/2` and `3/16/1/2` lack brackets, `2.4×10-4` a ^, `3-1/3` a +, and the French `4.10^4` a ×."""
    if re.match(r"√[^(]", figures):
        yield f"√({figures[1:]})", _("What is under the root? Show it with brackets, as in √(16/9).")
    power = _("What is the power? Show it with ^ and brackets, as in 9^(1/2) or 10^(-4).")
    if (raised := re.sub(r"\^ ?(-?\d+ ?/ ?\d+)", r"^(\1)", figures)) != figures:
        yield raised, power
    if (raised := re.sub(r"(× ?10) ?(-\d+)", r"\1^(\2)", figures)) != figures:
        yield raised, power
    if found := re.fullmatch(r"(\d+)-(\d+/\d+)", figures):
        yield f"{found[1]} {found[2]}", _("That can be read as taking away. Give just the number.")
    if re.search(r"[/^]", figures) and "." in figures and locale.writing().point == ",":
        yield figures.replace(".", "×"), _("A dot can be a decimal point. For “times”, use ×.")
    under_the_bar = _("What is under the bar? Show it with brackets, as in 5!/(2! × 3!) or (1/2) × 3.")
    for bar in re.finditer("/", figures):
        yield f"({figures[: bar.start()]})/({figures[bar.end() :]})", under_the_bar


def _said_twice(figures: str) -> Readings:
    """`3/8 - 37.5%` and `10(2×5)`: an answer, and then the same again or its working."""
    for dash in re.finditer("(?<=.)-", figures):
        advice = _("That can be read as taking away. Give just the number.")
        yield f"{figures[: dash.start()]} = {figures[dash.end() :]}", advice
    if found := re.fullmatch(r"([^()]+)\((.+)\)", figures):
        yield f"{found[1]} = {found[2]}", _("Do those brackets multiply? Use ×, or give just your answer.")


def _swapped_choices(figures: str) -> Readings:
    """`C(3,10)` for C(10,3), as older French books write it."""
    found = re.fullmatch(r"c ?\((\d+) ?[,;] ?(\d+)\)", figures) or re.fullmatch(r"(\d+) ?c ?(\d+)", figures)
    if found and int(found[1]) < int(found[2]):
        yield f"c({found[2]};{found[1]})", _("In C(n, k), the larger number comes first.")


def _ranges(typed: str, figures: str) -> Readings:
    """`0.47-0.67` and `[13,20]`, where one end is asked for."""
    found = re.fullmatch(r"([\d.,]+) ?- ?([\d.,]+)", figures) or re.fullmatch(r"\s*[\[{](\d+),(\d+)[\]}]\s*", typed)
    if found and read_number(found[1]) < read_number(found[2]):
        for end in found.groups():
            yield end, _("That can be read as a range. Give just the number that is asked for.")


def _out_of(figures: str) -> Readings:
    """`80 times out of 120` for 80."""
    if found := re.fullmatch(r"([\d.,]+) (?:÷|parmi) [\d, ]+", figures):
        yield found[1], _("That can be read as a fraction. Give just the number.")


def _counts(figures: str) -> Readings:
    """`62 ≈ 60` for 60, and `15/35` for 15."""
    if found := re.search(r"≈ ?(\d+)$", figures):
        yield found[1], _("Which of those is your answer? Give just that number.")
    if found := re.fullmatch(r"(\d+) ?/ ?\d+", figures):
        yield found[1], _("That can be read as a fraction. Give just the number.")
