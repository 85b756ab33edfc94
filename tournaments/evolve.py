"""A tournament after one more event."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace

from domain.events import Event
from tournaments import events as e
from tournaments.docket import CaseOpened, Commented, Ruled, evolve_docket
from tournaments.evolve_round import change_result, change_round, evolve_round, swapped
from tournaments.paper import CardRecord, RecordAttached
from tournaments.plan import MINUTE
from tournaments.renewing import cut_by, cutting_ended, renewed
from tournaments.state import Draft, Entrant, Result, Tournament


def evolve(before: Tournament | None, event: Event) -> Tournament:
    if before is not None:
        return evolve_round(before, event) or _in_roster(before, event) or _in_life(before, event)
    if not isinstance(event, e.Announced):
        raise ValueError(f"a tournament cannot begin with {event.topic}")
    plan = event.plan
    return Tournament(event.id, plan, event.starts_at, event.secret, event.series, plan.automatic)


def after(tournament: Tournament, events: Iterable[Event]) -> Tournament:
    for event in events:
        tournament = evolve(tournament, event)
    return tournament


def fold(events: Iterable[Event]) -> Tournament:
    """From its announcement on."""
    announced, *rest = events
    return after(evolve(None, announced), rest)


def _in_life(t: Tournament, event: Event) -> Tournament:
    match event:
        case e.Replanned():
            t = replace(t, plan=event.plan, automatic=event.plan.automatic, edition=t.edition + 1)
            if event.starts_at == t.starts_at:
                return t
            entrants = {id: replace(one, checked_in=False) for id, one in t.entrants.items()}
            t = replace(t, starts_at=event.starts_at, entrants=entrants, held=False)
            return replace(t, status="registration") if t.status == "check_in" else t
        case e.RegistrationOpened():
            return replace(t, status="registration")
        case e.CheckInOpened():
            return replace(t, status="check_in")
        case e.StartHeld():
            return replace(t, held=True)
        case e.Started():
            return _started(cutting_ended(t), event)
        case e.AutomaticSet():
            return replace(t, automatic=event.automatic, edition=t.edition + 1)
        case e.Paused():
            return replace(t, paused_at=event.at)
        case e.Resumed():
            if (live := t.live_round) and live.ends_at is not None:
                t = change_round(t, ends_at=live.ends_at + event.lost)
            return replace(cutting_ended(t), paused_at=None, waits_until=t.waits_until + event.lost)
        case e.SecretRenewed():
            return renewed(t, event)
        case e.PlayEnded():
            protest_ends = event.at + t.plan.protest_minutes * MINUTE
            return replace(t, status="provisional", waits_until=protest_ends, draft=None)
        case e.Finalised():
            return replace(t, status="final")
        case e.Cancelled():
            return replace(t, status="cancelled", cancelled=event, draft=None, paused_at=None)
        case CaseOpened() | Commented():
            return replace(t, docket=evolve_docket(t.docket, event))
        case Ruled():
            return _ruled(t, event)
        case RecordAttached():
            return change_result(t, event.hand, lambda result: _attached(result, event.record))
    raise ValueError(f"{event.topic} is not a tournament's event")


def _in_roster(t: Tournament, event: Event) -> Tournament | None:
    match event:
        case e.Entered():
            return _amended(_entered(t, event))
        case e.Promoted():
            return _entrant(t, event.player, status="registered")
        case e.CheckedIn():
            return _entrant(t, event.player, checked_in=True)
        case e.Contributed():
            return _entrant(cut_by(t, event.player), event.player, words=event.words)
        case e.Left():
            return _amended(_left(t, event))
        case e.Pinned():
            return _entrant(t, event.player, pinned=event.table)
        case e.KeptApart():
            pair = {event.players}
            return replace(t, apart=t.apart | pair if event.apart else t.apart - pair)
        case e.Drafted():
            return _draft(t, Draft(event.stage, event.tables, event.byes))
        case e.DraftSwapped() if t.draft:
            tables = tuple(swapped(seats, event.players) for seats in t.draft.tables)
            return _draft(t, Draft(t.draft.stage, tables, swapped(t.draft.byes, event.players)))
        case e.DraftDiscarded():
            return _draft(t, None)
    return None


def _amended(t: Tournament) -> Tournament:
    return replace(t, status="amended") if t.status == "final" else t


def _entrant(t: Tournament, player: str, **changes: Any) -> Tournament:
    return replace(t, entrants=t.entrants | {player: replace(t.entrants[player], **changes)})


def _draft(t: Tournament, draft: Draft | None) -> Tournament:
    return replace(t, draft=draft, revision=t.revision + 1)


def _entered(t: Tournament, event: e.Entered) -> Tournament:
    entrants = dict(t.entrants)
    earlier = entrants.pop(event.player, None)
    number, words = (earlier.number, earlier.words) if earlier else (len(entrants) + 1, "")
    entrants[event.player] = Entrant(
        event.player, event.handle, number, event.status, event.bot, event.ranked, words=words
    )
    return replace(t, entrants=entrants)


def _left(t: Tournament, event: e.Left) -> Tournament:
    if t.entrants[event.player].left_after is None:
        live = t.live_round
        at_table = any(event.player in table.seats for table in (live.unfinished() if live else ()))
        first = {"left_table": at_table, "withdrew": event.how != "disqualified"}
        t = _entrant(t, event.player, left_after=len(t.rounds), **first)
    gone = {"status": event.how, "reason": event.reason}
    return _entrant(t, event.player, checked_in=False, pinned=None, **gone)


def _started(t: Tournament, event: e.Started) -> Tournament:
    entrants, playing = dict(t.entrants), set(event.players)
    for player, entrant in t.entrants.items():
        if player in playing:
            entrants[player] = replace(entrant, status="playing")
        elif entrant.status == "registered":
            entrants[player] = replace(entrant, status="no_show")
    return replace(t, status="running", held=False, entrants=entrants, waits_until=event.at)


def _ruled(t: Tournament, event: Ruled) -> Tournament:
    t = replace(t, docket=evolve_docket(t.docket, event))
    if event.ruling.hand is None:
        return _amended(t)
    hand = event.ruling.hand
    if paper := t.find(hand)[2].paper:
        facts = t.docket.new_facts(hand) or paper.entered
        t = change_result(t, hand, partial(_paper, report=facts.report, settled=facts.settled))
    if not event.credits:
        return t
    return _amended(change_result(t, hand, lambda result: replace(result, counted=event.counted)))


def _attached(result: Result, record: CardRecord) -> Result:
    return _paper(result, record=record, record_gives=result.paper and result.paper.report)


def _paper(result: Result, **changes: Any) -> Result:
    if result.paper is None:
        return result
    paper = replace(result.paper, **changes)
    outdated = paper.record_gives not in (None, paper.report)
    return replace(result, paper=replace(paper, record_outdated=outdated))
