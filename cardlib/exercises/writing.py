"""The text of questions, written once for screen and paper.

Text is a plain string, or Markup that uses only `TAGS`. Whole SVG pictures may stand in it, as in a colour's chip.
"""

import math
import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Any

from markupsafe import Markup, escape

from cardlib.art.markup import join, tag
from cardlib.floats import meant_chance
from cardlib.games.cards import Card
from cardlib.locale import _, number, writing

MATHML = frozenset({"math", "mrow", "mn", "mi", "mo", "mtext", "mfrac", "msup", "msub"})
TAGS = MATHML | {"b", "span", "code", "pre", "table", "tr", "th", "td", "svg"}

_TOKEN = re.compile(r"\d+(?:\.\d+)?%?|[^\W\d]+(?:[ ’'][^\W\d]+)*|\S")
_SIGNS = {"-": "−", "*": "×"}


def text(message: str, /, **values: Any) -> Markup:
    """Fill a translated sentence, in which **this** is bold. Each value is written as `written` does."""
    bold = Markup(re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", str(escape(message))))
    return bold.format(**{name: written(value) for name, value in values.items()}) if values else bold


def literal(typed: str) -> str:
    """A line of text as Markdown that shows just that text."""
    return re.sub(r"[\\`*_\[\]<>&$#|~{}]|^[-+=]|^\d(?=\d*[.)])", lambda found: f"&#{ord(found[0])};", typed)


def written(value: Any) -> Markup:
    """A value as it stands in a sentence: a card by its name, a fraction stacked, a number in the reader's way."""
    if isinstance(value, Card):
        return tag("b", value.name)
    if isinstance(value, Fraction) and value.denominator != 1:
        return maths(str(value))
    if isinstance(value, float):
        return escape(_local(rounded(value)))
    return escape(number(int(value))) if isinstance(value, int | Fraction) else join(value)


def pictured(value: Any) -> Markup:
    """A value as it stands alone: a card by its picture, anything else as `written`."""
    return value.picture() if isinstance(value, Card) else written(value)


def labelled(label: str, working: Markup) -> Markup:
    return text(_("{label}: {working}"), label=label, working=working)


def table(head: Iterable[Any], *rows: Iterable[Any]) -> Markup:
    """A small table whose first row and first column are headings."""
    body = (tag("tr", tag("th", written(first)), (tag("td", written(cell)) for cell in rest)) for first, *rest in rows)
    return tag("table.cl-table", tag("tr", (tag("th" if cell != "" else "td", written(cell)) for cell in head)), body)


def rounded(value: Fraction | float, figures: int = 3, percent: bool = False) -> str:
    """To so many significant figures, for a formula: "0.413" or "41.3%". Only 1 itself is written as 100%."""
    exact = meant_chance(value)
    digits = Context(figures, ROUND_HALF_UP).divide(Decimal(exact.numerator), Decimal(exact.denominator))
    if digits == 1 and exact < 1:
        return rounded(value, figures + 1, percent)
    return f"{digits.scaleb(2):f}%" if percent else f"{digits:f}"


def decimal(value: Fraction | float) -> str:
    """For a formula, a number whose decimals end: "0.1925". Any other has twelve figures."""
    return rounded(value, 12)


def last_place(value: Fraction, figures: int) -> Fraction:
    """What one unit is worth in the last of so many significant figures."""
    size = math.floor(math.log10(abs(value.numerator)) - math.log10(value.denominator) + 1e-12)
    return Fraction(10) ** (size - figures + 1)


def maths(formula: str) -> Markup:
    """Set a formula as MathML: `maths("1 - C(64,3)/C(109,3) = (2 + 3)/6^2 ≈ 13.9%")`.

    `/` stacks its two neighbours and `^` raises one. Write decimals with a point, and no thousands separators.
    `C(n,k)`, `P(A|B)`, `A'` and `Var(X)` are set as the reader's schools write them.
    """
    lines: list[list[Markup]] = [[]]
    for item, _bare in _row(_TOKEN.findall(formula)[::-1]):
        if lines[-1] and re.fullmatch("<mo>[=≈+−×≤≥]</mo>", item):  # MathML does not wrap, so each term stands alone
            lines.append([Markup("<mrow></mrow>")])
        lines[-1].append(item)
    return tag("span.cl-maths", (tag("math", line, displaystyle="true") for line in lines), data_formula=formula)


def _row(tokens: list[str]) -> list[tuple[Markup, Markup]]:
    """Take tokens up to a closing bracket. Each item comes as it is, and without its outer brackets."""
    items: list[tuple[Markup, Markup]] = []
    while tokens and tokens[-1] != ")":
        if tokens[-1] == "/" and items:
            tokens.pop()
            item = tag("mfrac", items.pop()[1], _term(tokens)[1])
            items.append((item, item))
        else:
            items.append(_term(tokens))
    return items


def _term(tokens: list[str]) -> tuple[Markup, Markup]:
    token = tokens.pop()
    if token == "(":
        bare = tag("mrow", _inside(tokens))
        item = _bracketed(bare)
    elif token in ("B", "C", "E", "P", "Var") and tokens[-1:] == ["("]:
        tokens.pop()
        item = bare = _applied(token, _inside(tokens))
    elif token[0].isdigit():
        item = bare = tag("mn", _local(token))
    elif token[0].isalpha():
        item = bare = tag("mi", token, mathvariant="normal") if len(token) == 1 else tag("mtext", token)
    else:
        item = bare = tag("mo", _SIGNS.get(token, token))
    if tokens[-1:] == ["'"]:
        tokens.pop()
        barred = tag("mrow.cl-not", item, style="border-top:.09em solid;padding-top:.14em")  # an accent is too faint
        item = bare = barred if writing().bar_for_not else tag("mrow", item, tag("mo", "′", lspace=0, rspace=0))
    if tokens[-1:] == ["!"]:
        item = bare = tag("mrow", item, tag("mo", tokens.pop(), lspace=0, rspace=0))
    if tokens[-1:] == ["^"]:
        tokens.pop()
        item = bare = tag("msup", item, _term(tokens)[1])
    return item, bare


def _inside(tokens: list[str]) -> list[Markup]:
    """The items up to a closing bracket, which is taken too."""
    items = [item for item, _bare in _row(tokens)]
    tokens.pop()
    return items


def _bracketed(bare: Markup) -> Markup:
    stretchy = "true" if "<mfrac" in bare else "false"
    return tag("mrow", tag("mo", "(", stretchy=stretchy), bare, tag("mo", ")", stretchy=stretchy))


def _applied(name: str, items: list[Markup]) -> Markup:
    """A function and what stands in its brackets, in the notation of the reader's schools."""
    marks, comma, bar = writing(), tag("mo", ","), tag("mo", "|")
    head = tag("mi", marks.variance if name == "Var" else name, mathvariant="normal")
    if name == "C" and marks.stacks_choices and comma in items:
        above, below = tag("mrow", items[: items.index(comma)]), tag("mrow", items[items.index(comma) + 1 :])
        return _bracketed(tag("mfrac.cl-choose", above, below, linethickness="0"))
    if name == "P" and marks.lowers_given and bar in items:
        head, items = tag("msub", head, tag("mrow", items[items.index(bar) + 1 :])), items[: items.index(bar)]
    separated = (tag("mo", marks.separator) if item == comma else item for item in items)
    return tag("mrow", head, _bracketed(tag("mrow", separated)))


def _local(numeral: str) -> str:
    """A numeral such as 12345.6% in the reader's language."""
    marks = {".": writing().point, "%": writing().percent}
    return re.sub(r"[.%]|(?<![\d.])\d{5,}", lambda found: marks.get(found[0]) or number(int(found[0])), numeral)


def plain(marked: Any) -> str:
    """Text with no markup, for Markdown and screen readers."""
    formula = r'<span class="cl-maths" data-formula="([^"]*)">.*?</span>'
    flat = re.sub(formula, lambda found: _local(found[1]), str(written(marked)))
    flat = re.sub(r"<svg.*?</svg>", "", flat, flags=re.DOTALL)
    return str(Markup(re.sub(r"<[^>]*>", "", re.sub("</t[hd]>", " ", flat))).unescape())
