"""Rounds and their tables. Of a sealed board, only how far each table has got."""

from typing import Literal

from msgspec import Struct

from projections.base import Page
from tournaments.plan import Stage
from tournaments.state import Round, Table, Tournament
from web.tournaments.parts import Figure, Named, called, figure, named, page_of
from web.tournaments.scores import open_sheet
from web.visit import found


class RoundView(Struct, frozen=True):
    """`stage` counts from 0. `time_left` is in milliseconds, and stands still during a pause."""

    number: int
    stage: int
    terms: Stage
    closed: bool
    started_at: int
    time_left: int | None
    tables: int
    tables_playing: int
    boards_open: int
    byes: list[Named]


class Seat(Named, frozen=True):
    """`score` is the player's in this round, from its open hands and before any penalty."""

    score: Figure


class TableView(Struct, frozen=True):
    number: int
    seats: list[Seat]
    state: Literal["playing", "last_hand", "done"]
    boards_done: int
    extra_minutes: int
    time_left: int | None


def round_of(t: Tournament, number: int) -> Round:
    return found(t.rounds[number - 1] if 1 <= number <= len(t.rounds) else None)


def table_of(round: Round, number: int) -> Table:
    return found(round.tables[number - 1] if 1 <= number <= len(round.tables) else None)


def round_view(t: Tournament, round: Round, now: int) -> RoundView:
    playing = 0 if round.closed else len(round.unfinished())
    return RoundView(
        number=round.number,
        stage=round.stage,
        terms=round.terms,
        closed=round.closed,
        started_at=round.started_at,
        time_left=_left(t, round.ends_at, now) if playing else None,
        tables=len(round.tables),
        tables_playing=playing,
        boards_open=round.boards_open,
        byes=[named(t, player) for player in round.byes],
    )


def tables_of(
    t: Tournament, round: Round, now: int, page: int = 1, name: str = ""
) -> Page[TableView]:
    wanted = called(t, name)
    tables = [table for table in round.tables if not wanted.isdisjoint(table.seats)]
    return page_of(tables, page, lambda table: table_view(t, round, table, now))


def table_view(t: Tournament, round: Round, table: Table, now: int) -> TableView:
    totals, done = open_sheet(round).totals, round.is_done(table)
    seated = [t.entrants[player] for player in table.seats]
    return TableView(
        number=table.number,
        seats=[Seat(e.player, e.handle, e.bot, e.ranked, figure(totals[e.player])) for e in seated],
        state="done" if done else "last_hand" if table.time_called else "playing",
        boards_done=table.boards_done,
        extra_minutes=table.extra_minutes,
        time_left=None if done or table.time_called else _left(t, round.deadline(table), now),
    )


def _left(t: Tournament, deadline: int | None, now: int) -> int | None:
    return None if deadline is None else max(deadline - (t.paused_at or now), 0)
