"""Kills a real server again and again in mid-tournament. Any loss is an error."""

import asyncio
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from benchmarks.postgres import empty_database
from benchmarks.rows import Row
from tests.crashes.harness import busy_hall
from tournaments.events import Resumed

PEOPLE = 16
MOST_MOVES_BETWEEN_KILLS = 80
KILLS_A_ROUND = 4  # A round has about 200 moves, so the kills end before the tournament does.


async def run(name: str, url: str | None, kills: int, seed: int) -> list[Row]:
    random, doubled = Random(seed), range(0, kills, 5)
    with tempfile.TemporaryDirectory() as folder:
        async with busy_hall(Path(folder), url, PEOPLE, kills // KILLS_A_ROUND + 2) as hall:
            for number in range(kills):
                # At full speed a server dies before its first timed seal, so the last go slowly.
                hall.thinking_seconds = 0.3 if number >= 0.8 * kills else 0
                await hall.crash(random, MOST_MOVES_BETWEEN_KILLS, twice=number in doubled)
            hall.thinking_seconds = 0
            await hall.finish()
        log = hall.check()
    resumed = Counter(entry.stream for entry in log if isinstance(entry.event, Resumed))
    people, bots = (resumed[id] for id in hall.tournaments)
    counts = {
        "kills in play": kills,
        "kills in start-up": len(doubled),
        "rounds": hall.rounds,
        "moves acknowledged, none of them lost": len(hall.acknowledged),
        "events": len(log),
        "restarts within the clients' tournament": people,
        "restarts within the bots' tournament": bots,
    }
    return [Row(f"Crashes on {name}: {what}", count, "") for what, count in counts.items()]


def measure(seed: int, quick: bool) -> list[Row]:
    kills = 2 if quick else 50
    rows = asyncio.run(run("SQLite", None, kills, seed))
    with empty_database() as url:
        return rows + asyncio.run(run("PostgreSQL", url, kills, seed))
