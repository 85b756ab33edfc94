"""What careers are read from: sums that follow the catalogue's cards, and each player's points.

The points are packed, a *stretch* of hands to a row, so that thousands of them are read in one go.
"""

import struct
from collections import defaultdict
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Integer,
    LargeBinary,
    Table,
    bindparam,
    select,
)

from projections.base import VIEWS, Key
from projections.bulk import add_all, put_all
from projections.catalogue import Cards, role_of

# When a hand was played, its position in the log, and the player's points.
PACKED = struct.Struct("=3q")
PERIOD = 1 << 30  # Twelve days, in milliseconds.
VOLUME = 1 << 18  # Events. A stretch is within one of each, so that no import can make it long.
SUMS = ("hands", "won", "points")


def _sums(name: str, *key: Column[Any]) -> Table:
    sums = (Column(name, BigInteger, nullable=False) for name in SUMS)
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

# For each key, the points of the hands that come in and of those that go out.
_Moves = defaultdict[tuple[Any, ...], tuple[list[Any], list[Any]]]


def career_key(player: str, game: str) -> str:
    return f"{player} {game}"


def tally_cards(db: Connection, before: Cards, after: Cards) -> None:
    by_role, by_rival, by_stretch = (_Moves(lambda: ([], [])) for _ in range(3))
    for way, cards in enumerate((after, before)):
        for position, card in cards.items():
            if (hand := card.hand) is None or not hand.rated:
                continue
            players, period = hand.players, hand.at // PERIOD
            for seat, (player, points) in enumerate(zip(players, card.points, strict=True)):
                career, role = career_key(player, hand.game), role_of(hand, seat)
                by_role[career, role, hand.bid or 0, seat in card.escapers][way].append(points)
                stretch = f"{career} {period} {position // VOLUME}"
                by_stretch[stretch, period][way].append((hand.at, position, points))
                if hand.soloist is not None:
                    for other in players if role == "soloist" else (players[hand.soloist],):
                        if other != player:
                            by_rival[career, other][way].append(points)
    _add_up(db, tallies, by_role)
    _add_up(db, rivals, by_rival)
    _repack(db, by_stretch)


def _add_up(db: Connection, table: Table, moves: _Moves) -> None:
    names, rows, emptied = table.c.keys(), [], []
    for key, (coming, going) in moves.items():
        won = sum(map(_is_won, coming)) - sum(map(_is_won, going))
        sums = len(coming) - len(going), won, sum(coming) - sum(going)
        rows.append(dict(zip(names, key + sums, strict=True)))
        if going:
            emptied.append(rows[-1])
    add_all(db, table, rows)
    if emptied:  # A row of zeros would show whether a void hand had come in the same page.
        own = (column == bindparam(column.name) for column in table.primary_key)
        db.execute(table.delete().where(*own, table.c.hands == 0), emptied)


_is_won = (0).__lt__


def _repack(db: Connection, moves: _Moves) -> None:
    touched = stretches.c.stretch.in_([stretch for stretch, _ in moves])
    stored = dict(db.execute(select(stretches.c.stretch, stretches.c.hands).where(touched)).all())
    rows, emptied = [], []
    for (stretch, period), (coming, going) in moves.items():
        held = {*PACKED.iter_unpack(stored.get(stretch, b""))}.difference(going).union(coming)
        if packed := b"".join([PACKED.pack(*hand) for hand in sorted(held)]):
            rows.append({"stretch": stretch, "period": period, "hands": packed})
        else:
            emptied.append(stretch)
    put_all(db, stretches, rows)
    if emptied:
        db.execute(stretches.delete().where(stretches.c.stretch.in_(emptied)))
