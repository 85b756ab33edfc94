"""Recurring events, and the season table over each."""

from msgspec import Struct
from sqlalchemy import Boolean, Column, Connection, Table, case, func, select

from domain.chain import Entry
from projections.base import VIEWS, Key, Page, Queries, put
from projections.players import players
from projections.standings import standings
from projections.tournaments import tournaments
from tournaments.series import SeriesEnded, SeriesPlanned
from tournaments.state import AFTER_PLAY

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


class SeriesQueries(Queries):
    def page(self, page: int = 1) -> Page[SeriesSummary]:
        query = select(series).order_by(series.c.ended, series.c.name, series.c.id)
        return self._page(query, page, lambda row: SeriesSummary(*row))

    def ids(self) -> list[str]:
        return [row.id for row in self._rows(select(series.c.id))]

    def season(self, id: str, page: int = 1) -> Page[SeasonRow]:
        place = standings.c.place
        points = func.sum(tournaments.c.players - place + 1)
        wins = func.sum(case((place == 1, 1), else_=0))
        query = (
            select(func.rank().over(order_by=points.desc()), players.c.id, players.c.handle)
            .add_columns(points, func.count(), wins, func.min(place))
            .join_from(standings, tournaments, tournaments.c.id == standings.c.tournament)
            .join(players, players.c.id == standings.c.player)
            .where(tournaments.c.series == id, tournaments.c.status.in_(AFTER_PLAY))
            .where(place.is_not(None))
            .group_by(players.c.id, players.c.handle)
            .order_by(points.desc(), players.c.handle)
        )
        return self._page(query, page, lambda row: SeasonRow(*row))
