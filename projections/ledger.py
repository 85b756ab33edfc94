"""Each player's ledger, and the totals and titles that its rated lines add up to."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from sqlalchemy import BigInteger, Boolean, Column, Connection, Index, Integer, Table, func, select

from domain.chain import Entry
from domain.ledger import Credit
from domain.titles import title_for
from projections.base import PAGE_SIZE, VIEWS, Key, Page, Queries, insert_into
from projections.bulk import insert_all
from projections.players import players

ledger = Table(
    "view_ledger",
    VIEWS,
    Column("position", BigInteger, primary_key=True, autoincrement=False),
    Column("line", Integer, primary_key=True, autoincrement=False),
    Column("player", Key, nullable=False),
    Column("game", Key, nullable=False),
    Column("hand", Key, nullable=False),
    Column("kind", Key, nullable=False),
    Column("points", BigInteger, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("at", BigInteger, nullable=False),
    Index("view_ledger_by_player", "player", "game", "position", "line"),
    sqlite_with_rowid=False,
)
totals = Table(
    "view_totals",
    VIEWS,
    Column("game", Key, primary_key=True),
    Column("player", Key, primary_key=True),
    Column("points", BigInteger, nullable=False),
    Column("hands", Integer, nullable=False),
    Index("view_totals_by_points", "game", "points"),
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
        self._lines: list[dict[str, Any]] = []
        self._changes: defaultdict[tuple[str, str], list[int]] = defaultdict(lambda: [0, 0])

    def add(
        self, entry: Entry, at: int, kind: str, game: str, rated: bool, credits: Iterable[Credit]
    ) -> None:
        shared = {"position": entry.position, "game": game, "kind": kind, "rated": rated, "at": at}
        for line, credit in enumerate(credits):
            own = {"line": line, "player": credit.player, "hand": credit.hand}
            self._lines.append({**shared, **own, "points": credit.points})
            if rated:
                change = self._changes[game, credit.player]
                change[0] += credit.points
                change[1] += credit.hands

    def write(self, db: Connection) -> None:
        if self._lines:
            insert_all(db, ledger.insert(), self._lines)
        if self._changes:
            insert = insert_into(db, totals)
            added = {name: totals.c[name] + insert.excluded[name] for name in ("points", "hands")}
            rows = [
                {"game": game, "player": player, "points": points, "hands": hands}
                for (game, player), (points, hands) in self._changes.items()
            ]
            adding = insert.on_conflict_do_update(index_elements=totals.primary_key, set_=added)
            insert_all(db, adding, rows)


class LedgerQueries(Queries):
    def ranks(self, game: str) -> list[Rank]:
        """Everyone with a rated hand of the game, best first."""
        return [_rank(row) for row in self._rows(_ranking(game))]

    def leaderboard(self, game: str, page: int = 1, size: int = PAGE_SIZE) -> Page[Rank]:
        return self._page(_ranking(game), page, _rank, size)

    def ranks_of(self, player: str) -> list[Rank]:
        """One for each game that the player has a rated hand of."""
        others = totals.alias()
        ahead = select(func.count()).where(
            others.c.game == totals.c.game, others.c.points > totals.c.points, others.c.hands > 0
        )
        query = _ranked(ahead.scalar_subquery() + 1).where(totals.c.player == player)
        return [_rank(row) for row in self._rows(query.order_by(totals.c.game))]


def _ranked(place: Any) -> Any:
    return (
        select(place, totals.c.game, totals.c.player, players.c.handle, players.c.bot)
        .add_columns(totals.c.points, totals.c.hands)
        .join_from(totals, players, players.c.id == totals.c.player)
        .where(totals.c.hands > 0)
    )


def _ranking(game: str) -> Any:
    best_first = totals.c.points.desc()
    query = _ranked(func.rank().over(order_by=best_first)).where(totals.c.game == game)
    return query.order_by(best_first, players.c.handle)


def _rank(row: Any) -> Rank:
    place, game, player, handle, bot, points, hands = row
    return Rank(place, game, player, handle, bot, points, hands, title_for(points))
