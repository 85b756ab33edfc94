"""Judging a record, move by move."""

from typing import Any

from msgspec import Struct

from domain.actions import Action
from domain.errors import Refused
from domain.events import Event, Settled
from domain.hand import Hand, begin, decide, evolve
from domain.notation import excerpt
from domain.record import Record


class Verdict(Struct, frozen=True):
    """`hand` and `events` reach up to the first illegal action, if there is one."""

    hand: Hand
    events: list[Event]  # After the deal.
    refusal: Refused | None = None
    action: int | None = None  # The refused one, counted from 1.

    @property
    def status(self) -> str:
        if self.refusal:
            return "illegal"
        return "finished" if self.hand.settlement else "unfinished"

    def summary(self) -> dict[str, Any]:
        if self.refusal:
            return {"status": "illegal", "action": self.action, "code": self.refusal.code}
        if self.hand.settlement:
            return summary_of(self.hand.settlement)
        return {"status": "unfinished", "turn": self.hand.turn}


def judge(record: Record) -> Verdict:
    hand = begin(record.deal)
    events: list[Event] = []
    for number, action in enumerate(record.actions, 1):
        try:
            decided = decide(hand, action)
        except Refused as refusal:
            return Verdict(hand, events, refused_at(number, action, refusal), number)
        for event in decided:
            hand = evolve(hand, event)
        events += decided
    return Verdict(hand, events)


def refused_at(number: int, action: Action, refusal: Refused) -> Refused:
    """The refusal, naming which action of a record met it."""
    return Refused(refusal.code, **refusal.parameters, action=number, written=excerpt(str(action)))


def summary_of(settled: Settled) -> dict[str, Any]:
    summary = {"status": "finished", "outcome": settled.outcome, "scores": list(settled.scores)}
    return summary | settled.facts
