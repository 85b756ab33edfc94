"""A real server under a full house: `python -m benchmarks.live [--saturated]`.

Half the tables play each game in the 举手 hall, hand after hand. It needs Linux, for /proc.
"""

import argparse
import asyncio
import gc
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import httpx
import msgspec
import uvloop
from websockets.asyncio.client import connect

from application.accounts.credentials import Credentials
from application.players import add_player
from domain.players import player_id
from sandayi.wiring import open_club

ROOMS = ("anshan-raise", "bendi-raise-masses")
SECONDS_A_MOVE = 2
WAVES = 41
OPENED_AT_ONCE = 10
LONGEST_SET_UP = 300
LONGEST_WAIT = 30


class Frame(msgspec.Struct):
    turn: int | None


class Heard(msgspec.Struct):
    """As much of any message as the benchmark reads."""

    type: str
    hand: str | None = None
    version: int | None = None
    frame: Frame | None = None
    commitment: str | None = None
    ready: dict[str, Any] | None = None
    hints: list[str] | None = None
    code: str | None = None


_decode = msgspec.json.Decoder(Heard).decode
_command_ids = count()


class Table:
    """Four sockets, each of which plays its first hint."""

    def __init__(self, listeners: asyncio.TaskGroup) -> None:
        self.hands_dealt = 0
        self._listeners = listeners
        self._sockets: list[Any] = []
        self._heard: list[dict[str, Heard]] = [{} for _ in range(4)]
        self._news = asyncio.Event()
        self._last_arrival = 0.0

    async def open(self, site: httpx.AsyncClient, number: int, sessions: list[str]) -> None:
        for seat, session in enumerate(sessions):
            headers = {"Authorization": f"Bearer {session}"}
            wanted = {"number": number // 2 + 1, "seat": seat}
            path = f"/api/rooms/{ROOMS[number % 2]}/seats"
            seated = (await site.post(path, json=wanted, headers=headers)).raise_for_status()
            address = f"ws://{site.base_url.netloc.decode()}/api/live?table={seated.json()['id']}"
            socket = await connect(address, additional_headers=headers, proxy=None)
            self._sockets.append(socket)
            self._listeners.create_task(self._listen(seat, socket))

    async def play(self) -> float:
        """One move, after any deal. Gives the seconds from its sending until all four have it."""
        hand = self._heard[0].get("hand")
        if hand is None or hand.frame.turn is None:
            hand = await self._deal(hand and hand.hand)
        seat = hand.frame.turn
        self._heard[seat].pop("hints", None)
        await self._send(seat, type="hint")
        await self._until(lambda: "hints" in self._heard[seat])
        move, sent = self._heard[seat]["hints"].hints[0], time.perf_counter()
        await self._send(seat, type="move", hand=hand.hand, version=hand.version, move=move)
        await self._until(lambda: all(h["hand"].version > hand.version for h in self._heard))
        return self._last_arrival - sent

    def hang_up(self) -> None:
        for socket in self._sockets:
            socket.transport.abort()
        self._sockets.clear()

    async def _deal(self, last: str | None) -> Heard:
        await self._until(lambda: all("table" in h and h["table"].ready for h in self._heard))
        for seat, heard in enumerate(self._heard):
            cut = {"commitment": heard["table"].commitment, "words": os.urandom(8).hex()}
            await self._send(seat, type="ready", **cut)
        await self._until(lambda: all("hand" in h and h["hand"].hand != last for h in self._heard))
        self.hands_dealt += 1
        return self._heard[0]["hand"]

    async def _send(self, seat: int, **command: Any) -> None:
        text = msgspec.json.encode({"id": f"c{next(_command_ids)}", **command})
        await self._sockets[seat].send(text, text=True)

    async def _listen(self, seat: int, socket: Any) -> None:
        try:
            while True:
                heard = _decode(await socket.recv(decode=False))
                if heard.code:
                    raise RuntimeError(f"the server said {heard.code}")
                if heard.type == "hand":
                    self._last_arrival = time.perf_counter()
                self._heard[seat]["hints" if heard.hints else heard.type] = heard
                self._news.set()
        except Exception:
            if self._sockets:
                raise

    async def _until(self, happened: Callable[[], bool]) -> None:
        async with asyncio.timeout(LONGEST_WAIT):
            while not happened():
                self._news.clear()
                await self._news.wait()


async def sign_in(folder: Path, players: int) -> list[str]:
    with open_club(folder) as club:
        handles = [f"牌友{number}" for number in range(players)]
        await asyncio.gather(*(add_player(club.writer, one, "system") for one in handles))
        credentials = Credentials(club.databases.accounts, club.clock)
        return [credentials.issue_link("session", player_id(one)) for one in handles]


@contextmanager
def serving(folder: Path) -> Iterator[tuple[int, str]]:
    """Gives the server's process id and address."""
    options = ["--data", str(folder), "--host", "127.0.0.1", "--port", "0", "--lang", "en"]
    command = [sys.executable, "-m", "sandayi", "serve", *options]
    environment = os.environ | {"SANDAYI_DATABASE_URL": ""}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            yield server.pid, next(w for w in server.stdout.readline().split() if "//" in w)
        finally:
            server.kill()


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


async def set_up(tables: list[Table], address: str, sessions: list[str]) -> None:
    """Opens tables in waves and keeps the earlier ones moving, so that hands end all along."""
    opening, opened = asyncio.Semaphore(OPENED_AT_ONCE), []

    async def open_one(site: httpx.AsyncClient, number: int) -> None:
        async with opening:
            await tables[number].open(site, number, sessions[4 * number : 4 * number + 4])
        opened.append(tables[number])

    async with httpx.AsyncClient(base_url=address, trust_env=False, timeout=LONGEST_WAIT) as site:
        for wave in range(WAVES):
            await asyncio.gather(*(open_one(site, n) for n in range(wave, len(tables), WAVES)))
            await asyncio.gather(*(table.play() for table in opened))


async def play(
    table: Table, until: float, pause: float, latencies: list[float], waits: list[float]
) -> None:
    """`waits` count from when each move was due, so a stall that holds up a hint shows too."""
    due = time.perf_counter() + random.random() * pause
    await asyncio.sleep(due - time.perf_counter())
    while time.perf_counter() < until:
        latencies.append(await table.play())
        waits.append(time.perf_counter() - due)
        due = due + pause if pause else time.perf_counter()
        await asyncio.sleep(min(due, until) - time.perf_counter())


def spread(seconds: list[float]) -> str:
    ordered = sorted(seconds)
    median, p99, worst = (ordered[int(part * (len(ordered) - 1))] * 1000 for part in (0.5, 0.99, 1))
    return f"median {median:.1f} ms, 99% {p99:.1f} ms, worst {worst:.0f} ms"


async def measure(pid: int, address: str, sessions: list[str], seconds: int, pause: float) -> None:
    latencies: list[float] = []
    waits: list[float] = []
    async with asyncio.TaskGroup() as listeners:
        tables = [Table(listeners) for _ in sessions[::4]]
        async with asyncio.timeout(LONGEST_SET_UP):
            await set_up(tables, address, sessions)
        gc.disable()  # This program's own pauses would be timed as the server's.
        dealt, cpu = sum(table.hands_dealt for table in tables), cpu_seconds(pid)
        began, own_cpu = time.perf_counter(), time.process_time()
        until = began + seconds
        await asyncio.gather(*(play(one, until, pause, latencies, waits) for one in tables))
        took, cpu = time.perf_counter() - began, cpu_seconds(pid) - cpu
        own_cpu = time.process_time() - own_cpu
        for table in tables:
            table.hang_up()

    moves, dealt = len(latencies), sum(table.hands_dealt for table in tables) - dealt
    print(f"{len(tables):,} tables, {len(sessions):,} sockets, {took:.0f} s")
    print(f"  {moves:,} moves ({moves / took:,.0f} a second) and {dealt:,} deals")
    print(f"  from send to all four seats: {spread(latencies)}")
    print(f"  with the hint and any deal: {spread(waits)}")
    print(f"  server: {peak_megabytes(pid):.0f} MB at most, {cpu / moves * 1000:.2f} ms CPU a move")
    print(f"  share of a core: server {cpu / took:.0%}, clients {own_cpu / took:.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--saturated", action="store_true", help="move without pausing")
    parser.add_argument("--tables", type=int, help="1,000, or 200 when saturated")
    parser.add_argument("--seconds", type=int, default=60)
    asked = parser.parse_args()
    tables = asked.tables or (200 if asked.saturated else 1_000)
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory() as folder:
        sessions = asyncio.run(sign_in(Path(folder), 4 * tables))
        with serving(Path(folder)) as (pid, address):
            pause = 0 if asked.saturated else SECONDS_A_MOVE
            uvloop.run(measure(pid, address, sessions, asked.seconds, pause))


if __name__ == "__main__":
    main()
