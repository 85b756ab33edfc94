"""Disputes and rulings as they stand. Each tournament has a docket, as has any other hand."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.events import Event, Scores, Settled
from domain.ledger import Crediting
from domain.reports import Report

RulingKind = Literal["dismiss", "correct", "void", "waive_fine", "penalty", "reverse"]


class Remark(Struct, frozen=True):
    author: str
    text: str
    at: int


class Case(Struct, frozen=True):
    """Cases and rulings are numbered from 1 within their docket."""

    number: int
    hand: str
    objection: Remark
    move: int | None  # The action objected to, counted from 1.
    expected: int | None  # The score that the objector says was theirs.
    comments: tuple[Remark, ...] = ()
    report: Report | None = None  # The objector's version of a hand played with real cards.


class Ruling(Struct, frozen=True, omit_defaults=True):
    """A correction's `scores` are before fines and penalties, and so add up to zero.

    A penalty with no hand comes off a player's tournament score in `round`.
    A hand played with real cards can be corrected by a new `report`, which gives `settled`.
    """

    number: int
    kind: RulingKind
    reason: Remark
    interested: bool  # Its author played in the hand, or, with no hand, in the tournament.
    hand: str | None = None
    case: int | None = None
    scores: Scores | None = None
    seat: int | None = None
    points: int = 0
    player: str | None = None
    round: int | None = None
    reverses: int | None = None
    report: Report | None = None
    settled: Settled | None = None


class CaseOpened(Event, frozen=True):
    topic = "dispute.opened.1"
    case: Case


class Commented(Event, frozen=True):
    topic = "dispute.commented.1"
    case: int
    comment: Remark


class Ruled(Crediting, frozen=True):
    """`counted` is what the hand scores from now on; None if it is void or there is no hand.

    For a hand played with real cards, `settled` is what its facts give from now on.
    """

    topic = "dispute.ruled.1"
    line_kind = "ruling"
    ruling: Ruling
    counted: Scores | None
    settled: Settled | None = None


DOCKET_EVENTS = (CaseOpened, Commented, Ruled)


class Docket(Struct, frozen=True):
    cases: tuple[Case, ...] = ()
    rulings: tuple[Ruling, ...] = ()

    def in_force(self) -> list[Ruling]:
        """Oldest first. Reversing a reversal brings the first ruling back."""
        reversed_numbers: set[int | None] = set()
        standing = []
        for ruling in reversed(self.rulings):
            if ruling.number not in reversed_numbers:
                reversed_numbers.add(ruling.reverses)
                standing.append(ruling)
        return standing[::-1]

    def new_facts(self, hand: str) -> Ruling | None:
        """The latest correction of the hand's facts that is in force."""
        return next((r for r in reversed(self.in_force()) if r.hand == hand and r.report), None)

    def decided(self) -> set[int]:
        """The numbers of the closed cases. Reversing a case's only ruling opens it again."""
        return {one.case for one in self.in_force() if one.case and one.kind != "reverse"}

    def open_cases(self) -> list[Case]:
        decided = self.decided()
        return [case for case in self.cases if case.number not in decided]


def own_docket(hand: str) -> str:
    """The stream of the disputes about a hand outside any tournament."""
    return "d" + hand[1:]


def evolve_docket(docket: Docket, event: Event) -> Docket:
    match event:
        case CaseOpened():
            return replace(docket, cases=(*docket.cases, event.case))
        case Commented():
            cases = list(docket.cases)
            case = cases[event.case - 1]
            cases[event.case - 1] = replace(case, comments=(*case.comments, event.comment))
            return replace(docket, cases=tuple(cases))
        case Ruled():
            return replace(docket, rulings=(*docket.rulings, event.ruling))
    raise ValueError(f"{event.topic} is not about a dispute")
