"""Each player's ledger, and the totals and titles that its rated lines add up to."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Index,
    Integer,
    Table,
    bindparam,
    func,
    select,
)

from domain.chain import Entry
from domain.ledger import Credit
from domain.titles import title_for
from projections.base import PAGE_SIZE, VIEWS, Key, Page
from projections.bulk import Rows, insert_all, put_all
from projections.places import RankingQueries
from projections.players import players

EVERYONE = 1 << 30

# A player's lines of a game are numbered from 1, so that any page of them is found at once.
ledger = Table(
    "view_ledger",
    VIEWS,
    Column("player", Key, primary_key=True),
    Column("game", Key, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("position", BigInteger, nullable=False),
    Column("hand", Key, nullable=False),
    Column("kind", Key, nullable=False),
    Column("points", BigInteger, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("total", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)
totals = Table(
    "view_totals",
    VIEWS,
    Column("player", Key, primary_key=True),
    Column("game", Key, primary_key=True),
    Column("points", BigInteger, nullable=False),
    Column("hands", Integer, nullable=False),
    Column("lines", Integer, nullable=False),
    Index("view_totals_by_points", "game", "points", "hands"),
    sqlite_with_rowid=False,
)


class LedgerLine(Struct, frozen=True):
    """`kind` is `hand` for a hand's own score, or says what changed it later."""

    game: str
    hand: str
    kind: str
    points: int
    rated: bool
    at: int


class Rank(Struct, frozen=True):
    """Equal totals share a place."""

    place: int
    game: str
    player: str
    handle: str
    bot: bool
    points: int
    hands: int
    title: str


class LedgerBatch:
    """The lines of one page of the log."""

    def __init__(self) -> None:
        self._lines: list[tuple[int, int, str, str, bool, Credit]] = []

    def add(
        self, entry: Entry, at: int, kind: str, game: str, rated: bool, credits: Iterable[Credit]
    ) -> None:
        self._lines += [(entry.position, at, kind, game, rated, credit) for credit in credits]

    def write(self, db: Connection) -> None:
        if not self._lines:
            return
        named = totals.c.player.in_({line[-1].player for line in self._lines})
        stored = {tuple(row[:2]): row[2:] for row in db.execute(select(totals).where(named)).all()}
        rows, changed = Rows(), dict[tuple[str, str], tuple[int, int, int]]()
        for position, at, kind, game, rated, credit in self._lines:
            key, points = (credit.player, game), credit.points
            total, hands, lines = changed.get(key) or stored.get(key) or (0, 0, 0)
            if rated:
                total, hands = total + points, hands + credit.hands
            changed[key] = total, hands, lines + 1
            rows.append((*key, lines + 1, position, credit.hand, kind, points, rated, at, total))
        insert_all(db, ledger, rows)
        put_all(db, totals, [key + sums for key, sums in changed.items()])


_RANKED = select(
    totals.c.game, totals.c.player, players.c.handle, players.c.bot, totals.c.points, totals.c.hands
).join_from(totals, players, players.c.id == totals.c.player)
_others = totals.alias()
_AHEAD = select(func.count()).where(
    _others.c.game == totals.c.game, _others.c.points > totals.c.points, _others.c.hands > 0
)
_OF_PLAYER = (
    _RANKED.add_columns(_AHEAD.scalar_subquery())
    .where(totals.c.player == bindparam("player"), totals.c.hands > 0)
    .order_by(totals.c.game)
)


class LedgerQueries(RankingQueries):
    def ranks(self, game: str) -> list[Rank]:
        """Everyone with a rated hand of the game, best first."""
        return self.leaderboard(game, size=EVERYONE).items

    def leaderboard(self, game: str, page: int = 1, size: int = PAGE_SIZE) -> Page[Rank]:
        among = (totals.c.game == game) & (totals.c.hands > 0)
        return self._ranking(totals.c.points, among, _RANKED, page, size, _rank)

    def ranks_of(self, player: str) -> list[Rank]:
        """One for each game that the player has a rated hand of."""
        return [_rank(ahead + 1, row) for *row, ahead in self._rows(_OF_PLAYER, player=player)]


def _rank(place: int, row: Any) -> Rank:
    game, player, handle, bot, points, hands = row
    return Rank(place, game, player, handle, bot, points, hands, title_for(points))
