"""A real `sandayi serve` on loopback, and the tables that play on it."""

import asyncio
import gc
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import httpx

from application.accounts.credentials import Credentials
from application.players import add_player
from benchmarks.live.table import Table
from benchmarks.processes import next_line, running
from domain.players import player_id
from sandayi.wiring import open_club

SECONDS_A_MOVE = 2
OPENED_AT_ONCE = 20
PAUSES_WHILE_GROWING = (5, 15)
LONGEST_HEAD_START = 60  # Moves; about a hand, so that hands end all along and not together.
LONGEST_WAIT = 60


class Crowd:
    """Tables stand still between calls, which must come within a turn's 30 seconds."""

    def __init__(self, pid: int, site: httpx.AsyncClient, tokens: list[str], seed: int) -> None:
        self.pid = pid
        self.tables: list[Table] = []
        self._site = site
        self._tokens = tokens
        self._rng = Random(seed)

    @property
    def deals(self) -> int:
        return sum(table.deals for table in self.tables)

    async def grow(self, size: int) -> None:
        """Opens tables until there are so many. Those that are open move just often enough."""
        opening, grown = asyncio.Semaphore(OPENED_AT_ONCE), asyncio.Future[None]()

        async def play_on(table: Table) -> None:
            while not grown.done():
                await table.play()
                await asyncio.wait([grown], timeout=self._rng.uniform(*PAUSES_WHILE_GROWING))

        async def open_one(number: int) -> None:
            async with opening, asyncio.timeout(LONGEST_WAIT):
                self.tables.append(table := Table(Random(self._rng.random())))
                await table.open(self._site, number, self._tokens[4 * number : 4 * number + 4])
                for _ in range(self._rng.randrange(LONGEST_HEAD_START)):
                    await table.play()
            players.create_task(play_on(table))

        async with asyncio.TaskGroup() as players:
            for table in self.tables:
                players.create_task(play_on(table))
            async with asyncio.TaskGroup() as openers:
                for number in range(len(self.tables), size):
                    openers.create_task(open_one(number))
            grown.set_result(None)

    async def play(self, seconds: float, pause: float) -> list[float]:
        """A move at each table every `pause` seconds. Gives each move's latency."""
        latencies: list[float] = []
        began = time.perf_counter()

        async def play_at(table: Table) -> None:
            due = began + self._rng.random() * pause
            while max(due, now := time.perf_counter()) < began + seconds:
                if due > now:
                    await asyncio.sleep(due - now)
                latencies.append(await table.play())
                due += pause

        gc.disable()  # This program's own pauses would be timed as the server's.
        try:
            async with asyncio.timeout(seconds + LONGEST_WAIT), asyncio.TaskGroup() as players:
                for table in self.tables:
                    players.create_task(play_at(table))
        finally:
            gc.enable()
        return latencies


@asynccontextmanager
async def crowd_of(most_tables: int, seed: int, url: str | None) -> AsyncIterator[Crowd]:
    """With players enough for so many tables, none of which is open yet."""
    with TemporaryDirectory() as folder:
        tokens = await _sign_in(Path(folder), url, 4 * most_tables)
        options = ["--data", folder, "--host", "127.0.0.1", "--port", "0", "--lang", "en"]
        command = [sys.executable, "-m", "benchmarks.live.server", "serve", *options]
        with running(command, SANDAYI_DATABASE_URL=url or "") as server:
            address = next(word for word in next_line(server).split() if "//" in word)
            site = httpx.AsyncClient(base_url=address, trust_env=False, timeout=LONGEST_WAIT)
            crowd = Crowd(server.pid, site, tokens, seed)
            try:
                yield crowd
            finally:
                server.kill()
                for table in crowd.tables:
                    table.hang_up()
                await site.aclose()


async def _sign_in(folder: Path, url: str | None, players: int) -> list[str]:
    with open_club(folder, url) as club:
        if not club.store.is_empty():
            raise SystemExit("The benchmark fills its database with play. Give it an empty one.")
        handles = [f"牌友{number}" for number in range(players)]
        await asyncio.gather(*(add_player(club.writer, one, "system") for one in handles))
        credentials = Credentials(club.databases.accounts, club.clock)
        return [credentials.issue_link("session", player_id(one)) for one in handles]
