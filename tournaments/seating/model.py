"""The vocabulary and limits that every kind of seating shares."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from random import Random

import msgspec

Seats = tuple[int, int, int, int]
Pair = tuple[int, int]  # the smaller index first
Schedule = list[list[Seats]]  # rounds of tables

MAX_PLAYERS = 2000


class Wishes(msgspec.Struct, frozen=True):
    """The director's wishes. Pins always hold; pairs are kept apart wherever that can be done."""

    apart: frozenset[Pair] = frozenset()
    pinned: Mapping[int, int] = {}  # player -> table


def as_seats(table: Iterable[int]) -> Seats:
    first, second, third, fourth = table
    return first, second, third, fourth


def in_fours(players: Sequence[int]) -> list[Seats]:
    return [as_seats(players[start : start + 4]) for start in range(0, len(players), 4)]


def pairs_at(table: Iterable[int]) -> Iterable[Pair]:
    return combinations(sorted(table), 2)


def meetings(schedule: Iterable[Iterable[Iterable[int]]]) -> Counter[Pair]:
    """How often each pair shares a table in these rounds."""
    return Counter(pair for tables in schedule for table in tables for pair in pairs_at(table))


def shuffled(players: Iterable[int], random: Random) -> list[int]:
    """Unlike `Random.shuffle`, this gives the same order on every version of Python."""
    return sorted(players, key=lambda _: random.random())


def pick[T](options: Sequence[T], random: Random) -> T:
    """Unlike `Random.choice`, this picks the same on every version of Python."""
    return options[int(random.random() * len(options))]


def require_full_tables(players: int) -> None:
    if players % 4 or not 4 <= players <= MAX_PLAYERS:
        raise ValueError(f"players must be a multiple of 4 from 4 to {MAX_PLAYERS}, not {players}")


def require_possible_pins(pinned: Mapping[int, int], tables: int) -> None:
    for table, count in Counter(pinned.values()).items():
        if not 0 <= table < tables:
            raise ValueError(f"a pin names table {table}, but the tables are 0 to {tables - 1}")
        if count > 4:
            raise ValueError(f"{count} players are pinned to table {table}, which has 4 seats")
