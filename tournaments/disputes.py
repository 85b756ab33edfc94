"""Objecting to a hand's score, and ruling on it. A ruling only ever adds to the record."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.errors import Malformed, Refused
from domain.events import Dealt, HouseRules, Scores, Settled
from domain.hand import ABANDONED
from domain.inquiry import unfined
from domain.ledger import HandStatus, by_player, credits_between
from domain.reporting import score_report
from domain.reports import Report
from domain.seats import SEATS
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
MOST_COMMENTS = 30  # For one author and one case, so that nobody can crowd out the others.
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
    # Only for a hand played with real cards: its facts as they stand, and its house rules.
    report: Report | None = None
    rules: HouseRules = {}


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
    scores: tuple[Score, Score, Score, Score] | None = None  # To correct; before fines.
    seat: Annotated[int, Meta(ge=0, le=3)] | None = None  # Whose fine or penalty.
    points: Annotated[int, Meta(ge=0, le=LARGEST_SCORE)] = 0  # The penalty.
    reverses: int | None = None
    report: Report | None = None  # To correct, in place of `scores`.


def scored_alone(hand: str, deal: Dealt, settled: Settled) -> Scored:
    """A hand outside any tournament."""
    scores = None if settled.outcome == ABANDONED else settled.scores
    return Scored(hand, deal.game, deal.rated, deal.players, scores, settled.fines)


def remark(author: str, text: str, field: str, now: int) -> Remark:
    return Remark(author, clean_text(text, field, LONGEST_REMARK), now)


def in_force_on(scored: Scored, docket: Docket, kind: RulingKind) -> list[Ruling]:
    return [one for one in docket.in_force() if (one.hand, one.kind) == (scored.hand, kind)]


def before_fines(scored: Scored, docket: Docket) -> Scores | None:
    """What the cards scored, or the latest correction says they did; None if the hand is void."""
    if scored.scores is None or in_force_on(scored, docket, "void"):
        return None
    if corrections := in_force_on(scored, docket, "correct"):
        return corrections[-1].scores
    return unfined(scored.scores, scored.fines)


def fines_owed(scored: Scored, docket: Docket) -> Scores:
    waived = {ruling.seat for ruling in in_force_on(scored, docket, "waive_fine")}
    corrected = docket.new_facts(scored.hand)
    fines = corrected.settled.fines if corrected and corrected.settled else scored.fines
    return tuple(0 if seat in waived else fine for seat, fine in enumerate(fines))


def penalties(scored: Scored, docket: Docket) -> Scores:
    imposed = in_force_on(scored, docket, "penalty")
    return tuple(sum(one.points for one in imposed if one.seat == seat) for seat in SEATS)


def counted(scored: Scored, docket: Docket) -> Scores | None:
    """The hand's scores under the rulings in force; None if it is void.

    Corrections, fines and penalties are kept apart, so that reversing one never disturbs another.
    """
    scores = before_fines(scored, docket)
    if scores is None:
        return None
    parts = zip(scores, fines_owed(scored, docket), penalties(scored, docket), strict=True)
    return tuple(score - fine - penalty for score, fine, penalty in parts)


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
    if sum(one.author == author for one in case.comments) >= MOST_COMMENTS:
        raise Refused("too_many_comments", most=MOST_COMMENTS)
    return Commented(number, said)


def rule(docket: Docket, scored: Scored, director: str, decision: Decision, now: int) -> Ruled:
    ruling = new_ruling(docket, scored.hand, director, director in scored.players, decision, now)
    if ruling.kind == "dismiss":
        if ruling.case not in [case.number for case in docket.open_cases()]:
            raise Refused("no_open_case")
    elif ruling.kind != "reverse":
        ruling = _with_terms(ruling, decision, docket, scored)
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


def _with_terms(ruling: Ruling, decision: Decision, docket: Docket, scored: Scored) -> Ruling:
    if (standing := before_fines(scored, docket)) is None:
        raise Refused("hand_is_void")
    if ruling.kind == "void":
        return ruling
    if ruling.kind == "correct" and decision.report:
        if scored.report is None:
            raise Refused("not_entered_by_facts")
        report, settled = score_report(scored.game, scored.rules, decision.report)
        scores = unfined(settled.scores, settled.fines)
        if (report, scores) == (scored.report, standing):
            raise Refused("facts_unchanged")
        return replace(ruling, scores=scores, report=report, settled=settled)
    if ruling.kind == "correct":
        if decision.scores is None:
            raise Malformed("scores_missing")
        if total := sum(decision.scores):
            raise Malformed("scores_do_not_balance", total=total)
        if decision.scores == standing:
            raise Refused("scores_unchanged")
        return replace(ruling, scores=decision.scores)
    if decision.seat is None:
        raise Malformed("seat_missing")
    if ruling.kind == "penalty":
        if decision.points < 1:
            raise Malformed("points_missing")
        return replace(ruling, seat=decision.seat, points=decision.points)
    if not fines_owed(scored, docket)[decision.seat]:
        raise Refused("no_fine_to_waive")
    return replace(ruling, seat=decision.seat)
