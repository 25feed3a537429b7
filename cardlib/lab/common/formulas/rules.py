"""The lines of an `array`, such as a two-way table's.

Browsers ignore MathML's way of giving them, and latex2mathml misplaces the outer ones. So they pass through it as
marks in the cells, and each cell then names its own in `data-rules`.
"""

import re
from xml.etree.ElementTree import Element

_COLUMNS, _LINE = "\ue100", "\ue101"


def marked(tex: str) -> str:
    def with_its_columns(found: re.Match[str]) -> str:
        columns = found[1].replace(" ", "")
        return rf"\begin{{array}}{{{columns.replace('|', '')}}}\text{{{_COLUMNS}{columns}}}"

    tex = re.sub(r"\\begin\{array\}\s*\{([lcr |]*\|[lcr |]*)\}", with_its_columns, tex)
    return re.sub(r"\\hline\b", lambda _line: rf"\text{{{_LINE}}}", tex)


def _take(cell: Element, mark: str) -> list[str]:
    """Remove each such mark, and give what followed it."""
    marks = [child for child in cell if (child.text or "").startswith(mark)]
    for child in marks:
        cell.remove(child)
    return [str(child.text).removeprefix(mark) for child in marks]


def _rule(cells: list[Element], side: str) -> None:
    for cell in cells:
        cell.set("data-rules", f"{cell.get('data-rules', '')} {side}".strip())


def draw(table: Element) -> None:
    """Turn the marks in an `mtable` into its cells' rules."""
    columns = "".join(_take(table[0][0], _COLUMNS))
    for above, row in zip([None, *table], list(table), strict=False):
        if not _take(row[0], _LINE):
            continue
        if above is not None and len(row) == 1 and len(row[0]) == 0:  # a line under the last row
            table.remove(row)
            _rule(list(above), "bottom")
        else:
            _rule(list(row), "top")
    for place, before in enumerate(re.split("[lcr]", columns)):
        if before:
            _rule([cell for row in table for cell in row[max(place - 1, 0) :][:1]], "right" if place else "left")
