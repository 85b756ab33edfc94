"""The list of tournaments, and the folding of their standings."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Index,
    Integer,
    Table,
    Text,
    desc,
    select,
)

from domain.chain import Entry
from domain.ids import is_id
from projections.base import (
    PAGE_SIZE,
    VIEWS,
    Key,
    Page,
    Queries,
    ReadStream,
    page_from,
    put,
    rows_before,
)
from projections.standings import standings as standings_table
from projections.standings import write_standings
from tournaments.events import TOURNAMENT_EVENTS
from tournaments.evolve import evolve
from tournaments.standings import standings
from tournaments.state import AFTER_PLAY, BEFORE_START, Status, Tournament

Period = Literal["coming", "running", "past"]

tournaments = Table(
    "view_tournaments",
    VIEWS,
    Column("id", Key, primary_key=True),
    Column("name", Text, nullable=False),
    Column("game", Key, nullable=False),
    Column("status", Key, nullable=False),
    Column("period", Key, nullable=False),
    Column("over", Boolean, nullable=False, index=True),
    Column("starts_at", BigInteger, nullable=False, index=True),
    Column("series", Key),
    Column("format", Key, nullable=False),
    Column("stages", Integer, nullable=False),
    Column("duplicate", Boolean, nullable=False),
    Column("players", Integer, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("winner", Text),
    Index("view_tournaments_by_period", "period", desc("starts_at"), "id"),
    Index("view_tournaments_in_series", "series", desc("starts_at"), "id"),
)


class TournamentSummary(Struct, frozen=True):
    """`format` is the first stage's, `rounds` counts those begun, and `winner` is a handle."""

    id: str
    name: str
    game: str
    status: Status
    period: Period
    over: bool
    starts_at: int
    series: str | None
    format: str
    stages: int
    duplicate: bool
    players: int
    rounds: int
    winner: str | None


class TournamentsProjection:
    events = TOURNAMENT_EVENTS

    def __init__(self, read: ReadStream) -> None:
        self._read = read
        self._folded: dict[str, tuple[int, Tournament]] = {}

    def apply(self, db: Connection, entries: list[Entry]) -> None:
        by_stream: dict[str, list[Entry]] = {}
        for entry in entries:
            if is_id("t", entry.stream):  # A lone hand's docket has the same kinds of event.
                by_stream.setdefault(entry.stream, []).append(entry)
        for own in by_stream.values():
            _write(db, self._fold(own))

    def _fold(self, entries: list[Entry]) -> Tournament:
        stream, before = entries[0].stream, entries[0].version - 1
        version, kept = self._folded.pop(stream, (0, None))
        if version != before:  # Rolled back, forgotten, or followed by another process.
            kept, entries = None, self._read(stream, 0, before) + entries
        t = evolve(kept, entries[0].event)
        for entry in entries[1:]:
            t = evolve(t, entry.event)
        if not t.is_over:
            self._folded[stream] = entries[-1].version, t
        return t


def _write(db: Connection, t: Tournament) -> None:
    rows = standings(t)
    write_standings(db, t, rows)
    winners = [row.handle for row in rows if row.place == 1] if t.status in AFTER_PLAY else []
    period: Period = "running" if t.status == "running" else "past"
    summary = TournamentSummary(
        id=t.id,
        name=t.plan.name,
        game=t.plan.game,
        status=t.status,
        period="coming" if t.status in BEFORE_START else period,
        over=t.is_over,
        starts_at=t.starts_at,
        series=t.series,
        format=t.plan.stages[0].format,
        stages=len(t.plan.stages),
        duplicate=any(stage.duplicate for stage in t.plan.stages),
        players=len(rows) or len(t.ranked("registered")),
        rounds=len(t.rounds),
        winner=" / ".join(winners[:4]) or None,
    )
    put(db, tournaments, [asdict(summary)])


class TournamentQueries(Queries):
    def get(self, id: str) -> TournamentSummary | None:
        return self.by_id([id]).get(id)

    def by_id(self, ids: Iterable[str]) -> dict[str, TournamentSummary]:
        wanted = [id for id in set(ids) if is_id("t", id)]
        rows = self._rows(select(tournaments).where(tournaments.c.id.in_(wanted))) if wanted else ()
        return {row.id: _summary(row) for row in rows}

    def in_period(
        self, period: Period, page: int = 1, size: int = PAGE_SIZE
    ) -> Page[TournamentSummary]:
        """Coming ones soonest first, the others latest first."""
        start = tournaments.c.starts_at
        query = select(tournaments).where(tournaments.c.period == period)
        query = query.order_by(start if period == "coming" else start.desc(), tournaments.c.id)
        return self._page(query, page, _summary, size)

    def in_series(self, series: str, page: int = 1) -> Page[TournamentSummary]:
        return self._page(_LATEST_FIRST.where(tournaments.c.series == series), page, _summary)

    def played_by(
        self, player: str, page: int = 1, size: int = PAGE_SIZE
    ) -> Page[TournamentSummary]:
        """The page is found in the player's index alone, so that a deep one costs no more."""
        own = standings_table.c
        ids = select(own.tournament).where(own.player == player)
        ids = ids.order_by(own.starts_at.desc(), own.tournament)
        ids = ids.limit(size + 1).offset(rows_before(page, size))
        rows = self._rows(_LATEST_FIRST.where(tournaments.c.id.in_(ids)))
        return page_from(rows, page, _summary, size)

    def starting_since(self, moment: int) -> list[TournamentSummary]:
        query = _LATEST_FIRST.where(tournaments.c.starts_at >= moment)
        return [_summary(row) for row in self._rows(query)]

    def unfinished(self) -> list[str]:
        return [row.id for row in self._rows(select(tournaments.c.id).where(~tournaments.c.over))]


_LATEST_FIRST = select(tournaments).order_by(tournaments.c.starts_at.desc(), tournaments.c.id)


def _summary(row: Any) -> TournamentSummary:
    return TournamentSummary(*row)
