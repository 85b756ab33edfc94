"""The three loads: saturated beside the peer, at human pace, and growing until it is slow."""

import asyncio
import sys
import time
from dataclasses import dataclass

from application.audit.sealer import SEAL_EVERY_SECONDS
from benchmarks.live import peer
from benchmarks.live.crowd import SECONDS_A_MOVE, Crowd, crowd_of
from benchmarks.processes import allow_open_files, cpu_seconds, peak_megabytes
from benchmarks.rows import Row

WARM_UP_SECONDS = 4  # Node compiles the peer's hot code meanwhile.
TURN_SECONDS = 5
SLOWEST_MS = 100
SPARE_FILES = 200
MOST_TABLES = 6_000  # One client address has about 28,000 ports.


async def saturated(tables: int, seconds: int, seed: int, url: str | None = None) -> list[Row]:
    """The two servers take turns, so that both meet the same machine.

    Each is charged all that it uses from its first move until its last has been sealed and folded.
    """
    allow_open_files()
    with peer.seated_peer(tables) as other:
        async with crowd_of(tables, seed, url) as crowd:
            await crowd.grow(tables)
            await asyncio.to_thread(other.saturate, WARM_UP_SECONDS)
            pids, deals = (crowd.pid, other.pid), crowd.deals
            before, turns = [*map(cpu_seconds, pids)], max(seconds // TURN_SECONDS, 1)
            ours = theirs = 0
            for _ in range(turns):
                ours += len(await crowd.play(TURN_SECONDS, pause=0))
                theirs += await asyncio.to_thread(other.saturate, TURN_SECONDS)
            await asyncio.sleep(SEAL_EVERY_SECONDS)
            our_cpu, their_cpu = (cpu_seconds(p) - b for p, b in zip(pids, before, strict=True))
            _note(f"{ours:,} moves and {crowd.deals - deals:,} deals; the peer {theirs:,} moves")
    work, took = f"live moves, {tables:,} saturated tables", turns * TURN_SECONDS
    our_cost, their_cost = our_cpu / ours * 1e6, their_cpu / theirs * 1e6
    return [
        Row(f"{work}: server CPU", our_cost, "µs a move", peer.NAME, their_cost, at_most=1 / 2),
        Row(f"{work}: rate", ours / took, "moves a second", peer.NAME, theirs / took),
    ]


async def human_pace(tables: int, seconds: int, seed: int, url: str | None = None) -> list[Row]:
    allow_open_files()
    async with crowd_of(tables, seed, url) as crowd:
        await crowd.grow(tables)
        return (await _at_human_pace(crowd, seconds)).rows()


async def ceiling(
    step: int, seconds: int, seed: int, url: str | None = None, most: int = MOST_TABLES
) -> list[Row]:
    """Adds `step` tables at a time. One slow reading is taken again before it is believed."""
    most = min((allow_open_files() - SPARE_FILES) // 4, most)
    held, bound = None, "the load's limit of open files and ports"
    async with crowd_of(most, seed, url) as crowd:
        for size in [*range(step, most, step), most]:
            await crowd.grow(size)
            if (pace := await _at_human_pace(crowd, seconds)).p99 > SLOWEST_MS:
                pace = await _at_human_pace(crowd, seconds)
            if pace.p99 > SLOWEST_MS:
                bound = f"{SLOWEST_MS} ms at the 99th percentile"
                break
            held = pace
    found = Row(f"most tables at human pace, within {bound}", held.tables if held else 0, "tables")
    return [found, *(held.rows() if held else [])]


@dataclass(frozen=True)
class _Pace:
    tables: int
    median: float
    p99: float
    cpu_a_move: float
    megabytes: float

    def rows(self) -> list[Row]:
        work = f"live moves, {self.tables:,} tables at human pace"
        return [
            Row(f"{work}: median latency", self.median, "ms"),
            Row(f"{work}: 99th percentile", self.p99, "ms", at_most=SLOWEST_MS),
            Row(f"{work}: server CPU", self.cpu_a_move, "µs a move"),
            Row(f"{work}: peak memory", self.megabytes, "MB"),
        ]


async def _at_human_pace(crowd: Crowd, seconds: int) -> _Pace:
    cpu, own_cpu = cpu_seconds(crowd.pid), time.process_time()
    latencies = sorted(await crowd.play(seconds, SECONDS_A_MOVE))
    cpu, own_cpu = cpu_seconds(crowd.pid) - cpu, time.process_time() - own_cpu
    moves, tables = len(latencies), len(crowd.tables)
    median, p99, worst = (latencies[int(part * (moves - 1))] * 1000 for part in (0.5, 0.99, 1))
    _note(
        f"{tables:,} tables, {moves / seconds:,.0f} moves a second: median {median:.1f} ms, "
        f"99% {p99:.1f} ms, worst {worst:.0f} ms; "
        f"share of a core: server {cpu / seconds:.0%}, clients {own_cpu / seconds:.0%}"
    )
    return _Pace(tables, median, p99, cpu / moves * 1e6, peak_megabytes(crowd.pid))


def _note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
