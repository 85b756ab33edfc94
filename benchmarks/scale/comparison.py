"""Builds the two clubs, serves them side by side, and sums up what was timed."""

import os
import shutil
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from application.clock import Clock
from benchmarks.rows import Row
from benchmarks.scale import past, probes
from benchmarks.scale.present import Scene, stage
from benchmarks.scale.servers import serving
from benchmarks.scale.timing import SUSPECT, Timing, sensible, timed
from sandayi.wiring import open_club
from tests.clock import HOUR, FakeClock
from web.app import create_app

SIZES = (10_000, 100_000)
QUICK_SIZES = (400, 800)
SAMPLES = 7
MOST_GROWTH = 1.3
SLOWEST_PAGE = 50  # Milliseconds.
WORST_SHOWN = 5


@dataclass(frozen=True)
class Comparison:
    """Each pair is the small club's and the big one's, in milliseconds."""

    sizes: tuple[int, int]
    timings: list[Timing]
    start_up: tuple[float, ...]
    download: tuple[float, ...]


def measure(seed: int, quick: bool) -> list[Row]:
    return rows_of(compare(seed, quick))


def compare(seed: int, quick: bool, keep: Path | None = None, only: str = "") -> Comparison:
    """Clubs in `keep` are built once, and only copies are served. `only` is part of a route."""
    sizes, samples = (QUICK_SIZES, 1) if quick else (SIZES, SAMPLES)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="sandayi-scale-")))
        folders, scenes = [scratch / str(hands) for hands in sizes], []
        for folder, hands in zip(folders, sizes, strict=True):
            _provide(folder, hands, seed, keep)
            own, reads = _staged(folder, hands, seed)
            scenes.append(own)
        os.sync()  # Or the copying would still be going on under the first timings.
        clubs, starts = list(zip(folders, scenes, strict=True)), []
        for _ in range(samples - 1):
            for club in clubs:
                with serving(*club) as server:
                    starts.append(server.start_up)
        servers = [stack.enter_context(serving(*club)) for club in clubs]
        starts += [server.start_up for server in servers]

        reads = sensible([one for one in reads if only in one.route], servers)
        if quick:
            reads = list({one.route: one for one in reads}.values())
        timings = timed(reads, servers, samples, Random(seed))
        everything = "/api/records" + ("" if only in "/api/records" else "?escaped=true")
        download = [one.request("GET", everything).milliseconds for one in servers]
        timings += timed([w for w in probes.writes() if only in w.route], servers, samples, None)
    return Comparison(sizes, timings, (median(starts[::2]), median(starts[1::2])), tuple(download))


def rows_of(found: Comparison) -> list[Row]:
    at, beside = (f"at {hands:,} hands" for hands in reversed(found.sizes))

    def grown(work: str, times: tuple[float, ...], most: float | None = MOST_GROWTH) -> Row:
        return Row(f"{work}, {at}", times[1], "ms", f"itself {beside}", times[0], at_most=most)

    worst: dict[tuple[str, str], Timing] = {}  # Of each route, the worst first.
    for timing in sorted(found.timings, key=Timing.ratio, reverse=True):
        worst.setdefault((timing.probe.method, timing.probe.route), timing)
    routes = list(worst.values())
    over = sum(timing.ratio() > MOST_GROWTH for timing in routes)
    rows = [
        grown("serve's start-up", found.start_up),
        grown(f"the median of {len(routes)} routes", routes[len(routes) // 2].medians()),
        *(grown(_named(timing), timing.medians()) for timing in routes[:WORST_SHOWN]),
        Row(f"routes that take over {MOST_GROWTH}× as long {at}", over, "routes", at_most=0),
        grown("GET /api/records, whose answer is every hand", found.download, None),
    ]
    pages: dict[str, list[float]] = {}
    for timing in found.timings:
        if timing.probe.is_page:
            pages.setdefault(timing.probe.route, []).extend(timing.cold_in_big())
    if pages:
        slowest = max(pages, key=lambda route: _p95(pages[route]))
        everything = [time for times in pages.values() for time in times]
        for work, times in (("all pages", everything), (f"slowest page {slowest}", pages[slowest])):
            rows.append(
                Row(f"{work}, 95th percentile {at}", _p95(times), "ms", at_most=SLOWEST_PAGE)
            )
    return rows


def _named(timing: Timing) -> str:
    longer = timing.lengthening()
    return f"{timing.probe}" + f" (its answer is {longer:.1f}× as long)" * (longer > SUSPECT)


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1] if times[1:] else times[0]


def _provide(folder: Path, hands: int, seed: int, keep: Path | None) -> None:
    kept = keep and keep / str(hands)
    if kept and kept.exists():
        with open_club(kept):  # So that changed read models are rebuilt only once.
            pass
        shutil.copytree(kept, folder)
    else:
        past.build(folder, hands, seed)
        if kept:
            shutil.copytree(folder, kept)


def _staged(
    folder: Path, hands: int, seed: int
) -> tuple[dict[str, list[Scene]], list[probes.Probe]]:
    with open_club(folder, clock=FakeClock(Clock().now() - 3 * HOUR)) as club:
        scenes = stage(club, past.players_for(hands), Random(seed))
        return scenes, list(probes.reads(create_app(club)))
