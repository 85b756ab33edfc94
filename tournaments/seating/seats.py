"""The order of players at a table, so that everybody has each seat about equally often."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations

from tournaments.seating.model import Schedule, Seats, as_seats, in_fours

_NEVER = (0, 0, 0, 0)


def balance_seats(tables: Sequence[Seats], sat: Mapping[int, Sequence[int]]) -> list[Seats]:
    """Order each table for one round; `sat[player][seat]` counts the earlier rounds."""

    def strain(order: Sequence[int]) -> int:
        # Squared, so that two players a little out of balance beat one who is far out.
        counts = (sat.get(player, _NEVER) for player in order)
        return sum((count[seat] - min(count)) ** 2 for seat, count in enumerate(counts))

    return [as_seats(min(permutations(table), key=strain)) for table in tables]


def balance_schedule(schedule: Sequence[Sequence[Seats]]) -> Schedule:
    """Order all tables so that, after any round, a player's seat counts differ by at most 1.

    This colours the edges of the bipartite graph of players and tables by halving it twice:
    first into the lower and upper two seats, then each half into single seats.
    """
    players = [player for tables in schedule for table in tables for player in table]
    seated = [0] * len(players)
    for upper, half in enumerate(_halve(range(len(players)), players)):
        for odd, quarter in enumerate(_halve(half, players)):
            seated[2 * upper + odd :: 4] = [players[place] for place in quarter]
    ordered = iter(in_fours(seated))
    return [[next(ordered) for _ in tables] for tables in schedule]


def _halve(places: Iterable[int], players: Sequence[int]) -> tuple[list[int], list[int]]:
    """Split places so that neighbours (2i, 2i+1) part, as do a player's successive two."""
    places = list(places)
    twin = [-1] * len(places)
    unpaired: dict[int, int] = {}
    for index, place in enumerate(places):
        earlier = unpaired.pop(players[place], None)
        if earlier is None:
            unpaired[players[place]] = index
        else:
            twin[index], twin[earlier] = earlier, index

    # The two kinds of link form paths and even cycles. Paths must be walked from an end.
    side = [-1] * len(places)
    for index in (*unpaired.values(), *range(0, len(places), 2)):
        while index >= 0 and side[index] < 0:
            side[index], side[index ^ 1] = 0, 1
            index = twin[index ^ 1]
    halves: tuple[list[int], list[int]] = ([], [])
    for place, chosen in zip(places, side, strict=True):
        halves[chosen].append(place)
    return halves
