"""What it costs to put players at one table, and how a swap changes that."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from tournaments.seating.model import Pair

Weights = list[list[int]]  # symmetric: the price of two players sharing a table


def weigh(players: int, *tiers: Mapping[Pair, int], unit: int = 1) -> Weights:
    """Price pairs so that one unit of a later tier outweighs all the earlier tiers together.

    Pairs that name an index beyond `players` cannot meet and are ignored.
    """
    weights = [[0] * players for _ in range(players)]
    for tier in tiers:
        for (one, other), count in tier.items():
            if one != other and 0 <= one < players and 0 <= other < players:
                weights[one][other] = weights[other][one] = weights[one][other] + count * unit
        unit *= sum(tier.values()) + 1
    return weights


def table_weight(weights: Weights, table: Iterable[int]) -> int:
    return sum(weights[one][other] for one, other in combinations(table, 2))


def count_table(met: Weights, table: Iterable[int], times: int) -> None:
    for one, other in combinations(table, 2):
        met[one][other] = met[other][one] = met[one][other] + times


def swap_changes(
    weights: Weights, tables: Sequence[Sequence[int]], home: int, player: int
) -> Iterator[tuple[int, int, int]]:
    """Yield (change in weight, table, other) for each swap of `player` away from table `home`."""
    # Unrolled, because every search spends most of its time here.
    mine = weights[player]
    one, two, three = (weights[mate] for mate in tables[home] if mate != player)
    leaving = one[player] + two[player] + three[player]
    for away, table in enumerate(tables):
        if away != home:
            a, b, c, d = table
            moving = mine[a] + mine[b] + mine[c] + mine[d] - leaving
            for other in table:
                theirs = weights[other]
                old = theirs[a] + theirs[b] + theirs[c] + theirs[d]
                new = one[other] + two[other] + three[other]
                yield moving - mine[other] + new - old, away, other


def swap(one_table: list[int], one: int, other_table: list[int], other: int) -> None:
    one_table[one_table.index(one)] = other
    other_table[other_table.index(other)] = one
