"""Takes the host away from a busy tournament again and again. Any loss is an error."""

import asyncio
import signal
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

import httpx

from benchmarks.postgres import empty_database
from benchmarks.rows import Row
from tests.crashes.harness import busy_hall
from tests.servers.fleet import Fleet

PEOPLE = 16
BLOWS = {"killed": signal.SIGKILL, "frozen": signal.SIGSTOP, "stopped": signal.SIGTERM}
MOST_MOVES_BETWEEN_BLOWS = 80
REQUESTS = 200


async def run(url: str, times: int, seed: int) -> list[Row]:
    random, waits = Random(seed), {name: list[float]() for name in BLOWS}
    with tempfile.TemporaryDirectory() as folder:
        async with busy_hall(Path(folder), url, PEOPLE, 2 * times + 2, Fleet) as fleet:
            for name in [*BLOWS] * times:
                fleet.thinking_seconds = 0.3  # Or the tournament would end during the start-ups.
                await fleet.add_standby()
                fleet.thinking_seconds = 0
                await fleet.moves(random.randint(1, MOST_MOVES_BETWEEN_BLOWS))
                struck, waited = await fleet.strike(BLOWS[name])
                waits[name].append(waited)
                if name == "frozen":
                    struck.process.send_signal(signal.SIGCONT)
                await struck.process.wait()
            await fleet.finish()
            requests = await _requests(fleet)
        fleet.check()
    rows = [
        Row(f"Failover: host {name}, {what} of {times}", figure(seconds), "s", at_most=5)
        for name, seconds in waits.items()
        for what, figure in (("median", statistics.median), ("worst", max))
    ]
    moves = Row("Failover: moves acknowledged, none of them lost", len(fleet.acknowledged), "")
    return [*rows, moves, *requests]


async def _requests(fleet: Fleet) -> list[Row]:
    standby, rows = await fleet.add_standby(), []
    paths = {"a tournament's page": f"/tournaments/{fleet.tournaments[0]}", "passed on": "/rooms"}
    async with httpx.AsyncClient(headers=fleet.players[0].headers, trust_env=False) as site:
        for name, path in paths.items():
            taken = {address: list[float]() for address in (standby.address, fleet.address)}
            for address in [*taken] * REQUESTS:
                began = time.perf_counter()
                (await site.get(f"http://{address}{path}")).raise_for_status()
                taken[address].append(1000 * (time.perf_counter() - began))
            there, at_host = map(statistics.median, taken.values())
            rows.append(Row(f"A standby's answer: {name}", there, "ms", "the host's", at_host))
    return rows


def measure(seed: int, quick: bool) -> list[Row]:
    with empty_database() as url:
        return asyncio.run(run(url, 1 if quick else 10, seed))
