"""The commands that go through a whole log, beside only reading and decoding it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.postgres import empty_database
from benchmarks.records import write_hands
from benchmarks.rows import Row
from benchmarks.timing import Cost, run_python

STREAMING = ("import", "export", "backup", "restore")
SHARES_OF_READING = {"rebuild": 1 / 2} | dict.fromkeys(STREAMING, 1 / 6)
VERIFY_SHARE = 1 / 4
FLAT_MEMORY = 1.25  # The most that ten times the hands may take, as SQLite's caches fill.

# It has the commands' garbage collector and no start-up, or it would flatter them.
READ_THE_LOG = """
import sys, time
from pathlib import Path
from sandayi.cli import collect_seldom
from sandayi.wiring import open_club
collect_seldom()
with open_club(Path(sys.argv[1]), sys.argv[2] or None) as club:
    began = time.perf_counter()
    events = sum(map(len, club.store.pages(0, club.store.end())))
    print(events, time.perf_counter() - began)
"""


class Log:
    """A club in a scratch folder, and the commands run on it."""

    def __init__(self, scratch: Path, url: str) -> None:
        self._scratch, self._url = scratch, url
        self._club, self._output = scratch / "club", scratch / "output"
        self._readings: list[float] = []
        self._events = 0

    def run(self, *command: object, cores: int | None = None) -> Cost:
        store = ("--data", self._club, "--database-url", self._url)
        return run_python("-m", "sandayi", *command, *store, output=self._output, cores=cores)

    def read(self) -> None:
        """Called between the commands, so that a change in the machine's load reaches both."""
        run_python("-c", READ_THE_LOG, self._club, self._url, output=self._output)
        events, seconds = self._output.read_text().split()
        self._events = int(events)
        self._readings.append(float(seconds))

    def stream(self, hands: int, seed: int, restore_url: str = "") -> dict[str, Cost]:
        """Fills the club by an import, then takes its hands out again in each way."""
        source, backup = self._scratch / "hands.jsonl", self._scratch / "club.zip"
        write_hands(source, hands, seed)
        costs = {"import": self.run("import", source)}
        self.read()
        costs["export"] = self.run("export")
        with self._output.open("rb") as exported:
            if (count := sum(1 for _ in exported)) != hands:
                raise ValueError(f"imported {hands} hands and exported {count}")
        costs["backup"] = self.run("backup", backup)
        empty = ("--data", self._scratch / "restored", "--database-url", restore_url)
        costs["restore"] = run_python(
            "-m", "sandayi", "restore", backup, *empty, output=self._output
        )
        return costs

    def rates(self, holding: str, costs: dict[str, Cost]) -> list[Row]:
        """Rebuilds and verifies too, then sets every command's rate beside reading's."""
        costs = costs | {"rebuild": self.run("rebuild")}
        self.read()
        one, two = (self.run("verify", cores=cores) for cores in (1, 2))
        self.read()
        reading = self._events / median(self._readings)

        def row(work: str, seconds: float, share: float | None) -> Row:
            rate, beside = self._events / seconds, "reading and decoding the log"
            return Row(f"{work}, {holding}", rate, "events/s", beside, reading, at_least=share)

        alone = row("`verify` on one core", one.seconds, VERIFY_SHARE)
        return [
            *(
                row(f"`{name}`", cost.seconds, SHARES_OF_READING[name])
                for name, cost in costs.items()
            ),
            alone,
            row("`verify` on two cores", two.seconds, max(VERIFY_SHARE, alone.figure / reading)),
        ]


@contextmanager
def scratch_log(url: str = "") -> Iterator[Log]:
    with TemporaryDirectory(prefix="sandayi-logs-") as scratch:
        yield Log(Path(scratch), url)


def measure(seed: int, quick: bool, hands: int = 30_000) -> list[Row]:
    hands = 200 if quick else hands
    with scratch_log() as log:
        small = log.stream(hands // 10, seed)
    with scratch_log() as log:
        large = log.stream(hands, seed)
        rows = log.rates(f"{hands:,} hands", large)
    for name in STREAMING:
        work, beside = f"`{name}`, peak memory", f"itself at {hands // 10:,} hands"
        peak, small_peak = large[name].megabytes, small[name].megabytes
        rows.append(Row(work, peak, "MB", beside, small_peak, at_most=FLAT_MEMORY))
    return rows


def measure_large(seed: int, quick: bool) -> list[Row]:
    return measure(seed, quick, 100_000)


def measure_postgres(seed: int, quick: bool) -> list[Row]:
    hands = 200 if quick else 10_000
    with empty_database() as first, empty_database() as second, scratch_log(first) as log:
        return _unjudged(log.rates(f"{hands:,} hands, PostgreSQL", log.stream(hands, seed, second)))


def measure_tournaments(seed: int, quick: bool) -> list[Row]:
    """The demo's log, in which `verify` recomputes deals and draws too."""
    players = 16 if quick else 203
    with scratch_log() as log:
        log.run("demo", "--no-serve", "--players", players, "--seed", seed)
        return _unjudged(log.rates(f"the demo with {players} players", {}))


def _unjudged(rows: list[Row]) -> list[Row]:
    """The targets are for a long SQLite log."""
    return [replace(row, at_least=None) for row in rows]
