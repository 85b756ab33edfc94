"""Which column holds what: by the header, or without one by what the columns hold."""

from collections.abc import Callable
from typing import NamedTuple

from application.roster.headings import NAMING, Kind, kind_of
from application.roster.lines import without_mark
from application.roster.model import Row, at
from application.roster.shapes import CODE, GENDER, PHONE, is_personal
from domain.errors import Malformed

SAMPLE = 200


class Columns(NamedTuple):
    """With `given`, the `name` column holds family names."""

    name: int
    given: int | None
    phone: int | None
    number: int | None
    span: range


def headed(header: Row, rows: list[Row]) -> list[Columns]:
    """Several if the sheet sets lists side by side, each under the same headings."""
    kinds = [kind_of(cell) for cell in header.cells]
    naming = next((kind for kind in NAMING if kind in kinds), None)
    if "family" in kinds and ("given" in kinds or "name" in kinds):
        naming = (
            "family" if "given" in kinds or header.cell(kinds.index("name")) == "名字" else naming
        )
        kinds = ["given" if kind == "name" and naming == "family" else kind for kind in kinds]
    names = [column for column, kind in enumerate(kinds) if kind and kind == naming]
    if len({"".join(header.cells[column].split()) for column in names}) > 1:
        raise Malformed("list_name_columns", **at(header))
    if not names:
        unknown = [column for column, kind in enumerate(kinds) if kind in (None, "given")]
        names = [_name_column(unknown, rows, header)]
    lead = names[0] - next(column for column, cell in enumerate(header.cells) if cell)
    starts = [0, *(name - lead for name in names[1:])]
    ends = [*starts[1:], max(len(row.cells) for row in [header, *rows])]
    return [
        _block(name, range(start, end), kinds, rows)
        for name, start, end in zip(names, starts, ends, strict=True)
    ]


def guessed(rows: list[Row]) -> Columns:
    span = range(max(len(row.cells) for row in rows))
    name = _name_column(list(span), rows, rows[0])
    phone = next((c for c in span if _mostly(rows, c, _is_phone)), None)
    coded = [c for c in span if c != name and _mostly(rows, c, CODE.fullmatch)]
    # Plain small numbers could as well be ages or scores.
    own = (c for c in coded if _mostly(rows, c, lambda v: len(v) > 2) and not _counts(rows, c))
    return Columns(name, None, phone, next(own, None), span)


def _block(name: int, span: range, kinds: list[Kind | None], rows: list[Row]) -> Columns:
    def of(kind: Kind) -> list[int]:
        return [column for column in span if column < len(kinds) and kinds[column] == kind]

    phones = sorted(of("phone"), key=lambda column: -sum(bool(row.cell(column)) for row in rows))
    numbers = of("number")
    if not phones:  # 号码 and "number" are said of phones too.
        phones = [c for c in numbers if _mostly(rows, c, lambda v: len(v) > 10 and _is_phone(v))]
    numbers = [column for column in numbers if column not in phones]
    numbers += [
        c for c in of("ordinal") if _mostly(rows, c, CODE.fullmatch) and not _counts(rows, c)
    ]
    given = of("given") if kinds[name] == "family" else []
    first, phone, number = (next(iter(found), None) for found in (given, phones, numbers))
    return Columns(name, first, phone, number, span)


def _name_column(columns: list[int], rows: list[Row], first: Row) -> int:
    worded = [column for column in columns if _mostly(rows, column, _is_words)]
    if len(worded) > 1:
        worded = [c for c in worded if _mostly(rows, c, lambda v: is_personal(without_mark(v)))]
    if len(worded) != 1:
        raise Malformed("list_name_columns", **at(first))
    return worded[0]


def _mostly(rows: list[Row], column: int, test: Callable[[str], object]) -> bool:
    values = [value for row in rows[:SAMPLE] if (value := row.cell(column))]
    return 2 * sum(bool(test(value)) for value in values) > len(values)


def _counts(rows: list[Row], column: int) -> bool:
    return any(row.cell(column) == "1" for row in rows)


def _is_phone(value: str) -> bool:
    """An identity card's number is longer."""
    return PHONE.fullmatch(value) is not None and sum(map(str.isdigit, value)) <= 15


def _is_words(value: str) -> bool:
    other = CODE.fullmatch(value) or GENDER.fullmatch(value) or "@" in value[1:]
    return not other and sum(map(str.isalpha, value)) > 1
