"""Choosing a list's file on a screen, and saying how it was read. Their styles are in `lab/common/uploads.css`."""

from collections.abc import Sequence

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.lab.common.uploads import upload
from cardlib.lists.sheets import MOST_BYTES


def upload_list(label: str, action: str) -> Markup:
    return upload(label, action, ".csv,.tsv,.txt,.xlsx", MOST_BYTES)


def report(lines: Sequence[str]) -> Markup | None:
    """What the reader made of a list: the columns that it used, and the rows that it left out."""
    return tag("ul.cl-note.cl-report", (tag("li", line) for line in lines), data_key="report") if lines else None
