"""Tables as Excel workbooks and CSV, in which text stays text."""

import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

import xlsxwriter  # type: ignore[import-untyped]
from rich.cells import cell_len

Cell = str | int | float | None

# What Excel would run as a formula, or turn into a number, a date or a truth value.
_NOT_LEFT_ALONE = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]|[\d\s.,:/%eE+-]+$|(?i:true|false)$")
_WIDEST_COLUMN = 40


class Sheet(NamedTuple):
    name: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def as_csv(sheet: Sheet) -> bytes:
    """Chinese Excel takes a CSV for GBK unless it begins with UTF-8's mark."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in (sheet.headings, *sheet.rows))
    return text.getvalue().encode("utf-8-sig")


def as_workbook(title: str, sheets: Sequence[Sheet]) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"title": title})
        bold = book.add_format({"bold": True, "bottom": 1})
        for sheet in sheets:
            page, table = book.add_worksheet(sheet.name), (sheet.headings, *sheet.rows)
            for y, row in enumerate(table):
                for x, cell in enumerate(row):
                    if isinstance(cell, str):
                        page.write_string(y, x, cell, None if y else bold)
                    elif cell is not None:
                        page.write_number(y, x, cell)
            for x, column in enumerate(zip(*table[:200], strict=True)):
                width = max(cell_len(str(cell or "")) for cell in column)
                page.set_column(x, x, min(width + 4, _WIDEST_COLUMN))
            page.freeze_panes(1, 0)
            page.autofilter(0, 0, len(sheet.rows), len(sheet.headings) - 1)
    return file.getvalue()


def _guarded(cell: Cell) -> Cell:
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    return f"'{cell}" if isinstance(cell, str) and _NOT_LEFT_ALONE.match(cell) else cell
