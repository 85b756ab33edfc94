"""What a registration list is read as, and how large it may be."""

from typing import NamedTuple

from msgspec import Struct

from domain.errors import Malformed
from domain.notation import excerpt

XLSX, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

MEGABYTE = 1 << 20
LARGEST_FILE = 5 * MEGABYTE
LARGEST_UNPACKED = 30 * MEGABYTE
MOST_SHEETS = 200
MOST_ROWS = 20_000
MOST_CELLS = 1_000_000
MOST_LISTED = 10_000
LONGEST_CELL = 10_000
LONGEST_PHONE = 60
LONGEST_NUMBER = 20


class Row(NamedTuple):
    """`line` counts from 1, as an editor or Excel shows it. `merged` are the columns whose cell
    only continues one above it or to its left."""

    sheet: str
    line: int
    cells: list[str]
    merged: frozenset[int] = frozenset()

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Listed(Struct, frozen=True, omit_defaults=True):
    """`note` is whatever else stood beside the name. It is shown once and never stored."""

    name: str
    phone: str = ""
    number: str = ""
    note: str = ""
    row: int = 0
    sheet: str = ""


class LeftOut(Struct, frozen=True):
    """A row that names no player. Row 0 stands for a whole sheet."""

    sheet: str
    row: int
    text: str


class Reading(Struct):
    people: list[Listed] = []
    left_out: list[LeftOut] = []

    def leave_out(self, *rows: Row) -> None:
        self.left_out += [LeftOut(row.sheet, row.line, row.text[:80]) for row in rows]


def place(sheet: str, row: int) -> str:
    return f"{row} ({sheet})" if sheet else str(row)


def at(row: Row, text: str | None = None) -> dict[str, str]:
    """The parameters with which a problem names its row."""
    return {"row": place(row.sheet, row.line), "text": excerpt(row.text if text is None else text)}


def too_large() -> Malformed:
    return Malformed(
        "list_too_large",
        megabytes=LARGEST_FILE // MEGABYTE,
        unpacked=LARGEST_UNPACKED // MEGABYTE,
        sheets=MOST_SHEETS,
        rows=MOST_ROWS,
        names=MOST_LISTED,
        characters=LONGEST_CELL,
    )
