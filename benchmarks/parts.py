"""The parts that can be measured. Each is loaded only when asked for, since some need a peer."""

import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pkgutil import resolve_name

from benchmarks.rows import Row

MAIN_PARTS = {
    "rules": "rules:measure",
    "live": "live:measure",
    "logs": "logs:measure",
    "scale": "scale:measure",
    "score": "score:measure",
}
PARTS = MAIN_PARTS | {
    "ceiling": "live:measure_ceiling",
    "large-logs": "logs:measure_large",
    "postgres-logs": "logs:measure_postgres",
    "tournament-logs": "logs:measure_tournaments",
    "seating": "seating:measure",
    "review": "review:measure",
    "quick-bots": "bots:measure_quick",
    "strong-bots": "bots:measure_strong",
    "finding": "finding:measure",
    "hall-lists": "hall_lists:measure",
    "crashes": "crashes:measure",
    "failover": "failover:measure",
}


def measurer(part: str) -> Callable[[int, bool], list[Row]]:
    return resolve_name(f"benchmarks.{PARTS[part]}")


def measure_apart(part: str, seed: int, quick: bool) -> list[Row]:
    """In a new process, which has no other part's heap or caches and prints to standard error."""
    with ProcessPoolExecutor(1, get_context("spawn"), os.dup2, (2, 1)) as process:
        return process.submit(_measure, part, seed, quick).result()


def _measure(part: str, seed: int, quick: bool) -> list[Row]:
    return measurer(part)(seed, quick)
