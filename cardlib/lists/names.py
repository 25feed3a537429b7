"""A class list: one pupil on each row."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from cardlib.errors import Unreadable
from cardlib.lists import non_pupils
from cardlib.lists.headings import Columns, columns_of, count_headings, header_of, heads_again
from cardlib.lists.one_line import names_side_by_side
from cardlib.lists.report import Report
from cardlib.lists.sheets import Row, Sheet, Source, folded, quoted, read_sheets
from cardlib.locale import _, ngettext
from cardlib.storage.names import LONGEST_NAME

MOST_PUPILS = 100

_BULLET = re.compile(r"^(\d{1,3}( ?[.)–-] ?| (?=\w+ \w))|[-–•*·☐] ?)(?=[^\W\d])")
_BLANK = re.compile(r"[-–—_=*`#. ]*|#?N/A|n/a|NULL")


class ClassList(list[str]):
    """Names in the order given.

    `report` tells the teacher which columns were used and which rows were left out. `warning` has the part of it
    that may need acting on, and is often empty.
    """

    warning = ""
    report: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Line:
    """A row, and the name that it seems to give."""

    row: Row
    parts: dict[int, str]  # by column
    header: Row | None = None
    role: str = ""
    identity: str = ""  # two lines with the same name and identity are one pupil
    why_not: str = ""

    @property
    def written(self) -> str:
        return " ".join(self.parts.values())

    @property
    def name(self) -> str:
        return _BULLET.sub("", self.written)


def load_names(source: Source) -> ClassList:
    """Read a class list from a CSV or xlsx file: a path, bytes, or an open file. Give pasted text as bytes."""
    sheets = [sheet for sheet in read_sheets(source) if sheet.rows]
    sheet = next(filter(header_of, sheets), sheets[0] if sheets else Sheet("", []))
    too_many = Unreadable(_("A class list may have at most {n} names.", n=MOST_PUPILS))
    if len(sheet.rows) > 20 * MOST_PUPILS:
        raise too_many
    header = header_of(sheet)
    lines = _sifted(list(_headed(sheet, header) if header else _headless(sheet.rows)))
    report = Report(left_out=[(line.row, line.why_not) for line in lines if line.why_not])
    pupils = [line for line in lines if not line.why_not]
    if not pupils:
        raise Unreadable("\n".join([_("This list has no names in it."), *report.lines()]))
    if len(pupils) > MOST_PUPILS:
        raise too_many
    for line in pupils:
        if problem := _problem(line):
            raise Unreadable(_("Row {row}: {problem}", row=line.row.number, problem=problem))
    if sheet.guessed:
        report.remarks.append(_("This file was not saved as UTF-8, so check the accents in the names."))
    report.one_of(sheet, sheets)
    names = ClassList(line.name for line in pupils)
    how_read = _how_one_line_was_read(sheet.rows, names)
    if len(names) <= 2:  # a longer line can hardly be anything but a class
        report.remarks += how_read
    names.warning = "\n".join(report.lines())
    if len(names) > 2:
        report.remarks += how_read
    if header or (len(sheet.rows) > 1 and any(any(row.cells[1:]) for row in sheet.rows)):
        for line in pupils:
            report.use(line.header, list(line.parts))
    report.pass_over(sheet, header)
    report.left_out.sort(key=lambda left: left[0].number)
    names.report = tuple(report.lines())
    return names


def _how_one_line_was_read(rows: list[Row], names: list[str]) -> list[str]:
    """With no other line to compare, "Ada, Ben" may be one pupil or two, so the teacher is told which it became."""
    if len(rows) > 1 or sum(map(bool, rows[0].cells)) < 2:
        return []
    remark = ngettext(
        "This line was read as {n} pupil. If that is wrong, put each pupil on a line of their own, with no comma.",
        "This line was read as {n} pupils. If that is wrong, put each pupil on a line of their own, with no comma.",
        len(names),
    )
    return [remark]


def _headed(sheet: Sheet, header: Row) -> Iterator[_Line]:
    columns, start = columns_of(header), header.number
    for row in (row for row in sheet.rows if row.number > start):
        if heads_again(row, header, columns):
            header, columns = row, columns_of(row)
            yield _Line(row, {}, why_not=_("headings"))
            continue
        address = next(filter(None, map(row.at, columns.address)), "")
        role = " ".join(map(row.at, columns.role))
        yield _Line(row, _parts(row, header, columns), header, role, address or "log" * columns.log)


def _parts(row: Row, header: Row, columns: Columns) -> dict[int, str]:
    """The given name and then the family name, or else the whole name, each from the best column that is filled in."""
    given, family, whole = (
        next(({at: row.at(at)} for at in among if not _BLANK.fullmatch(row.at(at))), {})
        for among in (columns.given, columns.family, columns.whole)
    )
    if len(columns.named) == 1:  # "Curie, Marie" without quotation marks runs over into the next cell
        [at] = columns.named
        spare = len(row.cells) - len(header.cells) if any(header.cells[1:]) else len(row.cells)
        over = [cell for cell in row.cells[at + 1 : at + 1 + spare] if _is_wordy(cell)] if spare > 0 else []
        if sum(not non_pupils.is_suffix(cell) for cell in over) > 1:  # "Ada, Ben, Cy" is not one name
            return dict(enumerate([row.at(at), *over], at))
        return {at: " ".join([row.at(at), *over]).strip()} if row.at(at) or over else {}
    if given and family:  # a column headed "Name" may hold the other part too
        one, other = (set(re.findall(r"[^\s,]+", "".join(part.values()))) for part in (given, family))
        return family if one < other else given if other < one else given | family
    return whole if _is_wordy("".join(whole.values())) else given or family or whole


def _is_wordy(cell: str) -> bool:
    return not _BLANK.fullmatch(cell) and not re.search(r"[\d@]", _BULLET.sub("", cell))


def _headless(rows: list[Row]) -> Iterator[_Line]:
    """With no header, numbers, dates, addresses and roles are told from names by their look."""
    if len(rows) == 1 and (names := names_side_by_side(rows[0].cells)):
        yield from (_Line(Row(rows[0].number, [name]), {0: name}) for name in names)
        return
    table = [[non_pupils.ADDRESS.sub("", cell) for cell in row.cells] for row in rows]
    full = [cells for cells in table if sum(map(bool, cells)) > 1]
    filled = {
        at: column
        for at in range(max(map(len, full), default=0))
        if (column := [cells[at] for cells in full if cells[at:] and cells[at]])
    }
    roles = [at for at, column in filled.items() if len(column) > 1 and all(map(non_pupils.is_role, column))]
    wordy = [at for at, column in filled.items() if at not in roles and 2 * sum(map(_is_wordy, column)) > len(column)]
    whole_names = bool(wordy) and all(" " in cell for cell in filled[wordy[0]])
    for at in wordy[1 if whole_names else 2 :]:  # after the name, a column that is the sex, or the same for all
        if all(map(non_pupils.is_sex, filled[at])) or len(set(filled[at])) == 1 < len(filled[at]):
            wordy.remove(at)
    for row, cells in zip(rows, table, strict=True):
        parts = {at: cell for at, cell in enumerate(cells) if cell}
        if len(parts) > 1 and count_headings(cells) == len(parts) and row is rows[0]:
            yield _Line(row, {}, why_not=_("headings"))
            continue
        if wordy and (len(parts) > 1 or min(parts, default=0) > wordy[-1]):
            parts = {at: cell for at, cell in parts.items() if at in wordy}
        parts = {at: cell for at, cell in parts.items() if _is_wordy(cell)} or parts
        yield _Line(row, parts, role=" ".join(map(row.at, roles)))


def _sifted(lines: list[_Line]) -> list[_Line]:
    """The same lines, with a reason on each that is no pupil's."""
    titled = 2 * sum(non_pupils.is_adult(line.name) for line in lines) >= len(lines)
    sifted: list[_Line] = []
    seen: dict[tuple[str, str], int] = {}
    started = among_staff = among_totals = False
    for line in lines:
        plain, why = folded(line.name), line.why_not
        lone = sum(map(_is_wordy, line.parts.values())) < 2
        if why or _BLANK.fullmatch(line.name):
            why = why or _("no name")
        elif (lone and non_pupils.is_caption(line.written, not started)) or (among_totals and plain in ("min", "max")):
            why = _("a title or a total")
            among_staff = started and plain.endswith("s") and non_pupils.is_staff(plain)
            among_totals = started and bool(re.search("average|mean|median|moyenne", plain) or among_totals)
        elif among_staff or non_pupils.is_staff(line.role) or non_pupils.is_other(line.name, titled):
            why = _("not a pupil")
        elif line.identity and seen.setdefault((plain, line.identity), line.row.number) != line.row.number:
            why = _("already in row {row}", row=seen[plain, line.identity])
        else:
            started, among_totals = True, False
        sifted.append(replace(line, why_not=why))
    if not started and len(lines) > 1 and all(re.search(r"\d|\b\w$", line.name) for line in lines):
        return lines  # sheets for "Group 1", "Group 2" and so on
    return sifted


def _problem(line: _Line) -> str:
    name = line.name
    if sum(not non_pupils.is_suffix(part) for part in line.parts.values()) > 2:
        return _("which of these is the name? Put one pupil on each row, or head a column “name”.")
    if len(name) > LONGEST_NAME:
        return _("{name} is too long. A name may have {n} characters.", name=quoted(name), n=LONGEST_NAME)
    if re.search(r"\ufffd|\?", name):
        message = _(
            "{name} lost some letters when the file was saved. Save it as .xlsx or “CSV UTF-8”, or paste the names."
        )
        return message.format(name=quoted(name))
    return ""
