"""The club's players."""

import unicodedata
from collections.abc import Iterable
from typing import cast

from msgspec import Struct
from sqlalchemy import Boolean, Column, Connection, Index, Table, select

from domain.chain import Entry
from domain.ids import is_id
from domain.players import PlayerAdded, name_in
from projections.base import VIEWS, Key, Page, Queries

players = Table(
    "view_players",
    VIEWS,
    Column("id", Key, primary_key=True),
    Column("handle", Key, nullable=False),
    Column("folded_name", Key, nullable=False, index=True),
    Column("bot", Boolean, nullable=False),
    Index("view_players_by_handle", "handle", "folded_name", "bot", "id"),
)

_PLAYERS = select(players.c.id, players.c.handle, players.c.bot).order_by(players.c.handle)


class Player(Struct, frozen=True):
    id: str
    handle: str
    bot: bool


def folded(name: str) -> str:
    """The same for names that differ only in case, width or spacing."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


class PlayersProjection:
    events = (PlayerAdded,)

    def apply(self, db: Connection, entries: list[Entry]) -> None:
        added = [(entry.stream, cast(PlayerAdded, entry.event)) for entry in entries]
        rows = [
            {"id": id, "handle": e.handle, "folded_name": folded(name_in(e.handle)), "bot": e.bot}
            for id, e in added
        ]
        db.execute(players.insert(), rows)


class PlayerQueries(Queries):
    def get(self, id: str) -> Player | None:
        return self.by_id([id]).get(id)

    def by_id(self, ids: Iterable[str]) -> dict[str, Player]:
        wanted = [id for id in set(ids) if is_id("p", id)]
        rows = self._rows(_PLAYERS.where(players.c.id.in_(wanted)))
        return {row.id: Player(*row) for row in rows}

    def named(self, name: str) -> list[Player]:
        """Everyone whose name could be taken for this one."""
        rows = self._rows(_PLAYERS.where(players.c.folded_name == folded(name)))
        return [Player(*row) for row in rows]

    def search(self, text: str = "", page: int = 1) -> Page[Player]:
        part = folded(text).replace("\0", "")
        query = _PLAYERS.where(players.c.folded_name.contains(part, autoescape=True))
        return self._page(query, page, lambda row: Player(*row))
