"""A tournament after one more event."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from domain.events import Event
from domain.hand import ABANDONED
from domain.seats import at_seat
from tournaments import events as e
from tournaments.docket import CaseOpened, Commented, Ruled, evolve_docket
from tournaments.paper import (
    CardRecord,
    HandClaimed,
    HandEntered,
    Paper,
    RecordAttached,
    TablesStopped,
)
from tournaments.plan import MINUTE, SECOND
from tournaments.renewing import cut_by, cutting_ended, renewed
from tournaments.state import Draft, Entrant, InPlay, Result, Round, Table, Tournament


def evolve(before: Tournament | None, event: Event) -> Tournament:
    if before is not None:
        return _in_round(before, event) or _in_roster(before, event) or _in_life(before, event)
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


def swapped(players: tuple[str, ...], pair: tuple[str, str]) -> tuple[str, ...]:
    other = {pair[0]: pair[1], pair[1]: pair[0]}
    return tuple(other.get(player, player) for player in players)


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
                t = _round(t, ends_at=live.ends_at + event.lost)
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
            return _result(t, event.hand, lambda result: _attached(result, event.record))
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


def _in_round(t: Tournament, event: Event) -> Tournament | None:
    match event:
        case e.HandStarted():
            return _tables(t, [event.table], lambda table: _hand_started(table, event))
        case e.ResultRecorded():
            return _tables(t, [event.table], lambda table: _recorded(table, event))
        case HandClaimed():
            return _tables(t, [event.table], lambda table: replace(table, claim=event.claim))
        case HandEntered():
            return _tables(t, [event.placing.table], lambda table: _hand_entered(table, event))
        case TablesStopped():
            return _tables(t, event.tables, lambda table: replace(table, stopped=True, claim=None))
        case e.HandsOpened():
            t = _tables(t, event.tables, lambda table: _opened(table, event.board))
            return _round(t, boards_open=event.board) if t.rounds[-1].terms.duplicate else t
        case e.RoundStarted() if t.draft:
            return replace(t, draft=None, rounds=(*t.rounds, _new_round(t, t.draft, event)))
        case e.SeatFilled():
            seats = at_seat(t.rounds[-1].table(event.table).seats, event.seat, event.player)
            return _revised(_tables(t, [event.table], lambda table: replace(table, seats=seats)))
        case e.SeatsCorrected():
            live, pair = t.rounds[-1], event.players
            tables = tuple(_seats_corrected(table, pair) for table in live.tables)
            first, second = map(live.drawn_for, pair)
            drawn = tuple(swapped(seats, (first, second)) for seats in live.drawn)
            return _revised(_round(t, tables=tables, drawn=drawn, corrected=live.corrected + 1))
        case e.TimeAdded():
            extra = t.rounds[-1].table(event.table).extra_minutes + event.minutes
            return _tables(t, [event.table], lambda table: replace(table, extra_minutes=extra))
        case e.TimeCalled():
            return _tables(t, event.tables, lambda table: replace(table, time_called=True))
        case e.RoundClosed():
            break_ends = event.at + t.plan.break_seconds * SECOND
            return replace(_round(t, closed=True), waits_until=break_ends)
    return None


def _amended(t: Tournament) -> Tournament:
    return replace(t, status="amended") if t.status == "final" else t


def _entrant(t: Tournament, player: str, **changes: Any) -> Tournament:
    return replace(t, entrants=t.entrants | {player: replace(t.entrants[player], **changes)})


def _draft(t: Tournament, draft: Draft | None) -> Tournament:
    return replace(t, draft=draft, revision=t.revision + 1)


def _revised(t: Tournament) -> Tournament:
    return _round(replace(t, revision=t.revision + 1), revision=t.revision + 1)


def _round(t: Tournament, **changes: Any) -> Tournament:
    return replace(t, rounds=(*t.rounds[:-1], replace(t.rounds[-1], **changes)))


def _tables(t: Tournament, numbers: Iterable[int], change: Callable[[Table], Table]) -> Tournament:
    tables = list(t.rounds[-1].tables)
    for number in numbers:
        tables[number - 1] = change(tables[number - 1])
    return _round(t, tables=tuple(tables))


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


def _new_round(t: Tournament, draft: Draft, event: e.RoundStarted) -> Round:
    minutes = t.plan.round_minutes
    return Round(
        number=event.round,
        stage=draft.stage,
        terms=t.plan.stages[draft.stage],
        tables=tuple(Table(number, seats) for number, seats in enumerate(draft.tables, 1)),
        byes=draft.byes,
        drawn=draft.tables,
        revision=t.revision,
        words=event.words,
        started_at=event.at,
        ends_at=None if minutes is None else event.at + minutes * MINUTE,
        in_hall=t.plan.venue == "hall",
    )


def _hand_started(table: Table, event: e.HandStarted) -> Table:
    in_play = InPlay(event.hand, table.boards_done + 1, table.seats, table.seats)
    return replace(table, in_play=in_play)


def _recorded(table: Table, event: e.ResultRecorded) -> Table:
    if table.in_play is None or table.in_play.hand != event.hand:
        raise ValueError(f"hand {event.hand} is not in play")
    result = Result(
        hand=event.hand,
        board=table.in_play.board,
        players=table.in_play.players,
        outcome=event.outcome,
        scores=event.scores,
        fines=event.fines,
        counted=None if event.outcome == ABANDONED else event.scores,
        last_hash=event.last_hash,
        again=event.again,
        at=event.at,
    )
    return _with_result(table, result)


def _hand_entered(table: Table, event: HandEntered) -> Table:
    settled = event.settled
    result = Result(
        hand=event.hand,
        board=event.placing.board,
        players=event.players,
        outcome=settled.outcome,
        scores=settled.scores,
        fines=settled.fines,
        counted=settled.scores,
        last_hash="",
        again=event.again,
        at=event.at,
        paper=Paper(event, event.report, settled),
    )
    return _with_result(table, result)


def _with_result(table: Table, result: Result) -> Table:
    results, boards_done = (*table.results, result), table.boards_done + (not result.again)
    return replace(table, results=results, boards_done=boards_done, in_play=None, claim=None)


def _opened(table: Table, board: int) -> Table:
    results = tuple(replace(r, open=True) if r.board == board else r for r in table.results)
    return replace(table, results=results)


def _seats_corrected(table: Table, pair: tuple[str, str]) -> Table:
    in_play, claim = table.in_play, table.claim
    return replace(
        table,
        seats=swapped(table.seats, pair),
        results=tuple(replace(r, players=swapped(r.players, pair)) for r in table.results),
        in_play=replace(in_play, players=swapped(in_play.players, pair)) if in_play else None,
        claim=replace(claim, players=swapped(claim.players, pair)) if claim else None,
    )


def _ruled(t: Tournament, event: Ruled) -> Tournament:
    t = replace(t, docket=evolve_docket(t.docket, event))
    if event.ruling.hand is None:
        return _amended(t)
    hand = event.ruling.hand
    if paper := t.find(hand)[2].paper:
        facts = t.docket.new_facts(hand) or paper.entered
        t = _result(t, hand, lambda one: _paper(one, report=facts.report, settled=facts.settled))
    if not event.credits:
        return t
    return _amended(_result(t, hand, lambda result: replace(result, counted=event.counted)))


def _attached(result: Result, record: CardRecord) -> Result:
    return _paper(result, record=record, record_gives=result.paper and result.paper.report)


def _paper(result: Result, **changes: Any) -> Result:
    if result.paper is None:
        return result
    paper = replace(result.paper, **changes)
    outdated = paper.record_gives not in (None, paper.report)
    return replace(result, paper=replace(paper, record_outdated=outdated))


def _result(t: Tournament, hand: str, change: Callable[[Result], Result]) -> Tournament:
    round, table, found = t.find(hand)
    results = tuple(change(r) if r is found else r for r in table.results)
    tables = tuple(replace(one, results=results) if one is table else one for one in round.tables)
    rounds = tuple(replace(one, tables=tables) if one is round else one for one in t.rounds)
    return replace(t, rounds=rounds)
