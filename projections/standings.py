"""Each tournament's standings. Scores are stored as exact fractions, in text."""

from fractions import Fraction
from typing import Any

import msgspec
from sqlalchemy import Column, Connection, Index, Integer, Table, Text, select

from projections.base import PAGE_SIZE, VIEWS, Key, Page, Queries, put
from tournaments.scoring import Score
from tournaments.standings import Standing

standings = Table(
    "view_standings",
    VIEWS,
    Column("tournament", Key, primary_key=True),
    Column("line", Integer, primary_key=True, autoincrement=False),
    Column("player", Key, nullable=False),
    Column("place", Integer),
    Column("json", Text, nullable=False),
    Index("view_standings_by_player", "player", "tournament"),
)

_encode = msgspec.json.Encoder(enc_hook=str).encode


def write_standings(db: Connection, tournament: str, rows: list[Standing]) -> None:
    own = standings.c.tournament == tournament
    stored = dict(db.execute(select(standings.c.line, standings.c.json).where(own)).all())
    changed = [
        {"tournament": tournament, "line": n, "player": s.player, "place": s.place, "json": json}
        for n, s in enumerate(rows, 1)
        if (json := _encode(s).decode()) != stored.get(n)
    ]
    put(db, standings, changed)
    if len(stored) > len(rows):
        db.execute(standings.delete().where(own, standings.c.line > len(rows)))


class StandingQueries(Queries):
    def page(self, tournament: str, page: int = 1, size: int = PAGE_SIZE) -> Page[Standing]:
        return self._page(_of(tournament), page, _standing, size)

    def all(self, tournament: str) -> list[Standing]:
        return [_standing(row) for row in self._rows(_of(tournament))]

    def of_player(self, tournament: str, player: str) -> Standing | None:
        rows = self._rows(_of(tournament).where(standings.c.player == player))
        return _standing(rows[0]) if rows else None


def _of(tournament: str) -> Any:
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
