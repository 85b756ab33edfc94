"""The Python API. Users import these names from `sandayi`."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from application.records.reader import Read, read_file, read_text
from domain.actions import Action
from domain.errors import Malformed, Refused
from domain.events import Settled
from domain.games import GAMES
from domain.hand import Hand, begin, decide, evolve, legal_actions
from domain.notation import excerpt, parse_action
from domain.record import Record, parse_record
from domain.seats import SEATS
from domain.verdict import refused_at
from domain.view import View, Viewer, view_of
from web.i18n import Language
from web.wording.records import explain_at, explain_in_record, names_in
from web.wording.settlements import settlement_lines


class RecordError(ValueError):
    """`code` names the cause. `action` counts from 1, and is None if no action is at fault."""

    def __init__(self, message: str, code: str = "", action: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.action = action


class MalformedRecord(RecordError):
    """The record, or an action, cannot be read."""


class IllegalAction(RecordError):
    """An action can be read, but the rules do not allow it."""


class UnfinishedHand(RecordError):
    """The hand has no score yet."""


@dataclass(frozen=True)
class Position:
    """A hand after `number` actions, of which `action` was the last. It never changes."""

    _hand: Hand = field(repr=False)
    number: int = 0
    action: Action | None = None

    @property
    def turn(self) -> int | None:
        """The seat to act; None once the hand is over."""
        return self._hand.turn

    @property
    def settlement(self) -> Settled | None:
        return self._hand.settlement

    def view(self, viewer: Viewer) -> View:
        """What a seat, the `"public"`, or someone with all cards `"open"` sees."""
        if viewer not in (*SEATS, "public", "open"):
            raise ValueError(f"a viewer is 0, 1, 2, 3, 'public' or 'open', not {viewer!r}")
        return view_of(self._hand, viewer)

    def legal_actions(self) -> Sequence[Action]:
        """All that the seat in turn may do, other than escape."""
        return () if self.turn is None else legal_actions(self._hand, self.turn)

    def after(self, action: Action | str) -> Position:
        """The next position. Text is read as in a record: `"0 bid 50"`."""
        hand, number = self._hand, self.number + 1
        if isinstance(action, str):
            action = _read_action(action, hand.deal.game, number)
        try:
            events = decide(hand, action)
        except Refused as refusal:
            message = explain_in_record(refused_at(number, action, refusal), "en")
            raise IllegalAction(message, refusal.code, number) from None
        for event in events:
            hand = evolve(hand, event)
        return Position(hand, number, action)


def read(path: str | os.PathLike[str]) -> Iterator[Record]:
    """The records of a file, one at a time."""
    with Path(path).open("rb") as file:
        yield from _well_formed(read_file(file))


def parse(source: str | Mapping[str, Any]) -> Record:
    """One record, from its JSON text or from a dict."""
    if isinstance(source, str):
        records = parse_all(source)
        if len(records) != 1:
            raise _malformed(Malformed("not_one_record", count=len(records)))
        return records[0]
    try:
        return parse_record(source)
    except Malformed as problem:
        raise _malformed(problem) from None


def parse_all(text: str) -> list[Record]:
    """The records of a text in any form that a file may have."""
    return list(_well_formed(read_text(text)))


def steps(record: Record) -> Iterator[Position]:
    """The position after the deal, then after each action."""
    position = Position(begin(record.deal))
    yield position
    for action in record.actions:
        position = position.after(action)
        yield position


def score(record: Record) -> Settled:
    *_, last = steps(record)
    if last.settlement is None:
        problem = Refused("hand_unfinished", turn=last.turn or 0)
        raise UnfinishedHand(explain_in_record(problem, "en"), problem.code)
    return last.settlement


def explain(record: Record, language: Language = "en") -> list[str]:
    """The score's arithmetic, a sentence a line."""
    return settlement_lines(score(record), record.deal.game, names_in(record, language), language)


def _well_formed(found: Iterable[Read]) -> Iterator[Record]:
    for place, record in found:
        if isinstance(record, Malformed):
            raise _malformed(record, explain_at(record, place, "en"))
        yield record


def _read_action(text: str, game: str, number: int) -> Action:
    try:
        return parse_action(text, GAMES[game].kinds)
    except Malformed as problem:
        problem.parameters |= {"action": number, "written": excerpt(text)}
        raise _malformed(problem) from None


def _malformed(problem: Malformed, message: str = "") -> MalformedRecord:
    action = int(problem.parameters.get("action", 0)) or None
    return MalformedRecord(message or explain_in_record(problem, "en"), problem.code, action)
