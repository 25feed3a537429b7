"""Writing a CSV file, in which text stays text. It suits a spreadsheet set to the current language."""

import csv
import io
import re
from collections.abc import Iterable
from datetime import date, datetime
from numbers import Integral, Real

from cardlib.locale import writing

MIME = "text/csv"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_NUMBER_OR_DATE = re.compile(r"\s*[.,]?\d[\d\s.,/:%eE+\-]*")
_PLAIN_WHOLE = re.compile(r"0|[1-9]\d{0,10}")


def _cell(value: object, point: str) -> str:
    if value is None:
        return ""
    if isinstance(value, Integral):
        return str(int(value))
    if isinstance(value, Real):
        return f"{float(value):.12g}".replace(".", point)
    if isinstance(value, date):
        return f"{value:%Y-%m-%d %H:%M:%S}" if isinstance(value, datetime) else value.isoformat()
    text = str(value)
    altered = _FORMULA.match(text) or (_NUMBER_OR_DATE.fullmatch(text) and not _PLAIN_WHOLE.fullmatch(text))
    return f"'{text}" if altered else text


def to_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """Rows, headings first, as a file: commas and points in English, semicolons and decimal commas in French.

    Numbers and times stay what they are (a fraction becomes a decimal) and None is an empty cell. Text that a
    spreadsheet would run as a formula, or turn into a date as it does 1/4, gets an apostrophe in front.
    """
    delimiter, point = writing().separator, writing().point
    file = io.StringIO(newline="")
    csv.writer(file, delimiter=delimiter).writerows([_cell(value, point) for value in row] for row in rows)
    return file.getvalue().encode("utf-8-sig", errors="replace")  # the mark tells Excel that this is UTF-8
