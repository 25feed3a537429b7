"""The one reader: a CSV file, an xlsx file or pasted text becomes numbered rows of tidy text."""

import csv
import io
import os
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any

from cardlib.errors import Unreadable
from cardlib.locale import _, number

MOST_BYTES = 1_000_000
MOST_UNPACKED = 5_000_000  # an xlsx file is a zip archive
MOST_ROWS = 10_000
MOST_COLUMNS = 100
MOST_SHEETS = 50
_LAST_ROW = 1_048_576  # of any spreadsheet
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WINDOWS = (*(f"cp{page}" for page in range(1250, 1258)), "cp874", "cp932", "cp949", "gb18030", "big5")
# Excel's Macintosh and MS-DOS; and Latin-5, without which chardet takes Turkish for Icelandic.
_ENCODINGS = (*_UNICODE, *_WINDOWS, "mac_roman", "cp850", "iso8859-9")
_SEPARATORS = "\t;,|"
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f]")  # only a damaged file, or one that is not text, has these
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")

Source = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[Row]  # without the empty ones
    guessed: bool = False  # whether the encoding was

    @property
    def top(self) -> list[Row]:
        """The rows among which a header is looked for."""
        return self.rows[:30]


def folded(text: str) -> str:
    """Small letters and digits with single spaces, and no accents: "Quantité :" gives "quantite"."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text[:200].casefold()) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", bare))


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


def quoted(text: str) -> str:
    """Somebody's text, short enough for a message."""
    return _("“{text}”", text=text if len(text) <= 40 else text[:39] + "…")


def read_sheets(source: Source) -> list[Sheet]:
    """From a path, a file's bytes or an open file. The content tells the format, whatever the file is called."""
    content = _content(source)
    if len(content) > MOST_BYTES:
        raise _too_big()
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(
            _("This is an old .xls file, or it has a password. Save it as .xlsx or CSV, with no password.")
        )
    text, guessed = decode(content)
    if _CONTROL.search(text) or text.startswith(("%PDF", "{\\rtf")):
        raise _other_format()
    return [Sheet("", _separated(text), guessed)]


def decode(content: bytes) -> tuple[str, bool]:
    """The text, and whether its encoding had to be guessed."""
    import chardet  # its tables take 40 MB, which a kernel that reads no file is spared

    found = chardet.detect(content, max_bytes=MOST_BYTES, compat_names=False, include_encodings=_ENCODINGS)
    encoding = found["encoding"]
    if encoding is None:
        raise _other_format()
    return content.decode(encoding, "replace"), encoding not in _UNICODE


def _content(source: Source) -> bytes:
    if isinstance(source, bytes):
        return source
    try:
        if isinstance(source, str | os.PathLike):
            with open(os.path.expanduser(source), "rb") as file:
                return file.read(MOST_BYTES + 1)
        content = source.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise Unreadable(_("cardlib cannot read {path}: {reason}", path=str(source)[:200], reason=reason)) from None
    return content.encode("utf-8", "replace") if isinstance(content, str) else content


def _too_big() -> Unreadable:
    message = _("This file is too big. A list may have {megabytes} MB, {rows} rows and {columns} columns.")
    return Unreadable(message.format(megabytes=MOST_BYTES // 10**6, rows=number(MOST_ROWS), columns=MOST_COLUMNS))


def _other_format() -> Unreadable:
    return Unreadable(_("This is not a CSV or xlsx file, or it is damaged. Save it again as .xlsx or CSV."))


def _tidy(value: Any) -> str:
    if value is None or value == "":
        return ""
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    text = " ".join(_UNSEEN.sub("", unicodedata.normalize("NFC", text)).split())
    wrapped = re.fullmatch(r"""=?"(.*)"|'(.*)'|'(\d+)""", text)  # the ways to tell a spreadsheet that this is text
    return wrapped[wrapped.lastindex or 0].strip() if wrapped else text


def _rows(lines: Iterable[Iterable[Any]]) -> list[Row]:
    rows: list[Row] = []
    for place, line in enumerate(lines, 1):
        if place > _LAST_ROW:
            raise _too_big()
        if line and any(cells := [_tidy(value) for value in line]):
            if len(rows) == MOST_ROWS or any(cells[MOST_COLUMNS:]):
                raise _too_big()
            rows.append(Row(place, cells[:MOST_COLUMNS]))
    return rows


def _split(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)


def _separator(text: str) -> str:
    """The one that cuts the most lines into the same number of cells. Nobody types tabs, so they need not agree."""
    lines = [line.strip() for line in text[:20_000].splitlines() if line.strip()]
    if 2 * sum(bool(re.search(r"[^,;|\s] *\t+ *[^,;|\s]", line)) for line in lines) > len(lines):
        return "\t"

    def agreement(separator: str) -> int:
        widths = Counter(map(len, islice(filter(None, _split(text, separator)), 200)))
        return max((lines for width, lines in widths.items() if width > 1), default=0)

    return max(_SEPARATORS, key=agreement)


def _separated(text: str) -> list[Row]:
    stated = re.match(r'"?sep=([^\r\n])"?[,;]*(\r\n?|\n)', text, re.IGNORECASE)  # a line that Excel obeys and hides
    text = text[stated.end() :] if stated else text
    try:
        separator = stated[1] if stated and stated[1] in _SEPARATORS else _separator(text)
        _check_quotes(text, separator)
        return _recut(_rows(_split(text, separator)))
    except csv.Error:
        raise _other_format() from None


def _check_quotes(text: str, separator: str) -> None:
    """A quotation mark that is never closed would swallow the rest of the file."""
    whole = 0
    try:
        for _line in _split(text, separator, strict=True):
            whole += 1
    except csv.Error as error:
        if "end of data" in str(error):
            raise Unreadable(_("Row {row}: a quotation mark is opened and never closed.", row=whole + 1)) from None


def _recut(rows: list[Row]) -> list[Row]:
    """A CSV file that was opened with the wrong separator and saved again has each line whole in its first cell."""
    if any(any(row.cells[1:]) for row in rows):
        return rows
    with suppress(csv.Error):
        separator = _separator("\n".join(row.cells[0] for row in rows[:200]))
        return [Row(row.number, [_tidy(cell) for cell in next(_split(row.cells[0], separator))]) for row in rows]
    return rows


def _workbook(content: bytes) -> list[Sheet]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
                raise _too_big()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=only, keep_links=False)
                for only in (True, False)
            )
            if len(values.worksheets) > MOST_SHEETS:
                raise _too_big()
            return [
                Sheet(sheet.title, _recut(_rows(_cells(sheet, twin))))
                for sheet, twin in zip(values.worksheets, formulas.worksheets, strict=True)
                if sheet.sheet_state == "visible"
            ]
    except Unreadable:
        raise
    except Exception:  # a damaged workbook can fail in any of openpyxl's parsers
        raise _other_format() from None


def _cells(values: Any, formulas: Any) -> Iterator[list[Any]]:
    """A formula that was saved without its result comes as its own text, so that it is not taken for a blank."""
    values.reset_dimensions()  # some programs state a wrong size
    formulas.reset_dimensions()
    for results, sources in zip(values.iter_rows(), formulas.iter_rows(values_only=True), strict=True):
        if any(sources[MOST_COLUMNS:]):
            raise _too_big()
        pairs = zip(results[:MOST_COLUMNS], sources, strict=False)
        yield [source if cell.value is None and cell.data_type == "n" else cell.value for cell, source in pairs]
