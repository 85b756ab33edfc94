"""The best known blocks of rounds, from which every fixed schedule starts."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from random import Random

from tournaments.seating.byes import with_byes
from tournaments.seating.model import Schedule, Seats, as_seats, in_fours, meetings, shuffled
from tournaments.seating.transversal import transversal_rounds

# Eight or twelve players repeat a pair in round two whatever is done. Turning these first rounds
# about the last player has every pair meet three times in 7 or 11 rounds.
_WHIST_STARTS = {
    4: (3, 0, 1, 2),
    8: (7, 0, 1, 3, 2, 4, 5, 6),
    12: (11, 0, 4, 5, 1, 2, 8, 10, 3, 6, 7, 9),
}


def starting_schedules(players: int, rounds: int) -> Iterator[Schedule]:
    """One schedule if the tables are full; else two, from the next full field down and up."""
    if players % 4 == 0:
        yield _repeated(players, rounds)
    else:
        below = players - players % 4
        for size in (below, below + 4):
            yield with_byes(_repeated(size, rounds), players)


def _repeated(players: int, rounds: int) -> Schedule:
    """Play the block again as often as needed, renumbered each time so that tables differ."""
    block = _block(players, rounds)
    schedule = list(block)
    random = Random(players)
    while len(schedule) < rounds:
        names = shuffled(range(players), random)
        schedule += [_renamed(tables, names) for tables in block]
    return schedule[:rounds]


def _block(players: int, wanted: int) -> Schedule:
    """Repeat-free rounds (from 16 players up): as many as are known, or at least `wanted`."""
    if players in _WHIST_STARTS:
        pivot = players - 1
        start = _WHIST_STARTS[players]
        return [
            in_fours([player if player == pivot else (player + turn) % pivot for player in start])
            for turn in range(pivot)
        ]
    if players in _packaged():
        return _packaged()[players]
    across = transversal_rounds(players // 4, wanted)
    return across if len(across) == wanted else _with_rounds_inside_groups(across, wanted)


def _with_rounds_inside_groups(across: Schedule, wanted: int) -> Schedule:
    """The players of one group have not met, so each group can play a schedule of its own.

    Where that leaves players over, they sit at their tables of the first round, which is given up.
    """
    size = len(across[0])
    given_up = 1 if size % 4 else 0
    most = min(wanted - len(across) + given_up, (size - 1) // 3)
    if given_up:
        most = min(most, size // (size % 4))  # each of those tables serves once
    inside = max(map(_repeat_free_start, starting_schedules(size, most)), key=len)
    groups = list(zip(*across[0], strict=True))
    schedule = across[given_up:]
    for tables in inside:
        left_over = sorted(set(range(size)).difference(*tables))
        own = [table for group in groups for table in _renamed(tables, group)]
        schedule.append(own + [across[0][place] for place in left_over])
    return schedule


def _repeat_free_start(schedule: Schedule) -> Schedule:
    while max(meetings(schedule).values()) > 1:
        schedule = schedule[:-1]
    return schedule


def _renamed(tables: Sequence[Seats], names: Sequence[int]) -> list[Seats]:
    return [as_seats(names[player] for player in table) for table in tables]


@cache
def _packaged() -> dict[int, Schedule]:
    """Schedules of the greatest possible length, stored with players numbered from 1."""
    stored = json.loads(files(__package__).joinpath("schedules.json").read_bytes())
    return {
        int(players): [[as_seats(one - 1 for one in table) for table in round_] for round_ in block]
        for players, block in stored.items()
    }
