"""Swiss seating: the fewest repeated pairs, then the closest scores, over the whole field."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from math import lcm
from random import Random

from tournaments.seating.costs import table_weight, weigh
from tournaments.seating.model import (
    Pair,
    Seats,
    Wishes,
    as_seats,
    in_fours,
    require_full_tables,
    require_possible_pins,
    shuffled,
)
from tournaments.seating.sweep import Field, sweep
from tournaments.seating.untangle import untangle

# All work is bounded by counts, so a seating can be reproduced on any machine.
_EXACT_PLAYERS = 16
_EXACT_WIDTH = 2**_EXACT_PLAYERS
_LEAST_WIDTH = 60
_WIDTH_TIMES_PLAYERS = 12_000
_SWAPS_WEIGHED = 400_000
_WINDOW_TABLES = 8
_WINDOW_WIDTH = 40


def swiss_tables(
    scores: Sequence[int | Fraction], met: Mapping[Pair, int], wishes: Wishes, seed: int
) -> list[Seats]:
    """Seat one round, best table first. The seed only chooses among equal scores and seatings."""
    players = len(scores)
    require_full_tables(players)
    require_possible_pins(wishes.pinned, players // 4)
    pins: dict[int, list[int]] = defaultdict(list)
    for player, table in sorted(wishes.pinned.items()):
        if 0 <= player < players:
            pins[table].append(player)
    field = _field(scores, met, wishes.apart, list(pins.values()))
    random = Random(seed)
    order = sorted(shuffled(range(players), random), key=lambda player: -field.scores[player])

    tables = _first_seating(field, order, list(pins.values()))
    width = max(_LEAST_WIDTH, _WIDTH_TIMES_PLAYERS // players)
    tables = _sweep_both_ways(field, tables, width)
    if players <= _EXACT_PLAYERS:
        tables = sweep(field, tables, _EXACT_WIDTH, upward=False)
    else:
        tables = _polish(field, tables)
        if any(table_weight(field.weights, table) for table in tables):
            steps = max(players // 2, _SWAPS_WEIGHED // players)
            lighter = untangle(tables, field.weights, field.parties, steps, random)
            if lighter != tables:
                tables = _polish(field, _sweep_both_ways(field, lighter, width))
    return _numbered(field, tables, order, pins)


def _field(
    scores: Sequence[int | Fraction],
    met: Mapping[Pair, int],
    apart: frozenset[Pair],
    pins: Sequence[Sequence[int]],
) -> Field:
    scale = lcm(*(score.denominator for score in scores))
    whole = [int(score * scale) for score in scores]
    pinned_elsewhere = combinations([group[0] for group in pins], 2)
    weights = weigh(
        len(whole),
        met,
        dict.fromkeys(apart, 1),
        dict.fromkeys(pinned_elsewhere, 1),
        unit=(max(whole) - min(whole)) * len(whole) + 1,
    )
    parties = {player: frozenset(group) for group in pins if len(group) > 1 for player in group}
    return Field(whole, weights, parties)


def _first_seating(
    field: Field, order: Sequence[int], pins: Sequence[Sequence[int]]
) -> list[Seats]:
    """Any seating that obeys the pins. No later step accepts a worse one, so they stay obeyed."""
    pinned = {player for group in pins for player in group}
    free = [player for player in order if player not in pinned]
    tables = []
    for group in pins:
        table = list(group)
        while len(table) < 4:
            table.append(_best_companion(field, table, free))
            free.remove(table[-1])
        tables.append(as_seats(table))
    return tables + in_fours(free)


def _best_companion(field: Field, table: Sequence[int], free: Sequence[int]) -> int:
    def cost(player: int) -> int:
        score, weight = field.scores[player], field.weights[player]
        return sum(weight[mate] + abs(field.scores[mate] - score) for mate in table)

    return min(free, key=cost)


def _sweep_both_ways(field: Field, tables: Sequence[Seats], width: int) -> list[Seats]:
    # A party may lie further apart than a sweep looks ahead, so its table is left to the polish.
    kept = [table for table in tables if not field.parties.keys().isdisjoint(table)]
    rest = [table for table in tables if field.parties.keys().isdisjoint(table)]
    for upward in (False, True):
        rest = sweep(field, rest, width, upward=upward)
    return kept + rest


def _polish(field: Field, tables: Sequence[Seats]) -> list[Seats]:
    """Sweep overlapping runs of neighbouring tables, each from its nearer end of the field.

    A sweep has the least choice at its last tables; this mends them.
    """
    tables = sorted(tables, key=lambda table: -sum(field.scores[player] for player in table))
    step = _WINDOW_TABLES // 2
    for start in range(0, max(1, len(tables) - step), step):
        window = slice(start, start + _WINDOW_TABLES)
        upward = 2 * (start + step) > len(tables)
        tables[window] = sweep(field, tables[window], _WINDOW_WIDTH, upward=upward)
    return tables


def _numbered(
    field: Field, tables: Sequence[Seats], order: Sequence[int], pins: Mapping[int, Sequence[int]]
) -> list[Seats]:
    """Give pinned tables their numbers, and the other numbers to the best tables first."""
    rank = {player: place for place, player in enumerate(order)}
    ranked = sorted(
        (as_seats(sorted(table, key=rank.__getitem__)) for table in tables),
        key=lambda table: ([-field.scores[player] for player in table], rank[table[0]]),
    )
    table_of = {player: table for table in ranked for player in table}
    pinned = {number: table_of[group[0]] for number, group in pins.items()}
    taken = set(pinned.values())
    unpinned = (table for table in ranked if table not in taken)
    return [pinned.get(number) or next(unpinned) for number in range(len(tables))]
