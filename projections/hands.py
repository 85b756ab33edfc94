"""Hand histories: one row a hand. The cards, if there are any, stay in the log."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from hashlib import sha256
from typing import Any

from msgspec import Struct
from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text, select

from domain.events import Dealt, Placing, Scores
from domain.ids import is_id
from domain.seats import SEATS
from projections.base import VIEWS, Key, Queries
from tournaments.paper import Source

PLAYER_COLUMNS = tuple(f"player_{seat}" for seat in SEATS)
SCORE_COLUMNS = tuple(f"score_{seat}" for seat in SEATS)
NO_DEAL = ""  # The `deal_key` of a hand played with real cards, which has no stream of its own.

hands = Table(
    "view_hands",
    VIEWS,
    Column("id", Key, primary_key=True),
    Column("position", BigInteger, nullable=False, index=True),
    Column("game", Key, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("open", Boolean, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("voided", Boolean, nullable=False),
    Column("deal_key", Key, nullable=False, index=True),
    Column("tournament", Key),
    Column("round", Integer),
    Column("table_number", Integer),
    Column("board", Integer),
    *(Column(name, Key, nullable=False) for name in PLAYER_COLUMNS),
    *(Column(name, BigInteger) for name in SCORE_COLUMNS),
    Column("outcome", Text),
    Column("soloist", Integer),
    Column("bid", Integer),
    Column("escaped", Boolean, nullable=False),
    Column("source", Key, nullable=False),
    Index("view_hands_by_time", "at", "position"),
)

# No query starts from anything else: a hand that is not open has nothing to show.
_OPEN_HANDS = select(hands).where(hands.c.open)


class HandSummary(Struct, frozen=True):
    """`scores` are as played, but the other facts follow corrections. No void hand is `rated`."""

    id: str
    game: str
    at: int
    players: tuple[str, ...]
    scores: Scores
    outcome: str
    soloist: int | None
    bid: int | None
    escaped: bool
    rated: bool
    voided: bool
    placing: Placing | None
    source: Source


def deal_key(deal: Dealt) -> str:
    """The same for hands with the same cards and players, whatever was played."""
    cards = ["".join(sorted(hand)) for hand in deal.hands]
    text = " ".join((deal.game, str(deal.first), *cards, *deal.players))
    return sha256(text.encode()).hexdigest()[:16]


def played_at(deal: Dealt, dealt_at: int) -> int:
    if deal.imported and deal.imported.played_at:
        return round(datetime.fromisoformat(deal.imported.played_at).timestamp() * 1000)
    return dealt_at


class HandQueries(Queries):
    def get(self, id: str) -> HandSummary | None:
        return self.by_id([id]).get(id)

    def by_id(self, ids: Iterable[str]) -> dict[str, HandSummary]:
        wanted = [id for id in set(ids) if is_id("h", id)]
        rows = self._rows(_OPEN_HANDS.where(hands.c.id.in_(wanted)))
        return {row.id: summary_in(row) for row in rows}

    def in_log_order(self, at_a_time: int = 500) -> Iterator[list[HandSummary]]:
        after, query = 0, _OPEN_HANDS.order_by(hands.c.position).limit(at_a_time)
        while rows := self._rows(query.where(hands.c.position > after)):
            yield [summary_in(row) for row in rows]
            after = rows[-1].position


def summary_in(row: Any) -> HandSummary:
    placed = row.tournament is not None
    return HandSummary(
        id=row.id,
        game=row.game,
        at=row.at,
        players=(row.player_0, row.player_1, row.player_2, row.player_3),
        scores=(row.score_0, row.score_1, row.score_2, row.score_3),
        outcome=row.outcome,
        soloist=row.soloist,
        bid=row.bid,
        escaped=row.escaped,
        rated=row.rated and not row.voided,
        voided=row.voided,
        placing=Placing(row.tournament, row.round, row.table_number, row.board) if placed else None,
        source=row.source,
    )
