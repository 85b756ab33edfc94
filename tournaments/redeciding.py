"""The events that a tournament or a docket should hold, worked out from the first of them."""

from collections.abc import Sequence
from typing import Any

from domain.events import Event, Settled
from tournaments import disputes
from tournaments import events as e
from tournaments.commands import paper
from tournaments.commands.base import Command
from tournaments.commands.disputes import Comment, RuleOnHand, RuleOnPlayer, scored_in
from tournaments.commands.play import CorrectSeats, RecordResult, StartHand, time_called
from tournaments.commands.records import AttachRecord
from tournaments.commands.restores import RenewSecret
from tournaments.commands.rounds import CloseRound, DrawRound, PublishRound, SwapInDraft
from tournaments.disputes import Decision, Objection, Scored
from tournaments.docket import Case, CaseOpened, Commented, Docket, Ruled, Ruling
from tournaments.paper import HandClaimed, HandEntered, RecordAttached, TablesStopped
from tournaments.state import Tournament

# How a hand ended: its settlement and its last hash.
Ending = tuple[Settled, str]


def decide_again(t: Tournament, event: Event, endings: dict[str, Ending]) -> Sequence[Event]:
    """Entries, departures and the timetable are people's choices, so they stand as they are."""
    round = len(t.rounds)
    match event:
        case e.HandStarted():
            return StartHand(round, event.table, event.hand).decide(t, 0)
        case e.ResultRecorded():
            ending = endings.pop(event.hand)
            return RecordResult(round, event.table, event.hand, *ending).decide(t, event.at)
        case HandClaimed():
            seen, claim = len(t.rounds[-1].table(event.table).results), event.claim
            claiming = paper.ClaimHand(round, event.table, claim.author, seen, claim.report)
            return claiming.decide(t, 0)
        case HandEntered():
            return _entry_of(t, event).decide(t, event.at)
        case TablesStopped():
            return paper.tables_stopped(t, event.tables)
        case RecordAttached():
            return AttachRecord(event.hand, event.author, True, event.record).decide(t, 0)
        case e.HandsOpened():
            raise ValueError("only a result or the end of time opens a hand")
        case e.TimeCalled():
            return time_called(t, t.rounds[-1], map(t.rounds[-1].table, event.tables))
        case e.Drafted():
            # The bots that the draw called in have entered already, and take the same seats.
            return DrawRound().decide(t, 0)
        case e.DraftSwapped():
            return SwapInDraft(t.revision, event.players).decide(t, 0)
        case e.RoundStarted():
            return PublishRound(t.revision).decide(t, event.at)
        case e.RoundClosed():
            return CloseRound(round).decide(t, event.at)
        case e.SecretRenewed():
            return RenewSecret(event.secret, event.backup_at).decide(t, event.at)
        case e.SeatsCorrected():
            corrected = t.rounds[-1].corrected
            return CorrectSeats(round, event.players, event.reason, corrected).decide(t, 0)
        case CaseOpened():
            return [_case_again(t.docket, scored_in(t, event.case.hand), event.case)]
        case Commented():
            said = event.comment
            return Comment(event.case, said.author, said.text).decide(t, said.at)
        case Ruled():
            ruling, reason = event.ruling, event.ruling.reason
            if ruling.hand is None:
                command = RuleOnPlayer(ruling.player or "", reason.author, _decision(ruling))
                return command.decide(t, reason.at)
            return RuleOnHand(ruling.hand, reason.author, _decision(ruling)).decide(t, reason.at)
    return [event]


def decide_docket_again(scored: Scored, docket: Docket, event: Event) -> Sequence[Event]:
    """For a hand outside any tournament."""
    match event:
        case CaseOpened():
            return [_case_again(docket, scored, event.case)]
        case Commented():
            said = event.comment
            return [disputes.comment(docket, event.case, said.author, said.text, said.at)]
        case Ruled():
            reason, decision = event.ruling.reason, _decision(event.ruling)
            return [disputes.rule(docket, scored, reason.author, decision, reason.at)]
    raise ValueError(f"{event.topic} is not about a dispute")


def _entry_of(t: Tournament, event: HandEntered) -> Command:
    table = t.rounds[-1].table(event.placing.table)
    place, seen = (len(t.rounds), table.number), len(table.results)
    claim = table.claim.number if table.claim else 0
    if event.witness:
        return paper.ConfirmHand(*place, event.witness, seen, claim)
    if dissent := event.dissent:
        said = dissent.remark
        return paper.DisputeHand(*place, said.author, seen, claim, dissent.report, said.text)
    return paper.EnterSlip(*place, event.author, seen, (event.report,))


def _case_again(docket: Docket, scored: Scored, case: Case) -> CaseOpened:
    said = case.objection
    objection = Objection(said.text, case.move, case.expected)
    return disputes.open_case(docket, scored, said.author, objection, said.at)


def _decision(ruling: Ruling) -> Decision:
    scores: Any = ruling.scores
    terms = (ruling.case, scores, ruling.seat, ruling.points, ruling.reverses, ruling.report)
    return Decision(ruling.kind, ruling.reason.text, ruling.number - 1, *terms)
