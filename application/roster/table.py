"""Lists in columns."""

from itertools import pairwise

from application.roster.columns import Columns, guessed, headed
from application.roster.headings import NAMING, kind_of, weight
from application.roster.lines import person_on_line, read_lines, without_mark
from application.roster.model import Listed, Reading, Row, at
from application.roster.person import person
from application.roster.shapes import (
    CODE,
    PHONE,
    has_han,
    is_example,
    is_notice,
    is_personal,
    is_total,
)
from domain.errors import Malformed

HEADER_WITHIN = 50


def header_of(rows: list[Row]) -> Row | None:
    """The first of the rows that look most like one. Notes above it may hold a heading's words."""
    best = max(rows[:HEADER_WITHIN], key=weight, default=None)
    if best is None or not weight(best):
        return None
    if weight(best) == 1:  # No column says that it holds the names, so only a top row will do.
        top = next(row for row in rows if row.filled > 1)
        return best if best is top and not any(map(is_personal, best.cells)) else None
    return next(row for row in rows if row is best or _is_section_header(row))


def read_table(rows: list[Row]) -> Reading:
    header, reading = header_of(rows), Reading()
    if header is None:
        full = [row for row in rows if row.filled > 1]
        if 2 * len(full) <= len(rows) - 3 or len(full) < 2:
            return read_lines(rows)
        _read_rows(rows, guessed(full), None, reading)
        return reading
    start = rows.index(header)
    reading.leave_out(*rows[:start])
    if header.filled == 1 and any(row.filled > 1 for row in rows[start:]):
        # A lone word above several columns is a title.
        below = read_table(rows[start + 1 :])
        return Reading(below.people, reading.left_out + below.left_out)
    later = [n for n in range(start + 1, len(rows)) if _repeats(rows[n], header)]
    for top, end in pairwise([start, *later, len(rows)]):
        for columns in headed(rows[top], rows[top + 1 : end]):
            _read_rows(rows[top + 1 : end], columns, rows[top], reading)
    reading.left_out = list(dict.fromkeys(reading.left_out))
    return reading


def _is_section_header(row: Row) -> bool:
    kinds = [kind_of(cell) for cell in row.cells if cell]
    return "name" in kinds and len(kinds) > 1 and all(kinds)


def _repeats(row: Row, header: Row) -> bool:
    return row.cells == header.cells or (not row.text[-1].isdigit() and _is_section_header(row))


def _read_rows(rows: list[Row], columns: Columns, header: Row | None, reading: Reading) -> None:
    for row in rows:
        cells = [cell for column in columns.span if (cell := row.cell(column))]
        if not cells or (len(cells) == 1 and cells[0].isdigit() and not PHONE.match(cells[0])):
            continue  # A line of the form that nobody filled in.
        on_top = header is None and not reading.people and len(cells) == 1
        if _names_nobody(row, columns, cells) or (on_top and not is_personal(cells[0])):
            reading.leave_out(row)
        else:
            reading.people.append(_person(row, columns, header))


def _names_nobody(row: Row, columns: Columns, cells: list[str]) -> bool:
    name, phone = row.cell(columns.name), row.cell(columns.phone)
    has_phone = PHONE.search(phone) is not None
    if is_example(cells[0]) or is_example(name) or columns.name in row.merged:
        return True
    if (is_total(cells[0]) or is_total(name)) and not has_phone and not is_personal(name):
        return True
    if not name and not row.cell(columns.given):
        remark = len(cells) == 1 and not has_phone and not is_personal(cells[0])
        second_header = all(map(kind_of, cells))
        return remark or second_header or (is_notice(cells[0]) and not CODE.fullmatch(cells[0]))
    banner = columns.phone in row.merged and columns.name + 1 in row.merged
    if banner or kind_of(name) in NAMING:
        return True
    words = PHONE.sub("", without_mark(name)).strip()
    details = has_phone or CODE.fullmatch(row.cell(columns.number) or cells[0])
    return not details and is_notice(words) and not is_personal(words.split("（")[0].split("(")[0])


def _person(row: Row, columns: Columns, header: Row | None) -> Listed:
    name, phone = without_mark(row.cell(columns.name)), row.cell(columns.phone)
    if given := row.cell(columns.given):
        name = name + given if has_han(name + given) else f"{given} {name}"
    if header and len(row.cells) > len(header.cells) and phone and not PHONE.search(phone):
        raise Malformed("list_extra_cells", **at(row))
    if "\n" in name and len(name) > 4:
        raise Malformed("list_two_names", **at(row, name))
    if PHONE.search(name):
        one = person_on_line(row, name, row.cell(columns.number))
        return person(row, one.name, phone or one.phone, one.number, one.note)
    return person(row, name, phone, row.cell(columns.number))
