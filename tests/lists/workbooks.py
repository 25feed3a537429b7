"""Spreadsheets for the readers to read."""

import io

import openpyxl


def workbook(*rows, before=None, after=None):
    book = openpyxl.Workbook()
    for title, content in (("Notes", before), ("Deck", rows), ("Spare", after)):
        if content:
            sheet = book.create_sheet(title)
            for row in content:
                sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()
