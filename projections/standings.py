"""Each tournament's standings, and the seasons that they add up to.

Scores are stored as exact fractions, in text.
"""

from fractions import Fraction
from typing import Any

import msgspec
from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Index,
    Integer,
    Select,
    Table,
    Text,
    case,
    desc,
    func,
    select,
)

from projections.base import PAGE_SIZE, VIEWS, Key, Page, Queries
from projections.bulk import in_order, put_all
from tournaments.scoring import Score
from tournaments.standings import Standing
from tournaments.state import AFTER_PLAY, Tournament

standings = Table(
    "view_standings",
    VIEWS,
    Column("tournament", Key, primary_key=True),
    Column("line", Integer, primary_key=True, autoincrement=False),
    Column("player", Key, nullable=False),
    Column("place", Integer),
    Column("json", Text, nullable=False),
    Column("starts_at", BigInteger, nullable=False),
    Column("series", Key),  # Only once the place counts toward its season.
    Column("season_points", Integer),
    Index("view_standings_by_player", "player", "tournament"),
    Index("view_standings_by_time", "player", desc("starts_at"), "tournament"),
    Index("view_standings_by_season", "series", "player", "place", "season_points"),
)
seasons = Table(
    "view_seasons",
    VIEWS,
    Column("series", Key, primary_key=True),
    Column("player", Key, primary_key=True),
    *(Column(name, Integer, nullable=False) for name in ("points", "events", "wins", "best_place")),
    Index("view_seasons_by_points", "series", "points"),
    sqlite_with_rowid=False,
)

_encode = msgspec.json.Encoder(enc_hook=str).encode


def write_standings(db: Connection, t: Tournament, rows: list[Standing]) -> None:
    """Writes only the lines that have changed."""
    own = standings.c.tournament == t.id
    series = t.series if t.status in AFTER_PLAY else None
    stored = {row.line: row._asdict() for row in db.execute(select(standings).where(own))}
    changed: list[dict[str, Any]] = []
    for line, one in enumerate(rows, 1):
        earned = len(rows) - one.place + 1 if series and one.place else None
        row: dict[str, Any] = {"tournament": t.id, "line": line, "player": one.player}
        row |= {"place": one.place, "starts_at": t.starts_at, "json": _encode(one).decode()}
        row |= {"series": series if earned else None, "season_points": earned}
        if row == stored.get(line):
            del stored[line]
        else:
            changed.append(row)
    put_all(db, standings, in_order(standings, changed))
    if max(stored, default=0) > len(rows):
        db.execute(standings.delete().where(own, standings.c.line > len(rows)))
    if players := {row["player"] for row in (*stored.values(), *changed) if row["series"]}:
        _add_up_season(db, t.series, players)


def _add_up_season(db: Connection, series: str | None, players: set[str]) -> None:
    c = standings.c
    wins = func.sum(case((c.place == 1, 1), else_=0))
    sums = select(c.series, c.player, func.sum(c.season_points), func.count(), wins)
    sums = sums.add_columns(func.min(c.place)).group_by(c.series, c.player)
    db.execute(seasons.delete().where(seasons.c.series == series, seasons.c.player.in_(players)))
    own = sums.where(c.series == series, c.player.in_(players))
    db.execute(seasons.insert().from_select(seasons.c.keys(), own))


class StandingQueries(Queries):
    def page(self, tournament: str, page: int = 1, size: int = PAGE_SIZE) -> Page[Standing]:
        return self._page(_of(tournament), page, _standing, size)

    def all(self, tournament: str) -> list[Standing]:
        return [_standing(row) for row in self._rows(_of(tournament))]

    def of_player(self, tournament: str, player: str) -> Standing | None:
        return self.in_each([tournament], player).get(tournament)

    def in_each(self, tournaments: list[str], player: str) -> dict[str, Standing]:
        own = select(standings.c.tournament, standings.c.json).where(standings.c.player == player)
        rows = self._rows(own.where(standings.c.tournament.in_(tournaments)))
        return {row.tournament: _standing(row) for row in rows}


def _of(tournament: str) -> Select[str]:
    own = standings.c.tournament == tournament
    return select(standings.c.json).where(own).order_by(standings.c.line)


def _score(stored: int | str) -> Score:
    return stored if isinstance(stored, int) else Fraction(stored)


def _standing(row: Any) -> Standing:
    fields = msgspec.json.decode(row.json)
    fields["score"] = _score(fields["score"])
    fields["rounds"] = tuple(None if s is None else _score(s) for s in fields["rounds"])
    fields["tie_breaks"] = tuple(map(_score, fields["tie_breaks"]))
    fields["qualifies_from"] = tuple(fields["qualifies_from"])
    return Standing(**fields)
