"""A tournament's rounds and tables after one more event."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from domain.events import Event
from domain.hand import ABANDONED
from domain.seats import at_seat
from tournaments import events as e
from tournaments.paper import HandClaimed, HandEntered, Paper, TablesStopped
from tournaments.plan import MINUTE, SECOND
from tournaments.state import Draft, InPlay, Result, Round, Table, Tournament


def evolve_round(t: Tournament, event: Event) -> Tournament | None:
    """None if the event is not a round's."""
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
            return change_round(t, boards_open=event.board) if t.rounds[-1].terms.duplicate else t
        case e.RoundStarted() if t.draft:
            return replace(t, draft=None, rounds=(*t.rounds, _new_round(t, t.draft, event)))
        case e.SeatFilled():
            seats = at_seat(t.rounds[-1].table(event.table).seats, event.seat, event.player)
            return _revised(_tables(t, [event.table], lambda table: replace(table, seats=seats)))
        case e.SeatsCorrected():
            return _revised(_corrected(t, event.players))
        case e.TimeAdded():
            extra = t.rounds[-1].table(event.table).extra_minutes + event.minutes
            return _tables(t, [event.table], lambda table: replace(table, extra_minutes=extra))
        case e.TimeCalled():
            return _tables(t, event.tables, lambda table: replace(table, time_called=True))
        case e.RoundClosed():
            break_ends = event.at + t.plan.break_seconds * SECOND
            return replace(change_round(t, closed=True), waits_until=break_ends)
    return None


def swapped(players: tuple[str, ...], pair: tuple[str, str]) -> tuple[str, ...]:
    other = {pair[0]: pair[1], pair[1]: pair[0]}
    return tuple(other.get(player, player) for player in players)


def change_round(t: Tournament, **changes: Any) -> Tournament:
    return replace(t, rounds=(*t.rounds[:-1], replace(t.rounds[-1], **changes)))


def change_result(t: Tournament, hand: str, change: Callable[[Result], Result]) -> Tournament:
    round, table, found = t.find(hand)
    results = tuple(change(r) if r is found else r for r in table.results)
    tables = tuple(replace(one, results=results) if one is table else one for one in round.tables)
    rounds = tuple(replace(one, tables=tables) if one is round else one for one in t.rounds)
    return replace(t, rounds=rounds)


def _revised(t: Tournament) -> Tournament:
    return change_round(replace(t, revision=t.revision + 1), revision=t.revision + 1)


def _tables(t: Tournament, numbers: Iterable[int], change: Callable[[Table], Table]) -> Tournament:
    tables = list(t.rounds[-1].tables)
    for number in numbers:
        tables[number - 1] = change(tables[number - 1])
    return change_round(t, tables=tuple(tables))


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


def _corrected(t: Tournament, pair: tuple[str, str]) -> Tournament:
    live = t.rounds[-1]
    tables = tuple(_seats_corrected(table, pair) for table in live.tables)
    drawn_pair = live.drawn_for(pair[0]), live.drawn_for(pair[1])
    drawn = tuple(swapped(seats, drawn_pair) for seats in live.drawn)
    return change_round(t, tables=tables, drawn=drawn, corrected=live.corrected + 1)


def _seats_corrected(table: Table, pair: tuple[str, str]) -> Table:
    in_play, claim = table.in_play, table.claim
    return replace(
        table,
        seats=swapped(table.seats, pair),
        results=tuple(replace(r, players=swapped(r.players, pair)) for r in table.results),
        in_play=replace(in_play, players=swapped(in_play.players, pair)) if in_play else None,
        claim=replace(claim, players=swapped(claim.players, pair)) if claim else None,
    )
