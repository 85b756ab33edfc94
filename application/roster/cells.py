"""Rows of cells, freed of what editors and spreadsheets wrap around their text."""

import csv
import io
import re

from application.records.text import UNDECODABLE, pieces_of
from application.roster.model import LONGEST_CELL, MOST_CELLS, MOST_ROWS, Row, too_large
from domain.errors import Malformed

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_LONG_GAP = re.compile(r"(\s{4})\s+")  # Would make later patterns backtrack.
# The ways in which people keep Excel from dropping zeros, and the way in which scripts add one.
_WRAPPED = re.compile(r"""="(.*)"|'([+\d].*)|(\d+)\.0+""")
_NOT_TEXT = re.compile(r"\0|^\W*(?:%PDF-|\{\\rtf|<(?:\?xml|!doctype|html|table)\b)", re.I)


def text_of(data: bytes) -> str:
    text = "".join(pieces_of(io.BytesIO(data))).lstrip("\ufeff")
    if _NOT_TEXT.search(text[:1_000]):
        raise Malformed("list_unreadable")
    if UNDECODABLE in text:
        raise Malformed("list_bad_encoding", row=text.count("\n", 0, text.index(UNDECODABLE)) + 1)
    text = re.sub("[\u2028\u2029\x85]", "\n", text).rstrip()
    if text.count("\n") >= MOST_ROWS or sum(map(text.count, ",;\t，；")) > MOST_CELLS:
        raise too_large()
    return text


def lines_of(text: str) -> list[Row]:
    rows = (tidy_row("", number, [line]) for number, line in enumerate(text.split("\n"), 1))
    return [row for row in rows if row.cells]


def delimited(text: str, delimiter: str) -> tuple[list[Row], int | None]:
    """The rows, and the line of a quotation mark that is never closed, if there is one."""
    end = "\0"  # A line that only an open quotation can swallow.
    reader = csv.reader(io.StringIO(f"{text}\n{end}"), delimiter=delimiter, skipinitialspace=True)
    rows, line = list[Row](), 1
    try:
        for cells in reader:
            if cells and cells[-1].endswith(f"\n{end}"):
                return rows, line
            if (row := tidy_row("", line, cells)).cells:
                rows.append(row)
            line = reader.line_num + 1
    except csv.Error:
        return rows, line
    return rows, None


def tidy_row(sheet: str, line: int, cells: list[str], merged: frozenset[int] = frozenset()) -> Row:
    tidied = [cell and _tidy(cell) for cell in cells]
    while tidied and not tidied[-1]:
        tidied.pop()
    return Row(sheet, line, tidied, merged)


def _tidy(cell: str) -> str:
    cell = _LONG_GAP.sub(r"\1", _INVISIBLE.sub("", cell)).strip()
    if len(cell) > LONGEST_CELL:
        raise too_large()
    wrapped = _WRAPPED.fullmatch(cell)
    return "".join(filter(None, wrapped.groups())) if wrapped else cell
