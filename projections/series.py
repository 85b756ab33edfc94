"""Recurring events, and the season table over each."""

from typing import Any

from msgspec import Struct
from sqlalchemy import Boolean, Column, Connection, Table, select

from domain.chain import Entry
from projections.base import PAGE_SIZE, VIEWS, Key, Page, put
from projections.places import RankingQueries
from projections.players import players
from projections.standings import seasons
from projections.tournaments import tournaments
from tournaments.series import SeriesEnded, SeriesPlanned

series = Table(
    "view_series",
    VIEWS,
    Column("id", Key, primary_key=True),
    Column("name", Key, nullable=False),
    Column("game", Key, nullable=False),
    Column("ended", Boolean, nullable=False),
)


class SeriesSummary(Struct, frozen=True):
    id: str
    name: str
    game: str
    ended: bool


class SeasonRow(Struct, frozen=True):
    """An event of N players gives N points for first place, and one fewer for each place down."""

    place: int
    player: str
    handle: str
    points: int
    events: int
    wins: int
    best_place: int


class SeriesProjection:
    events = (SeriesPlanned, SeriesEnded)

    def apply(self, db: Connection, entries: list[Entry]) -> None:
        for entry in entries:
            if isinstance(event := entry.event, SeriesPlanned):
                plan = {"name": event.plan.name, "game": event.plan.game}
                put(db, series, [{"id": entry.stream, "ended": False, **plan}])
            else:
                db.execute(series.update().where(series.c.id == entry.stream).values(ended=True))


_SEASON = select(players.c.id, players.c.handle, *seasons.c[2:]).join_from(
    seasons, players, players.c.id == seasons.c.player
)


class SeriesQueries(RankingQueries):
    def page(self, page: int = 1) -> Page[SeriesSummary]:
        query = select(series).order_by(series.c.ended, series.c.name, series.c.id)
        return self._page(query, page, lambda row: SeriesSummary(*row))

    def ids(self) -> list[str]:
        """Of those that may have something left to do: an ended one, to cancel what it dropped."""
        unfinished = select(tournaments.c.series).where(~tournaments.c.over)
        query = select(series.c.id).where(~series.c.ended | series.c.id.in_(unfinished))
        return [row.id for row in self._rows(query)]

    def season(self, id: str, page: int = 1) -> Page[SeasonRow]:
        among = seasons.c.series == id
        return self._ranking(seasons.c.points, among, _SEASON, page, PAGE_SIZE, _season_row)


def _season_row(place: int, row: Any) -> SeasonRow:
    return SeasonRow(place, *row)
