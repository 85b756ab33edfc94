"""Local search that spreads the repeated meetings of a whole schedule evenly."""

from collections.abc import Mapping
from math import comb
from random import Random

from tournaments.seating.costs import count_table, swap, swap_changes, weigh
from tournaments.seating.model import Pair, Schedule, as_seats, meetings, pairs_at, pick

_SWAPS_WEIGHED = 600_000
_UPHILL_CHANCE = 0.02
_PAIRS_PARTED = 6  # by one swap; each gives back one less than the count that includes this round


def repeats(met: Mapping[Pair, int]) -> int:
    """A pair's second meeting counts 1, its third 2, and so on: least when spread evenly."""
    return sum(comb(count, 2) for count in met.values())


def spread_repeats(schedule: Schedule, players: int) -> Schedule:
    """Lower `repeats` by swaps within rounds, keeping the byes and never raising the top count."""
    counts = meetings(schedule)
    level, above = divmod(counts.total(), comb(players, 2))
    ideal = comb(players, 2) * comb(level, 2) + above * level
    least = total = repeats(counts)
    if total == ideal or players < 8:
        return schedule

    top = max(counts.values())
    met = weigh(players, counts)
    rounds = [[list(table) for table in tables] for tables in schedule]
    random = Random(players)
    since_best: list[tuple[list[int], int, list[int], int]] = []
    crowded: list[tuple[list[list[int]], int, Pair]] = []
    work = 0
    while work < _SWAPS_WEIGHED and least > ideal:
        if not crowded:
            crowded = [
                (tables, home, pair)
                for tables in rounds
                for home, table in enumerate(tables)
                for pair in pairs_at(table)
                if met[pair[0]][pair[1]] > max(level, 1)
            ]
            work += len(rounds) * players
        tables, home, pair = crowded.pop(pick(range(len(crowded)), random))
        player, here = pick(pair, random), tables[home]
        if player not in here:
            continue
        work += players + 16
        limit = random.random() < _UPHILL_CHANCE
        options = sorted(
            (change + _PAIRS_PARTED, random.random(), away, other)
            for change, away, other in swap_changes(met, tables, home, player)
            if change + _PAIRS_PARTED <= limit
        )
        for change, _, away, other in options:
            there = tables[away]
            joining = [met[player][mate] for mate in there if mate != other]
            joining += [met[other][mate] for mate in here if mate != player]
            if max(joining) < top:
                for table in (here, there):
                    count_table(met, table, -1)
                swap(here, player, there, other)
                for table in (here, there):
                    count_table(met, table, 1)
                since_best.append((here, other, there, player))
                total += change
                break
        if total < least:
            least = total
            since_best.clear()
    for undoing in reversed(since_best):
        swap(*undoing)
    return [[as_seats(table) for table in tables] for tables in rounds]
