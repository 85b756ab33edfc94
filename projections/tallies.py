"""What careers are read from: sums that follow the catalogue's cards, and each player's points.

The points are packed, a *stretch* of hands to a row, so that thousands of them are read in one go.
"""

import struct
from collections import defaultdict
from itertools import starmap
from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Connection, Integer, LargeBinary, Table, select

from projections.base import VIEWS, Key
from projections.bulk import Rows, add_all, delete_all, put_all
from projections.catalogue import Cards, HandCard, role_of
from projections.hands import HandSummary

# When a hand was played, its position in the log, and the player's points.
PACKED = struct.Struct("=3q")
PERIOD = 1 << 30  # Twelve days, in milliseconds.
VOLUME = 1 << 18  # Events. A stretch is within one of each, so that no import can make it long.


def _sums(name: str, *key: Column[Any]) -> Table:
    sums = (Column(figure, BigInteger, nullable=False) for figure in ("hands", "won", "points"))
    career = Column("career", Key, primary_key=True)
    return Table(name, VIEWS, career, *key, *sums, sqlite_with_rowid=False)


tallies = _sums(
    "view_tallies",
    Column("role", Key, primary_key=True),
    Column("bid", Integer, primary_key=True),
    Column("escaped", Boolean, primary_key=True),
)
rivals = _sums("view_rivals", Column("rival", Key, primary_key=True))
stretches = Table(
    "view_stretches",
    VIEWS,
    Column("stretch", Key, primary_key=True),  # The career, the period and the volume.
    Column("period", BigInteger, nullable=False),
    Column("hands", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

_Stretches = defaultdict[tuple[str, int], list[tuple[int, int, int]]]


def career_key(player: str, game: str) -> str:
    return f"{player} {game}"


def tally_cards(db: Connection, before: Cards, after: Cards) -> None:
    """What each card counted for is taken away, and what it counts for now is added."""
    old, new = _Counts(before, -1), _Counts(after, 1)
    for table, going, coming in ((tallies, old.roles, new.roles), (rivals, old.met, new.met)):
        add_all(db, table, going + coming)
        # A row of zeros would tell that a void hand had once counted.
        delete_all(db, table, going, table.c.hands == 0)
    _repack(db, old.packed, new.packed)


class _Counts:
    """Rows to add to each table of sums, and the hands of each stretch."""

    def __init__(self, cards: Cards, sign: int) -> None:
        self.roles, self.met, self.packed = Rows(), Rows(), _Stretches(list)
        for position, card in cards.items():
            if card.hand and card.hand.rated:
                self._count(position, card, card.hand, sign)

    def _count(self, position: int, card: HandCard, hand: HandSummary, sign: int) -> None:
        players, period = hand.players, hand.at // PERIOD
        soloist = None if hand.soloist is None else players[hand.soloist]
        for seat, player in enumerate(players):
            career, points = career_key(player, hand.game), card.points[seat]
            sums = sign, sign * (points > 0), sign * points
            role = role_of(hand, seat)
            self.roles.append((career, role, hand.bid or 0, seat in card.escapers, *sums))
            if player == soloist:
                self.met += [(career, other, *sums) for other in players if other != player]
            elif soloist:
                self.met.append((career, soloist, *sums))
            stretch = f"{career} {period} {position // VOLUME}"
            self.packed[stretch, period].append((hand.at, position, points))


def _repack(db: Connection, going: _Stretches, coming: _Stretches) -> None:
    touched = going.keys() | coming.keys()
    query = select(stretches.c.stretch, stretches.c.hands)
    query = query.where(stretches.c.stretch.in_([stretch for stretch, _ in touched]))
    stored, rows, emptied = dict(db.execute(query).all()), Rows(), []
    for key in touched:
        stretch, period = key
        held = [*PACKED.iter_unpack(stored.get(stretch, b""))]
        if key in going:
            held = [*set(held).difference(going[key])]
        if packed := b"".join(starmap(PACKED.pack, sorted(held + coming[key]))):
            rows.append((stretch, period, packed))
        else:
            emptied.append(stretch)
    put_all(db, stretches, rows)
    if emptied:
        db.execute(stretches.delete().where(stretches.c.stretch.in_(emptied)))
