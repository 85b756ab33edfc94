"""Seat a field table by table, keeping the most promising partial seatings (a beam search).

With no pair to avoid, the best seating cuts the players, sorted by score, into fours. A partial
seating is charged its *excess* over that ideal: its own cost plus the ideal cost of those still
waiting, less the ideal cost of all. The excess never falls as tables are added, so it prunes
safely; with a beam too wide to fill, the search is exact.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from tournaments.seating.costs import Weights, table_weight
from tournaments.seating.model import Seats, in_fours

# Combinations tried for one table of one partial seating. Enough for all those of 24 players.
_EFFORT = 2500
# Shared among the tables of a field, so that a history full of obstacles cannot stall a large one.
_EFFORT_FOR_FIELD = 2_000_000
_LEAST_EFFORT_FOR_TABLE = 8000


@dataclass(frozen=True)
class Field:
    """Whole-number scores, and pair weights that outweigh any sum of score ranges."""

    scores: Sequence[int]
    weights: Weights
    parties: dict[int, frozenset[int]]  # for each of several players pinned to one table: all

    def spread(self, tables: Iterable[Seats]) -> int:
        levels = ([self.scores[player] for player in table] for table in tables)
        return sum(max(level) - min(level) for level in levels)

    def cost(self, tables: Sequence[Seats]) -> int:
        return self.spread(tables) + sum(table_weight(self.weights, table) for table in tables)

    def splits_party(self, table: Seats) -> bool:
        return any(not self.parties[one].issubset(table) for one in table if one in self.parties)


class _Partial(NamedTuple):
    excess: int
    waiting: int  # a bit for each place in the order of the sweep
    table: Seats | None
    before: _Partial | None


class _Beam:
    """The `width` cheapest partial seatings with a given number of tables."""

    def __init__(self, width: int, cutoff: int) -> None:
        self.width = width
        self.cutoff = cutoff  # an excess this large is of no use
        self._by_waiting: dict[int, _Partial] = {}

    def offer(self, excess: int, waiting: int, table: Seats, before: _Partial) -> None:
        rival = self._by_waiting.get(waiting)
        if rival is None or excess < rival.excess:
            self._by_waiting[waiting] = _Partial(excess, waiting, table, before)
            if len(self._by_waiting) > self.width * 3 // 2:
                kept = self.cheapest()
                self._by_waiting = {partial.waiting: partial for partial in kept}
                self.cutoff = kept[-1].excess

    def cheapest(self) -> list[_Partial]:
        return sorted(self._by_waiting.values(), key=itemgetter(0))[: self.width]


def sweep(field: Field, tables: Sequence[Seats], width: int, *, upward: bool) -> list[Seats]:
    """Reseat the players of `tables` more cheaply, or return the tables as they are."""
    order = sorted(
        (player for table in tables for player in table),
        key=field.scores.__getitem__,
        reverse=not upward,
    )
    excess_to_beat = field.cost(tables) - field.spread(in_fours(order))
    partials = [_Partial(0, (1 << len(order)) - 1, None, None)]
    allowed = max(_LEAST_EFFORT_FOR_TABLE, 4 * _EFFORT_FOR_FIELD // len(field.scores))
    for _ in tables:
        beam, effort = _Beam(width, excess_to_beat), 0
        for partial in partials:
            if partial.excess >= beam.cutoff or effort > allowed:
                break
            effort += _add_table(field, order, partial, beam)
        partials = beam.cheapest()
    if not partials:
        return list(tables)
    seated, last = [], partials[0]
    while last.table and last.before:
        seated.append(last.table)
        last = last.before
    return seated if upward else seated[::-1]


def _waiting(order: Sequence[int], bits: int) -> Iterator[tuple[int, int]]:
    while bits:
        bit = bits & -bits
        bits ^= bit
        yield order[bit.bit_length() - 1], bit


def _add_table(field: Field, order: Sequence[int], partial: _Partial, beam: _Beam) -> int:
    """Offer the tables the first waiting player could lead, nearest first; return the effort."""
    scores, weights = field.scores, field.weights
    queue = _waiting(order, partial.waiting)
    leader, leader_bit = next(queue)
    # reach_k is the excess from stretching a table that has k players as far as the current
    # candidate. Unfinished tables store their excess less the reach at their latest player.
    reach_1 = reach_2 = reach_3 = 0
    twos: list[tuple[int, int, int]] = []
    threes: list[tuple[int, int, int, int]] = []
    previous, effort = leader, 0
    for passed, (player, bit) in enumerate(queue, start=1):
        # A gap between scores is paid by the new table, and by a later one unless the players
        # passed over fill whole tables. The ideal paid it unless all those passed did.
        gap = abs(scores[previous] - scores[player])
        previous = player
        beyond_ideal = passed % 4 == 0
        reach_1 += gap * (beyond_ideal + (passed % 4 != 1))
        reach_2 += gap * (beyond_ideal + (passed % 4 != 2))
        reach_3 += gap * (beyond_ideal + (passed % 4 != 3))

        room = beam.cutoff - partial.excess
        twos = [two for two in twos if two[0] + reach_2 < room]
        threes = [three for three in threes if three[0] + reach_3 < room]
        effort += 1 + len(twos) + len(threes)
        if effort > _EFFORT or not (twos or threes or reach_1 < room):
            break
        weight = weights[player]
        with_leader = weight[leader]
        if with_leader >= room:
            continue

        base = partial.excess + reach_3 + with_leader
        for stored, second, third, waiting in threes:
            excess = base + stored + weight[second] + weight[third]
            if excess < beam.cutoff:
                table = (leader, second, third, player)
                if not (field.parties and field.splits_party(table)):
                    beam.offer(excess, waiting ^ bit, table, partial)
        for stored, second, waiting in twos:
            added = stored + reach_2 + with_leader + weight[second]
            if added < room:
                threes.append((added - reach_3, second, player, waiting ^ bit))
        twos.append((reach_1 + with_leader - reach_2, player, partial.waiting ^ leader_bit ^ bit))
    return effort
