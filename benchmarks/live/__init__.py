"""A real server under a full house. It needs Linux, for /proc, and Node.js with npm for the peer.

Half the tables play each game in the 举手 hall, hand after hand, with random legal moves.
"""

from dataclasses import replace

import uvloop

from benchmarks.live.loads import MOST_TABLES, ceiling, human_pace, saturated
from benchmarks.postgres import empty_database
from benchmarks.rows import Row


def measure(seed: int, quick: bool) -> list[Row]:
    return [
        *uvloop.run(saturated(200, 5 if quick else 30, seed)),
        *uvloop.run(human_pace(100 if quick else 1_000, 4 if quick else 60, seed)),
    ]


def measure_ceiling(seed: int, quick: bool) -> list[Row]:
    def on(name: str, url: str | None) -> list[Row]:
        most = 100 if quick else MOST_TABLES
        rows = uvloop.run(ceiling(100 if quick else 500, 2 if quick else 20, seed, url, most))
        return [replace(row, work=f"{name}: {row.work}") for row in rows]

    with empty_database() as url:
        return on("SQLite", None) + on("PostgreSQL", url)
