"""The catalogue of open hands: how each now counts, and an index to find it by.

The index lists a hand under every *scope* that it can be sought in (the club, its event, each
player's role, each pair of opponents) and there under its *kind* (game, bid, outcome, escape,
dispute). Any search is then a few short runs of the index, however rare its combination.
"""

from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct
from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    PrimaryKeyConstraint,
    Table,
    Text,
    bindparam,
    select,
)

from domain.events import NO_SCORES, Scores
from projections.base import VIEWS, Key
from projections.bulk import Rows, delete_all, insert_all, put_all
from projections.hands import HandSummary

# "neither" is everyone's role in a hand that ended before anyone won the bidding.
SeatRole = Literal["soloist", "opponent", "neither"]
ROLES: tuple[SeatRole, ...] = ("soloist", "opponent", "neither")
WHOLE_CLUB = ""

catalogue = Table(
    "view_catalogue",
    VIEWS,
    Column("position", BigInteger, primary_key=True, autoincrement=False),
    Column("card", Text, nullable=False),
)
index = Table(
    "view_catalogue_index",
    VIEWS,
    Column("scope", Key),
    Column("kind", Key),
    Column("at", BigInteger),
    Column("position", BigInteger),
    Column("tournament", Key),
    PrimaryKeyConstraint("scope", "kind", "at", "position"),
    sqlite_with_rowid=False,
)
CARDS = select(catalogue).where(catalogue.c.position.in_(bindparam("positions", expanding=True)))


class Kind(NamedTuple):
    game: str
    bid: int  # 0 if there was none.
    outcome: str
    escaped: bool
    disputed: bool

    def __str__(self) -> str:
        return f"{self.game} {self.bid} {self.outcome} {self.escaped:d} {self.disputed:d}"

    @classmethod
    def read(cls, text: str) -> Kind:
        game, bid, outcome, escaped, disputed = text.split()
        return cls(game, int(bid), outcome, escaped == "1", disputed == "1")


class HandCard(Struct, frozen=True, array_like=True):
    """`hand` is None until the hand is open. `points` are by seat, under the rulings."""

    hand: HandSummary | None = None
    points: Scores = NO_SCORES
    escapers: tuple[int, ...] = ()
    disputed: bool = False  # Someone objected to it, or a director ruled on it.
    ruled: bool = False


Cards = dict[int, HandCard]  # By the hand's position in the log.

read_card = msgspec.json.Decoder(HandCard).decode


def role_of(hand: HandSummary, seat: int) -> SeatRole:
    return "neither" if hand.soloist is None else "soloist" if hand.soloist == seat else "opponent"


def role_scope(player: str, role: SeatRole) -> str:
    return f"{player} {role}"


def duel_scope(soloist: str, opponent: str) -> str:
    return f"{soloist} {opponent}"


def index_rows(position: int, card: HandCard) -> Rows:
    if (hand := card.hand) is None:
        return []
    players, event = hand.players, hand.placing.tournament if hand.placing else None
    scopes = [WHOLE_CLUB, *(role_scope(p, role_of(hand, seat)) for seat, p in enumerate(players))]
    if hand.soloist is not None:
        soloist = players[hand.soloist]
        scopes += [duel_scope(soloist, other) for other in players if other != soloist]
    kind = str(Kind(hand.game, hand.bid or 0, hand.outcome, hand.escaped, card.disputed))
    scopes += [event] if event else []
    return [(scope, kind, hand.at, position, event) for scope in scopes]


def file_cards(db: Connection, before: Cards, after: Cards) -> None:
    changed = {place: card for place, card in after.items() if before.get(place) != card}
    old = [row for place in changed.keys() & before for row in index_rows(place, before[place])]
    new = [row for place, card in changed.items() for row in index_rows(place, card)]
    delete_all(db, index, old)
    insert_all(db, index, new)
    put_all(db, catalogue, [(p, msgspec.json.encode(c).decode()) for p, c in changed.items()])
