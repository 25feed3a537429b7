"""Tables with a row for each pupil: progress in a lesson, a set's results, and the gradebook."""

from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag


def register(label: str, head: Iterable[Any], rows: Iterable[Iterable[Any]]) -> Markup:
    """A table that scrolls sideways. The first cell of each row is that row's heading."""
    body = (tag("tr", tag("th", first, scope="row"), (tag("td", cell) for cell in rest)) for first, *rest in rows)
    table = tag("table.cl-table.cl-register", tag("tr", (tag("th", cell, scope="col") for cell in head)), body)
    return tag("div.cl-scroll", table, tabindex=0, role="group", aria_label=label)
