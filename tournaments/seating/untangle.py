"""Tabu search for a round in which the fewest unwanted pairs share a table."""

from collections.abc import Container, Sequence
from random import Random

from tournaments.seating.costs import Weights, swap, swap_changes, table_weight
from tournaments.seating.model import Seats, as_seats, pick


def untangle(
    tables: Sequence[Seats], weights: Weights, fixed: Container[int], steps: int, random: Random
) -> list[Seats]:
    """Return the lightest seating seen in `steps` swaps, none of which moves a `fixed` player.

    Among equally good swaps the one between the nearest tables is made.
    """
    best = list(tables)
    current = [list(table) for table in tables]
    loads = [table_weight(weights, table) for table in current]
    least = total = sum(loads)
    resting_until = [0] * len(weights)
    for step in range(steps):
        troubled = [
            (home, player)
            for home, table in enumerate(current)
            if loads[home]
            for player in table
            if player not in fixed and any(weights[player][mate] for mate in table)
        ]
        if not troubled:
            break
        home, player = pick(troubled, random)
        choice, limit = None, None
        for change, away, other in swap_changes(weights, current, home, player):
            if (limit is not None and change > limit) or other in fixed:
                continue
            if resting_until[other] <= step or total + change < least:
                option = (change, abs(away - home), random.random(), away, other)
                if choice is None or option < choice:
                    choice, limit = option, change
        if choice is None:
            continue
        change, _, _, away, other = choice
        swap(current[home], player, current[away], other)
        resting_until[player] = resting_until[other] = step + 2 + pick(range(3), random)
        for changed in (home, away):
            loads[changed] = table_weight(weights, current[changed])
        total += change
        if total < least:
            best, least = [as_seats(table) for table in current], total
    return best
