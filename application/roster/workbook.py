"""The rows of an Excel workbook, with each cell as Excel shows it.

A damaged one can raise anything, or end the process, so this runs only through `apart`.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from io import BytesIO
from pathlib import PurePosixPath
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from application.roster.cells import tidy_row
from application.roster.model import (
    LARGEST_UNPACKED,
    MOST_CELLS,
    MOST_ROWS,
    MOST_SHEETS,
    XLSX,
    Row,
    too_large,
)

_FILLED_CELL = re.compile(rb"<(?:\w+:)?c\s([^<>]*[^/<>])>")
_ADDRESS = re.compile(rb"""\br=["']([A-Z]{1,3})(\d{1,9})""")
_STYLE = re.compile(rb"""\bs=["'](\d{1,9})""")

Widths = dict[tuple[int, int], int]


def sheets_of(data: bytes) -> list[list[Row]]:
    """The visible sheets that hold anything. Rows name their sheet only if there are several."""
    widths = _inspect(ZipFile(BytesIO(data))) if data.startswith(XLSX) else {}
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    if len(book.sheet_names) > MOST_SHEETS:
        raise too_large()
    sheets, cells, height = [], 0, 0
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
            if sheet.end:
                cells += (sheet.end[0] + 1) * (sheet.end[1] + 1)
                height += sheet.height
                if cells > MOST_CELLS or height > MOST_ROWS:
                    raise too_large()
                sheets.append(sheet)
    read = [_rows(s, s.name if sheets[1:] else "", widths.get(s.name, {})) for s in sheets]
    return [rows for rows in read if rows]


def _rows(sheet: CalamineSheet, name: str, widths: Widths) -> list[Row]:
    grid: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    merged: defaultdict[int, set[int]] = defaultdict(set)
    room = MOST_CELLS
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        for y in range(top, min(bottom + 1, len(grid))):
            columns = range(left + (y == top), min(right + 1, len(grid[y])))
            merged[y].update(columns)
            if (room := room - len(columns) - 1) < 0:
                raise too_large()
    rows = (
        tidy_row(
            name,
            y + 1,
            [_shown(value, widths.get((y, x), 0)) for x, value in enumerate(values)],
            frozenset(merged.get(y, ())),
        )
        for y, values in enumerate(grid)
    )
    return [row for row in rows if row.cells]


def _shown(value: object, width: int) -> str:
    if isinstance(value, CellError):
        return value.value
    # Excel keeps 15 digits, so a longer number stays in the form that shows its loss.
    if isinstance(value, float) and abs(value) >= 1e15:
        return f"{value:E}"
    if type(value) is int or (isinstance(value, float) and value.is_integer()):
        return str(int(value)).zfill(width)
    return str(value)


def _inspect(archive: ZipFile) -> dict[str, Widths]:
    """Refuses what would fill the memory, and finds the cells whose format shows 7 as 007."""
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise too_large()
    # Reading checks each part against the size that it declares, which calamine does not.
    parts = {}
    for part in archive.infolist():
        with archive.open(part) as opened:
            parts[PurePosixPath(part.filename).name] = opened.read(part.file_size + 1)
    files = {
        link.get("Id"): link.get("Target", "") for link in fromstring(parts["workbook.xml.rels"])
    }
    padding = _padding(parts["styles.xml"]) if "styles.xml" in parts else {}
    widths = {}
    sheets = fromstring(parts["workbook.xml"]).findall(".//{*}sheet")
    if len(sheets) > MOST_SHEETS:
        raise too_large()
    for sheet in sheets:
        for key, link in sheet.items():
            if key.endswith("}id"):
                xml = parts[PurePosixPath(files[link]).name]
                widths[sheet.get("name", "")] = _padded_cells(xml, padding)
    return widths


def _padding(styles: bytes) -> dict[int, int]:
    """For each style whose number format is all zeros, how many."""
    root = fromstring(styles)
    codes = {f.get("numFmtId"): f.get("formatCode", "") for f in root.iterfind(".//{*}numFmt")}
    used = (codes.get(xf.get("numFmtId"), "") for xf in root.iterfind("{*}cellXfs/{*}xf"))
    return {style: len(code) for style, code in enumerate(used) if re.fullmatch("0{2,20}", code)}


def _padded_cells(xml: bytes, padding: dict[int, int]) -> Widths:
    widths, height, width = {}, 0, 0
    for count, cell in enumerate(_FILLED_CELL.finditer(xml)):
        if address := _ADDRESS.search(cell[1]):
            y, x = int(address[2]), 0
            for letter in address[1]:
                x = x * 26 + letter - ord("A") + 1
            height, width = max(height, y), max(width, x)
            if padding and (style := _STYLE.search(cell[1])) and int(style[1]) in padding:
                widths[y - 1, x - 1] = padding[int(style[1])]
        # Calamine makes room for the whole rectangle, however empty.
        if max(count, height * width) > MOST_CELLS or height > MOST_ROWS:
            raise too_large()
    return widths
