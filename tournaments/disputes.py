"""Objecting to a hand's score, and ruling on it. A ruling only ever adds to the record."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.errors import Malformed, Refused
from domain.events import Scores
from domain.ledger import HandStatus, by_player, credits_between
from domain.text import clean_text
from tournaments.docket import (
    Case,
    CaseOpened,
    Commented,
    Docket,
    Remark,
    Ruled,
    Ruling,
    RulingKind,
)

LONGEST_REMARK = 2_000
MOST_COMMENTS = 200
MOST_CASES_EACH = 3  # For one player and one hand.
LARGEST_SCORE = 1_000_000_000

Score = Annotated[int, Meta(ge=-LARGEST_SCORE, le=LARGEST_SCORE)]


class Scored(Struct, frozen=True):
    """What a docket needs to know of an open hand. `scores` are as played; None if abandoned."""

    hand: str
    game: str
    rated: bool
    players: tuple[str, ...]
    scores: Scores | None
    fines: Scores


class Objection(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    move: Annotated[int, Meta(ge=1)] | None = None
    expected: Score | None = None


class Decision(Struct, frozen=True, forbid_unknown_fields=True):
    """A ruling as a director asks for it. `after` is how many rulings the docket then had."""

    kind: RulingKind
    reason: str
    after: int
    case: int | None = None
    scores: tuple[Score, Score, Score, Score] | None = None  # To correct.
    seat: Annotated[int, Meta(ge=0, le=3)] | None = None  # Whose fine or penalty.
    points: Annotated[int, Meta(ge=0, le=LARGEST_SCORE)] = 0  # The penalty.
    reverses: int | None = None


def remark(author: str, text: str, field: str, now: int) -> Remark:
    return Remark(author, clean_text(text, field, LONGEST_REMARK), now)


def counted(scored: Scored, docket: Docket) -> Scores | None:
    """The hand's scores under the rulings in force; None if it is void."""
    rulings = [ruling for ruling in docket.in_force() if ruling.hand == scored.hand]
    if scored.scores is None or any(ruling.kind == "void" for ruling in rulings):
        return None
    scores, fines = list(scored.scores), list(scored.fines)
    for ruling in rulings:
        if ruling.scores is not None:
            scores = list(ruling.scores)
        elif ruling.seat is not None and ruling.kind == "penalty":
            scores[ruling.seat] -= ruling.points
        elif ruling.seat is not None:
            scores[ruling.seat] += fines[ruling.seat]
            fines[ruling.seat] = 0
    return tuple(scores)


def open_case(
    docket: Docket, scored: Scored, player: str, objection: Objection, now: int
) -> CaseOpened:
    if player not in scored.players:
        raise Refused("not_in_hand")
    own = [c for c in docket.cases if (c.hand, c.objection.author) == (scored.hand, player)]
    if any(case in own for case in docket.open_cases()):
        raise Refused("case_already_open")
    if len(own) >= MOST_CASES_EACH:
        raise Refused("too_many_cases", most=MOST_CASES_EACH)
    said = remark(player, objection.text, "objection", now)
    number = len(docket.cases) + 1
    return CaseOpened(Case(number, scored.hand, said, objection.move, objection.expected))


def case_in(docket: Docket, number: int) -> Case:
    if not 1 <= number <= len(docket.cases):
        raise Refused("not_found")
    return docket.cases[number - 1]


def comment(docket: Docket, number: int, author: str, text: str, now: int) -> Commented:
    case, said = case_in(docket, number), remark(author, text, "comment", now)
    if case.comments and replace(case.comments[-1], at=now) == said:
        raise Refused("already_said")
    if len(case.comments) >= MOST_COMMENTS:
        raise Refused("too_many_comments", most=MOST_COMMENTS)
    return Commented(number, said)


def rule(docket: Docket, scored: Scored, director: str, decision: Decision, now: int) -> Ruled:
    ruling = new_ruling(docket, scored.hand, director, director in scored.players, decision, now)
    before = counted(scored, docket)
    if ruling.kind == "dismiss":
        if ruling.case not in [case.number for case in docket.open_cases()]:
            raise Refused("no_open_case")
    elif ruling.kind != "reverse":
        if before is None:
            raise Refused("hand_is_void")
        ruling = _with_terms(ruling, decision, docket, scored, before)
    return consequences(docket, scored, ruling)


def consequences(docket: Docket, scored: Scored, ruling: Ruling) -> Ruled:
    before = counted(scored, docket)
    after = counted(scored, replace(docket, rulings=(*docket.rulings, ruling)))
    players = scored.players
    credits = credits_between(scored.hand, by_player(players, before), by_player(players, after))
    status = HandStatus(scored.hand, players, after is None)
    return Ruled(scored.game, scored.rated, (status,), credits, ruling, after)


def new_ruling(
    docket: Docket, hand: str | None, director: str, interested: bool, decision: Decision, now: int
) -> Ruling:
    """What every ruling has, with or without a hand."""
    if decision.after != len(docket.rulings):
        raise Refused("ruled_meanwhile")
    if decision.case is not None and case_in(docket, decision.case).hand != hand:
        raise Refused("not_found")
    reason = remark(director, decision.reason, "reason", now)
    ruling = Ruling(len(docket.rulings) + 1, decision.kind, reason, interested, hand, decision.case)
    if decision.kind != "reverse":
        return ruling
    for target in docket.in_force():
        if (target.number, target.hand) == (decision.reverses, hand):
            return replace(ruling, reverses=target.number, case=target.case)
    raise Refused("ruling_not_in_force")


def _with_terms(
    ruling: Ruling, decision: Decision, docket: Docket, scored: Scored, before: Scores
) -> Ruling:
    if ruling.kind == "void":
        return ruling
    if ruling.kind == "correct":
        if decision.scores is None:
            raise Malformed("scores_missing")
        if decision.scores == before:
            raise Refused("nothing_changes")
        if sum(decision.scores) not in (0, sum(before)):
            raise Malformed("scores_do_not_balance", total=sum(decision.scores))
        return replace(ruling, scores=decision.scores)
    if decision.seat is None:
        raise Malformed("seat_missing")
    if ruling.kind == "penalty":
        if decision.points < 1:
            raise Malformed("points_missing")
        return replace(ruling, seat=decision.seat, points=decision.points)
    earlier = [other for other in docket.in_force() if other.hand == scored.hand]
    waived = any((other.kind, other.seat) == ("waive_fine", decision.seat) for other in earlier)
    # A correction that sums to zero has taken the fines out already.
    cleared = any(other.scores is not None and sum(other.scores) == 0 for other in earlier)
    if waived or cleared or not scored.fines[decision.seat]:
        raise Refused("no_fine_to_waive")
    return replace(ruling, seat=decision.seat)
