"""Reads a registration list, in whichever form the director has it."""

from application.roster.apart import sheets_read_apart
from application.roster.cells import delimited, lines_of, text_of
from application.roster.headings import weight
from application.roster.lines import is_marked, read_lines
from application.roster.model import (
    LARGEST_FILE,
    MOST_LISTED,
    XLS,
    XLSX,
    LeftOut,
    Reading,
    Row,
    too_large,
)
from application.roster.table import header_of, read_table
from domain.errors import Malformed

DELIMITERS = "\t,;，；|"


def read_roster(data: bytes) -> Reading:
    """Every row is read as a person, reported as left out, or named in a `Malformed`."""
    if len(data) > LARGEST_FILE:
        raise too_large()
    is_workbook = data.startswith((XLSX, XLS))
    reading = _read_sheets(sheets_read_apart(data)) if is_workbook else _read_text(text_of(data))
    if not reading.people:
        raise Malformed("list_empty")
    if len(reading.people) > MOST_LISTED:
        raise too_large()
    return reading


def _read_text(text: str) -> Reading:
    lines = lines_of(text)
    if any(line.text.lstrip("#＃ ") in ("接龙", "接龍") or "#接龙" in line.text for line in lines):
        return read_lines(lines)
    splits = [delimited(text, mark) for mark in DELIMITERS if mark in text or mark == ","]
    rows, open_quote = max(splits, key=lambda split: _fit(split[0]))
    has_header, in_columns = _fit(rows)[0] > 0, _fit(rows)[1] > 0
    if not has_header and 2 * sum(is_marked(line.text) for line in lines) > len(lines):
        return read_lines(lines)
    if open_quote:
        raise Malformed("list_open_quote", row=open_quote)
    if has_header or in_columns or all(row.filled == 1 for row in rows):
        return _read_rows(rows)
    return read_lines(lines)


def _fit(rows: list[Row]) -> tuple[int, int]:
    """The right delimiter shows a header, or failing that splits most of the rows."""
    header, split = header_of(rows), sum(row.filled > 1 for row in rows)
    headed = weight(header) if header and header.filled > 1 else 0
    return headed, split if split > 1 and 2 * split >= len(rows) else 0


def _read_rows(rows: list[Row]) -> Reading:
    header = header_of(rows)
    # A chat's list may have been pasted into one column, under a heading.
    marked = sum(row.filled == 1 and is_marked(row.text) for row in rows)
    if header and header.filled == 1 and 2 * marked > len(rows):
        return read_lines(rows)
    return read_table(rows)


def _read_sheets(sheets: list[list[Row]]) -> Reading:
    """Every sheet with a header is read, unless it only repeats people from the sheets before."""
    lists = [rows for rows in sheets if header_of(rows)] or sheets
    if len(lists) > 1 and not header_of(lists[0]):
        raise Malformed("list_which_sheet", sheets=", ".join(rows[0].sheet for rows in lists[:10]))
    whole = Reading()
    for rows in sheets:
        reading = _read_rows(rows) if rows in lists else Reading()
        known = {(one.name, phone) for one in whole.people for phone in (one.phone, "")}
        if all((one.name, one.phone) in known for one in reading.people):
            whole.left_out.append(LeftOut(rows[0].sheet, 0, ""))
        else:
            whole.people += reading.people
            whole.left_out += reading.left_out
    return whole
