"""Bend a given seating to the director's wishes with as few swaps as can be found."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from tournaments.seating.costs import swap, swap_changes, table_weight, weigh
from tournaments.seating.model import Pair, Seats, Wishes, as_seats, require_possible_pins
from tournaments.seating.untangle import untangle

_SWAPS_WEIGHED = 400_000


class _Result(NamedTuple):
    clashes: int
    swaps: int
    weight: int
    tables: list[Seats]


def honour(tables: Sequence[Seats], met: Mapping[Pair, int], wishes: Wishes) -> list[Seats]:
    """Obey the pins; then the fewest apart pairs together, swaps and repeats, in that order.

    Wishes about players who are not seated are ignored. Whoever is not swapped keeps their seat.
    """
    room = _Room(tables, met, wishes)
    if not room.misplaced() and not room.clashes():
        return list(tables)
    best = _greedy(_Room(tables, met, wishes))
    search = _Search(room, best)
    for swaps in range(1, best.swaps + 1):
        if swaps <= search.best.swaps:
            search.extend(swaps, frozenset(), frozenset())
    return search.best.tables


class _Room:
    """A seating that is being changed, and the wishes that concern it."""

    def __init__(self, tables: Sequence[Seats], met: Mapping[Pair, int], wishes: Wishes) -> None:
        self.tables = [list(table) for table in tables]
        self.table_of = {player: home for home, table in enumerate(tables) for player in table}
        seated = self.table_of.keys()
        self.pinned = {one: home for one, home in sorted(wishes.pinned.items()) if one in seated}
        require_possible_pins(self.pinned, len(tables))
        self.apart = sorted(pair for pair in wishes.apart if seated >= set(pair))
        self.weights = weigh(max(seated, default=0) + 1, met, dict.fromkeys(self.apart, 1))
        self.clash_weight = sum(met.values()) + 1

    def misplaced(self) -> list[int]:
        return [player for player, home in self.pinned.items() if self.table_of[player] != home]

    def clashes(self) -> list[Pair]:
        return [pair for pair in self.apart if self.table_of[pair[0]] == self.table_of[pair[1]]]

    def swaps_for(self, player: int) -> Iterator[tuple[int, int]]:
        """Yield (change in weight, other) for the swaps that the pins allow `player` to make."""
        home, wanted = self.table_of[player], self.pinned.get(player)
        for change, away, other in swap_changes(self.weights, self.tables, home, player):
            if wanted in (None, away) and self.pinned.get(other) != away:
                yield change, other

    def swap(self, one: int, other: int) -> None:
        home, away = self.table_of[one], self.table_of[other]
        swap(self.tables[home], one, self.tables[away], other)
        self.table_of[one], self.table_of[other] = away, home

    def result(self, swaps: int) -> _Result:
        weight = sum(table_weight(self.weights, table) for table in self.tables)
        tables = [as_seats(table) for table in self.tables]
        return _Result(weight // self.clash_weight, swaps, weight, tables)


def _greedy(room: _Room) -> _Result:
    """A good answer, found quickly for any number of wishes."""
    swaps = 0
    for player in room.misplaced():
        home = room.table_of[player]
        if home != room.pinned[player]:
            # Best is to displace one who is wanted here, then one who must move anyway.
            *_, other = min(
                (room.pinned.get(other) != home, other not in room.pinned, change, other)
                for change, other in room.swaps_for(player)
            )
            room.swap(player, other)
            swaps += 1
    for pair in room.clashes():
        if room.table_of[pair[0]] == room.table_of[pair[1]]:
            options = [(*option, player) for player in pair for option in room.swaps_for(player)]
            if options:
                before = len(room.clashes())
                _, other, player = min(options)
                room.swap(player, other)
                if len(room.clashes()) < before:
                    swaps += 1
                else:
                    room.swap(player, other)
    result = room.result(swaps)
    if not result.clashes:
        return result

    # No single swap helps any more, but a longer way round may.
    apart = weigh(len(room.weights), dict.fromkeys(room.apart, 1))
    steps = _SWAPS_WEIGHED // (len(room.table_of) + 64)
    untangled = untangle(result.tables, apart, room.pinned, steps, Random(0))
    for home, table in enumerate(untangled):
        for player in table:
            if room.table_of[player] != home:
                room.swap(player, next(one for one in room.tables[home] if one not in table))
                swaps += 1
    return min(result, room.result(swaps))


class _Search:
    """Try every way of making a given number of swaps, until the work allowed is spent.

    Of a broken wish's players one must move, and can be moved straight to where they will stay.
    """

    def __init__(self, room: _Room, best: _Result) -> None:
        self.room = room
        self.best = best
        self._work = 0

    def extend(self, swaps: int, moved: frozenset[int], excused: frozenset[Pair]) -> None:
        room = self.room
        if self._work > _SWAPS_WEIGHED:
            return
        self._work += len(room.pinned) + len(room.apart) + 8
        misplaced, clashes = room.misplaced(), room.clashes()
        if not misplaced and len(clashes) <= self.best.clashes:
            self._work += len(room.table_of)
            self.best = min(self.best, room.result(len(moved)))

        # A swap places at most two players and mends at most two tables.
        troubled = len({room.table_of[one] for one, _ in clashes}) - self.best.clashes
        if max(1, len(misplaced), troubled) > 2 * (swaps - len(moved)):
            return
        clash = next((pair for pair in clashes if pair not in excused), None)
        movers = [player for player in misplaced[:1] or clash or () if player not in moved]
        self._work += len(movers) * len(room.table_of)
        options = [(*option, player) for player in movers for option in room.swaps_for(player)]
        for _, other, player in sorted(options):
            if other not in moved and self._work <= _SWAPS_WEIGHED:
                room.swap(player, other)
                self.extend(swaps, moved | {player}, excused)
                room.swap(player, other)
        if clash and not misplaced and len(excused) < self.best.clashes:
            self.extend(swaps, moved, excused | {clash})
