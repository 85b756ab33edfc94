"""Schedules fixed before play starts."""

from functools import lru_cache

from tournaments.seating.designs import starting_schedules
from tournaments.seating.model import MAX_PLAYERS, Schedule, meetings
from tournaments.seating.seats import balance_schedule
from tournaments.seating.spread import repeats, spread_repeats

MAX_ROUNDS = 50


def fixed_schedule(players: int, rounds: int) -> Schedule:
    """Every round's tables, in seat order. A player missing from a round has a bye."""
    if not 4 <= players <= MAX_PLAYERS:
        raise ValueError(f"players must be from 4 to {MAX_PLAYERS}, not {players}")
    if not 1 <= rounds <= MAX_ROUNDS:
        raise ValueError(f"rounds must be from 1 to {MAX_ROUNDS}, not {rounds}")
    return [list(tables) for tables in _schedule(players, rounds)]  # a copy spares the cache


@lru_cache(maxsize=16)
def _schedule(players: int, rounds: int) -> Schedule:
    tried = []
    for start in starting_schedules(players, rounds):
        schedule = spread_repeats(start, players)
        met = meetings(schedule)
        tried.append((max(met.values()), repeats(met), schedule))
        if not repeats(met):
            break
    return balance_schedule(min(tried)[-1])
