"""Splitting a text into JSON values without holding it whole: JSON Lines, an array or an object."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import chain, pairwise

from application.records.text import UNDECODABLE
from domain.errors import Malformed
from domain.notation import excerpt

LONGEST_RECORD = 1_000_000  # Characters. A long hand, pretty-printed, has about 10,000.
DEEPEST_NESTING = 100

# The line that a value starts on, and the value or why it cannot be read.
Framed = tuple[int, object | Malformed]

_BLANKS = " \t\r\n\ufeff\xa0\u3000"  # Joining files leaves byte-order marks between records.
_BLANK_RUN = re.compile(f"[{_BLANKS}]*")
_LINES_TO_TELL_BY = 2_000
_decode_at: Callable[[str, int], tuple[object, int]] = json.JSONDecoder().raw_decode


def values_in(pieces: Iterator[str]) -> Iterator[Framed]:
    head = next(pieces, "")
    split = _lines if _is_json_lines(head) else _document
    return split(chain([head], pieces))


def _is_json_lines(head: str) -> bool:
    """Any line may be broken, the first too, so this weighs them all."""
    lines = [bare for line in head.split("\n", _LINES_TO_TELL_BY) if (bare := line.strip(_BLANKS))]
    if not lines:
        return False
    # Inside an array or an object, a whole value is followed by a comma or a closing bracket.
    alone = [line for line, after in pairwise([*lines, "\n"]) if after[0] not in ",]}"]
    unjoined = [line for line in alone if line[0] == "{" and line[-1] == "}"]
    joined = sum(line[0] == "{" and line.endswith("},") for line in lines)
    if len(unjoined) >= joined and any(isinstance(_line(line, 1), dict) for line in unjoined):
        return True
    if lines[0][0] not in "{[":
        return "{" not in lines and "[" not in lines  # Else a note above pretty-printed JSON.
    return lines[0][0] == "{" and lines[0][-1] != ":" and all(n[0] == "{" for n in lines[1:2])


def _lines(pieces: Iterator[str]) -> Iterator[Framed]:
    number, unfinished = 0, ""
    for piece in chain(pieces, "\n"):
        *lines, unfinished = (unfinished + piece).split("\n")
        unfinished = unfinished[: LONGEST_RECORD + 1]  # Enough to know that it is too long.
        for line in lines:
            number += 1
            if len(line) > LONGEST_RECORD:
                yield number, Malformed("record_too_long", longest=LONGEST_RECORD)
            elif line.strip(_BLANKS):
                yield number, _line(line, number)


def _line(text: str, number: int) -> object | Malformed:
    cursor = _Cursor(iter([text]), number)
    try:
        cursor.peek()
        value = cursor.value()
        if cursor.peek():
            raise cursor.unexpected()
    except Malformed as problem:
        return problem
    return value


def _document(pieces: Iterator[str]) -> Iterator[Framed]:
    """Objects and arrays of them. After a syntax error nobody can say where a record starts."""
    cursor = _Cursor(pieces)
    try:
        while cursor.peek():
            if cursor.take("["):
                yield from _elements(cursor)
            else:
                yield cursor.line, cursor.value()
    except Malformed as problem:
        yield cursor.line, Malformed(problem.code, **problem.parameters, last=True)


def _elements(cursor: _Cursor) -> Iterator[Framed]:
    more = not cursor.take("]")
    while more:
        cursor.peek()
        yield cursor.line, cursor.value()
        more = cursor.take(",")
        if not more and not cursor.take("]"):
            raise cursor.unexpected()


class _Cursor:
    """A place in a text, with the longest record's worth of what follows it in memory."""

    def __init__(self, pieces: Iterator[str], line: int = 1) -> None:
        self._pieces = pieces
        self._text = ""
        self._at = 0
        self._line_start = 0  # Negative once the start of the line has been let go.
        self.line = line

    def peek(self) -> str:
        """Skips blanks and gives the next character; none at the end."""
        while True:
            self._read_ahead()
            blanks = _BLANK_RUN.match(self._text, self._at)
            if not blanks or not blanks[0]:
                return self._text[self._at : self._at + 1]
            self._move(blanks.end())

    def take(self, sign: str) -> bool:
        found = self.peek() == sign
        self._at += found
        return found

    def value(self) -> object | Malformed:
        """Raises `Malformed` if the value's end cannot be found, and otherwise moves past it."""
        start = self._at
        try:
            value, end = _decode_at(self._text, start)
        except json.JSONDecodeError as error:
            raise self._failure(error) from None
        except RecursionError:
            raise Malformed("nested_too_deep", deepest=DEEPEST_NESTING) from None
        except ValueError:
            raise Malformed("number_too_long") from None
        if end - start > LONGEST_RECORD:
            raise Malformed("record_too_long", longest=LONGEST_RECORD)
        self._move(end)
        text = self._text[start:end]
        if UNDECODABLE in text:
            return Malformed("bad_encoding")
        if text.count("[") + text.count("{") > DEEPEST_NESTING and _too_deep(value):
            return Malformed("nested_too_deep", deepest=DEEPEST_NESTING)
        return value

    def unexpected(self, at: int | None = None) -> Malformed:
        at = self._at if at is None else at
        found = self._text[at : at + 30].partition("\n")[0]
        if UNDECODABLE in found:
            return Malformed("bad_encoding")
        if not self._text[at:].strip(_BLANKS):
            return Malformed("json_cut_short")
        line, line_start = self._line_at(at)
        return Malformed("bad_json", line=line, column=at - line_start + 1, text=excerpt(found))

    def _failure(self, error: json.JSONDecodeError) -> Malformed:
        ran_out = error.msg.startswith("Unterminated string")
        if (len(self._text) if ran_out else error.pos) - self._at > LONGEST_RECORD:
            return Malformed("record_too_long", longest=LONGEST_RECORD)
        return Malformed("json_cut_short") if ran_out else self.unexpected(error.pos)

    def _line_at(self, at: int) -> tuple[int, int]:
        if breaks := self._text.count("\n", self._at, at):
            return self.line + breaks, self._text.rfind("\n", self._at, at) + 1
        return self.line, self._line_start

    def _move(self, to: int) -> None:
        self.line, self._line_start = self._line_at(to)
        self._at = to

    def _read_ahead(self) -> None:
        while len(self._text) - self._at <= LONGEST_RECORD:
            piece = next(self._pieces, None)
            if piece is None:
                return
            self._text = self._text[self._at :] + piece
            self._line_start -= self._at
            self._at = 0


def _too_deep(value: object) -> bool:
    level = [value]
    for _ in range(DEEPEST_NESTING):
        lists = (
            v.values() if isinstance(v, dict) else v for v in level if isinstance(v, dict | list)
        )
        level = list(chain.from_iterable(lists))
    return any(isinstance(inner, dict | list) for inner in level)
