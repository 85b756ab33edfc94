"""The records of a file, one at a time. A bad one does not hide those after it."""

from collections.abc import Iterator
from typing import BinaryIO

from msgspec import Struct

from application.records.framing import values_in
from application.records.text import pieces_of
from domain.errors import Malformed
from domain.record import Record, parse_record


class Place(Struct, frozen=True):
    """Which record of its file, and the line that it starts on. Both count from 1."""

    number: int
    line: int


Read = tuple[Place, Record | Malformed]


def read_file(file: BinaryIO) -> Iterator[Read]:
    return _records(pieces_of(file))


def read_text(text: str) -> Iterator[Read]:
    return _records(iter([text]))


def _records(pieces: Iterator[str]) -> Iterator[Read]:
    for number, (line, value) in enumerate(values_in(pieces), 1):
        yield Place(number, line), value if isinstance(value, Malformed) else _parsed(value)


def _parsed(value: object) -> Record | Malformed:
    try:
        return parse_record(value)
    except Malformed as problem:
        return problem
