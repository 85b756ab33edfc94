"""Kills a real server again and again in mid-tournament: `python -m benchmarks.crashes`."""

import argparse
import asyncio
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from inspect import unwrap
from pathlib import Path
from random import Random

from tests.crashes.harness import busy_hall
from tests.postgres import postgres_cluster
from tournaments.events import Resumed

PEOPLE = 16
MOST_MOVES_BETWEEN_KILLS = 80
KILLS_A_ROUND = 4  # A round has about 200 moves, so the kills end before the tournament does.


async def run(name: str, url: str | None, kills: int, seed: int) -> None:
    random, began = Random(seed), time.perf_counter()
    doubled = range(0, kills, 5)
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
    print(
        f"{name}: {kills} kills in play and {len(doubled)} in start-up, "
        f"{hall.rounds} rounds, {len(hall.acknowledged):,} moves "
        f"acknowledged, {len(log):,} events, nothing lost, {time.perf_counter() - began:.0f} s",
    )
    print(f"  restarts within the clients' tournament: {people}; the bots': {bots}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50, help="in play, on each database")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    asyncio.run(run("SQLite", None, asked.kills, asked.seed))
    with contextmanager(unwrap(postgres_cluster))() as cluster:
        asyncio.run(run("PostgreSQL", f"{cluster}/postgres", asked.kills, asked.seed))


if __name__ == "__main__":
    main()
