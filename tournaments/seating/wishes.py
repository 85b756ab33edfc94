"""Bending a given seating to the director's wishes."""

from collections.abc import Mapping, Sequence

from tournaments.seating.model import Pair, Seats, Wishes, in_fours


def honour(tables: Sequence[Seats], met: Mapping[Pair, int], wishes: Wishes) -> list[Seats]:
    order = [player for table in tables for player in table]
    for player, table in sorted(wishes.pinned.items()):
        if player in order and (here := order.index(player)) // 4 != table:
            seats = range(4 * table, 4 * table + 4)
            there = next(seat for seat in seats if wishes.pinned.get(order[seat]) != table)
            order[here], order[there] = order[there], order[here]
    return in_fours(order)
