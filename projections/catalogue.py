"""The catalogue of open hands: how each now counts, and an index to find it by.

The index lists a hand under every *scope* that it can be sought in (the club, its event, each
player's role, each pair of opponents) and there under its *kind* (game, bid, outcome, escape,
dispute). Any search is then a few short runs of the index, however rare its combination.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace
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

from domain.chain import Entry
from domain.events import NO_SCORES, Event, Scores, Settled
from domain.ledger import Crediting, by_player
from projections.base import VIEWS, Key
from projections.bulk import Rows, by_name, insert_all, put_all
from projections.hands import HandSummary, hands, summary_in
from tournaments.docket import CaseOpened, Ruled
from tournaments.paper import HandEntered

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
    def read(cls, text: str) -> "Kind":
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
    if old:
        own = (column == bindparam(column.name) for column in index.primary_key)
        db.execute(index.delete().where(*own), by_name(index, old))
    if new := [row for place, card in changed.items() for row in index_rows(place, card)]:
        insert_all(db, index, new)
    put_all(db, catalogue, [(p, msgspec.json.encode(c).decode()) for p, c in changed.items()])


class CatalogueProjection:
    """Runs after the hand histories, whose rows it copies."""

    events = (Settled, HandEntered, Crediting, CaseOpened)

    def __init__(self, tally: Callable[[Connection, Cards, Cards], None]) -> None:
        self._tally = tally

    def apply(self, db: Connection, entries: list[Entry]) -> None:
        told: dict[str, list[Event]] = {}
        for entry in entries:
            for hand in _hands_in(entry):
                told.setdefault(hand, []).append(entry.event)
        rows = select(hands, catalogue.c.card).where(hands.c.id.in_(told))
        before, after = {}, {}
        for row in db.execute(rows.outerjoin(catalogue, catalogue.c.position == hands.c.position)):
            card = HandCard()
            if row.card:
                card = before[row.position] = read_card(row.card)
            after[row.position] = _after(card, told[row.id], summary_in(row), row.open)
        file_cards(db, before, after)
        self._tally(db, before, after)


def _hands_in(entry: Entry) -> list[str]:
    match event := entry.event:
        case Crediting():
            named = [one.hand for one in event.hands] + [one.hand for one in event.credits]
            ruled_on = event.ruling.hand if isinstance(event, Ruled) else None
            return list(dict.fromkeys([*named, ruled_on] if ruled_on else named))
        case CaseOpened():
            return [event.case.hand]
        case HandEntered():
            return [event.hand]
    return [entry.stream]


def _after(card: HandCard, events: list[Event], hand: HandSummary, open: bool) -> HandCard:
    """Adds up the ledger's own credits, so that it cannot disagree with a player's total."""
    points = by_player(card.hand.players, card.points) if card.hand else {}
    for event in events:
        settled = event.settled if isinstance(event, HandEntered | Ruled) else event
        if isinstance(settled, Settled):
            card = replace(card, escapers=tuple(escape.seat for escape in settled.escapes))
            if hand.placing is None:
                points = by_player(hand.players, settled.scores)
        if isinstance(event, CaseOpened | Ruled):
            card = replace(card, disputed=True, ruled=card.ruled or isinstance(event, Ruled))
        for credit in event.credits if isinstance(event, Crediting) else ():
            if credit.hand == hand.id:
                points[credit.player] = points.get(credit.player, 0) + credit.points
    by_seat = tuple(points.get(player, 0) for player in hand.players)
    return replace(card, hand=hand, points=by_seat) if open else card
