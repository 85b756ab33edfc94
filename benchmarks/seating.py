"""How fast and how well players are seated."""

from collections import Counter
from collections.abc import Iterator
from math import comb
from unittest.mock import patch

from benchmarks.rows import Row
from benchmarks.timing import timed
from tests.seating.simulated import (
    NO_WISHES,
    card_points,
    place_points,
    repeats,
    score_range,
    swiss_event,
)
from tournaments.seating import (
    MAX_PLAYERS,
    MAX_ROUNDS,
    fixed_schedule,
    meetings,
    sweep,
    swiss,
    swiss_tables,
)

SCORINGS = (card_points, place_points)
SWISS_FIELDS = (16, 24, 32, 40, 48, 64, 100, 400, 1000, 2000)
FIXED_SIZES = ((12, 5), (22, 8), (44, 14), (203, 7), (203, 50), (1998, 50))


def measure(seed: int, quick: bool) -> list[Row]:
    if quick:
        return [
            *swiss_speed(8, 2, seed),
            *swiss_hard_history(8, seed),
            swiss_repeats(8, 2, range(seed, seed + 1)),
            *swiss_quality(8, seed),
            *fixed_speed(16, 5),
            fixed_length(16),
            most_meetings(range(172, 173), 2),
        ]
    measured = [
        *(swiss_speed(players, 12, seed) for players in SWISS_FIELDS),
        swiss_speed(400, MAX_ROUNDS, seed),
        *(swiss_hard_history(players, seed) for players in (400, 2000)),
        [swiss_repeats(64, 7, range(seed, seed + 250, 10))],
        *(swiss_quality(players, seed) for players in (20, 32, 64, 400)),
        *(fixed_speed(*size) for size in FIXED_SIZES),
        map(fixed_length, (*range(13, 44), *range(44, 176, 4))),
        [most_meetings(range(172, MAX_PLAYERS + 1, 4), MAX_ROUNDS)],
    ]
    return [row for rows in measured for row in rows]


def swiss_speed(players: int, rounds: int, seed: int) -> Iterator[Row]:
    """The worse of an event under each scoring."""
    slowest, clean = 0.0, rounds
    for points in SCORINGS:
        event = swiss_event(players, rounds, seed, points)
        for round_ in range(rounds):
            seconds, (_, met, tables) = timed(next, event)
            slowest = max(slowest, seconds)
            if repeats(tables, met):
                clean = min(clean, round_)
    yield Row(f"Swiss, {players:,} players: slowest of {rounds} rounds", slowest, "s")
    yield Row(f"Swiss, {players:,} players: before a repeat", clean, f"of {rounds} rounds")


def swiss_hard_history(players: int, seed: int) -> Iterator[Row]:
    met = {(a, b): 1 for a in range(players) for b in range(a + 1, min(players, a + 75))}
    seconds, tables = timed(swiss_tables, range(players, 0, -1), met, NO_WISHES, seed)
    name = f"Swiss, {players:,} players who have met the nearest 74 on either side"
    yield Row(name, seconds, "s")
    yield Row(name, repeats(tables, met), "repeats")


def swiss_repeats(players: int, rounds: int, seeds: range) -> Row:
    events = [swiss_event(players, rounds, seed, points) for seed in seeds for points in SCORINGS]
    found = sum(repeats(tables, met) for event in events for _, met, tables in event)
    return Row(
        f"Swiss, {len(events)} events of {players} players, {rounds} rounds", found, "repeats"
    )


def swiss_quality(players: int, seed: int) -> Iterator[Row]:
    """Rounds 2 to 7 of an event under each scoring, beside the same with far more work."""
    rounds = [
        (scores, met)
        for points in SCORINGS
        for scores, met, _ in list(swiss_event(players, 7, seed, points))[1:]
    ]

    def totals() -> tuple[int, int]:
        repeated = ranges = 0
        for scores, met in rounds:
            tables = swiss_tables(scores, met, NO_WISHES, seed)
            repeated += repeats(tables, met)
            ranges += score_range(tables, scores)
        return repeated, ranges

    repeated, ranges = totals()
    width = max(swiss._WIDTH_TIMES_PLAYERS, swiss._LEAST_WIDTH * players)
    with (
        patch.object(swiss, "_EXACT_PLAYERS", 20),
        patch.object(swiss, "_WIDTH_TIMES_PLAYERS", 20 * width),
        patch.object(swiss, "_SWAPS_WEIGHED", 20 * swiss._SWAPS_WEIGHED),
        patch.object(sweep, "_EFFORT_FOR_FIELD", 20 * sweep._EFFORT_FOR_FIELD),
    ):
        least_repeated, least_ranges = totals()
    name, beside = f"Swiss, {players} players", "twenty times the work"
    yield Row(f"{name}: sum of score ranges", ranges, "points", beside, least_ranges)
    yield Row(f"{name}: beyond those of {beside}", repeated - least_repeated, "repeats")


def fixed_speed(players: int, rounds: int) -> Iterator[Row]:
    seconds, schedule = timed(fixed_schedule, players, rounds)
    name, met = f"Fixed, {players:,} players, {rounds} rounds", meetings(schedule)
    yield Row(name, seconds, "s")
    for times, pairs in {0: comb(players, 2) - len(met), **Counter(sorted(met.values()))}.items():
        yield Row(f"{name}: meeting {times}×", pairs, "pairs")


def fixed_length(players: int) -> Row:
    clean = 1
    while clean < MAX_ROUNDS and _most_meetings(players, clean + 1) < 2:
        clean += 1
    return Row(f"Fixed, {players} players: before a repeat", clean, "rounds")


def most_meetings(fields: range, rounds: int) -> Row:
    most = max(_most_meetings(players, rounds) for players in fields)
    name = f"Fixed, full fields of {fields[0]} to {fields[-1]:,}, {rounds} rounds"
    return Row(f"{name}: most meetings of a pair", most, "")


def _most_meetings(players: int, rounds: int) -> int:
    return max(meetings(fixed_schedule(players, rounds)).values())
