"""Measure seating: `python -m benchmarks.seating`. Times are seconds of processor time."""

from collections import Counter
from collections.abc import Callable
from math import comb
from time import process_time
from typing import Any
from unittest.mock import patch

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


def timed(function: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = process_time()
    result = function(*arguments)
    return process_time() - start, result


def swiss_speed() -> None:
    print("Swiss: players, rounds, slowest round, repeat-free rounds (least of 2 events)")
    sizes = [(players, 12) for players in (16, 24, 32, 40, 48, 64, 100, 400, 1000, 2000)]
    for players, rounds in [*sizes, (400, MAX_ROUNDS)]:
        slowest, clean = 0.0, rounds
        for points in SCORINGS:
            event = swiss_event(players, rounds, 1, points)
            for round_ in range(rounds):
                seconds, (_, met, tables) = timed(next, event)
                slowest = max(slowest, seconds)
                if repeats(tables, met):
                    clean = min(clean, round_)
        print(f"{players:6} {rounds:3} {slowest:6.2f} {clean:3}")


def swiss_hard_history() -> None:
    print("Swiss, each player having met the nearest 74 on either side: players, time, repeats")
    for players in (400, 2000):
        met = {(a, b): 1 for a in range(players) for b in range(a + 1, min(players, a + 75))}
        seconds, tables = timed(swiss_tables, range(players, 0, -1), met, NO_WISHES, 1)
        print(f"{players:6} {seconds:6.2f} {repeats(tables, met):3}")


def swiss_repeats_at_64() -> None:
    found = sum(
        repeats(tables, met)
        for seed in range(0, 250, 10)
        for points in SCORINGS
        for _, met, tables in swiss_event(64, 7, seed, points)
    )
    print(f"Repeated pairs in 50 events of 64 players and 7 rounds: {found}")


def swiss_quality() -> None:
    print("Swiss, rounds 2-7 of 2 events: players, then (repeats, range) as is and with more work")
    for players in (20, 32, 64, 400):
        rounds = [
            (scores, met)
            for points in SCORINGS
            for scores, met, _ in list(swiss_event(players, 7, 1, points))[1:]
        ]
        usual = swiss_totals(rounds)
        width = max(swiss._WIDTH_TIMES_PLAYERS, swiss._LEAST_WIDTH * players)
        with (
            patch.object(swiss, "_EXACT_PLAYERS", 20),
            patch.object(swiss, "_WIDTH_TIMES_PLAYERS", 20 * width),
            patch.object(swiss, "_SWAPS_WEIGHED", 20 * swiss._SWAPS_WEIGHED),
            patch.object(sweep, "_EFFORT_FOR_FIELD", 20 * sweep._EFFORT_FOR_FIELD),
        ):
            print(f"{players:6}", usual, swiss_totals(rounds))


def swiss_totals(rounds: list[tuple[list[int], Counter[tuple[int, int]]]]) -> tuple[int, int]:
    repeated = ranges = 0
    for scores, met in rounds:
        tables = swiss_tables(scores, met, NO_WISHES, 1)
        repeated += repeats(tables, met)
        ranges += score_range(tables, scores)
    return repeated, ranges


def fixed_lengths() -> None:
    print("Fixed: players:rounds before the first repeat")
    for players in (*range(13, 44), *range(44, 176, 4)):
        clean = 1
        while clean < MAX_ROUNDS and max(meetings(fixed_schedule(players, clean + 1)).values()) < 2:
            clean += 1
        print(f"{players}:{clean}", end=" ")
    large = range(172, MAX_PLAYERS + 1, 4)
    most = max(max(meetings(fixed_schedule(players, MAX_ROUNDS)).values()) for players in large)
    print(f"\nMost meetings of a pair in {MAX_ROUNDS} rounds, all full fields from 172: {most}")


def fixed_speed() -> None:
    print("Fixed: players, rounds, time, {meetings: pairs}")
    for players, rounds in ((12, 5), (22, 8), (44, 14), (203, 7), (203, 50), (1998, 50)):
        seconds, schedule = timed(fixed_schedule, players, rounds)
        met = meetings(schedule)
        counts = {0: comb(players, 2) - len(met), **Counter(sorted(met.values()))}
        print(f"{players:6} {rounds:3} {seconds:6.2f} {counts}")


if __name__ == "__main__":
    swiss_speed()
    swiss_hard_history()
    swiss_repeats_at_64()
    swiss_quality()
    fixed_speed()
    fixed_lengths()
