"""Writing an xlsx file, in which text stays text."""

import io
import re
from collections.abc import Iterable, Mapping
from typing import Any


def to_xlsx(sheets: Mapping[str, Iterable[Iterable[object]]]) -> bytes:
    """Each sheet's rows, headings first."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font

    def cell(value: Any, heading: bool) -> Any:
        if not isinstance(value, str):
            return value
        made = WriteOnlyCell(sheet, re.sub("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "\ufffd", value))
        made.data_type = "s"  # or "=1+1" would be a formula
        if heading:
            made.font, made.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
        return made

    book, file = Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes, sheet.sheet_format.defaultColWidth = "B2", 20
        for place, row in enumerate(rows):
            sheet.append([cell(value, place == 0) for value in row])
    book.save(file)
    return file.getvalue()
