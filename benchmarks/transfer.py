"""Times the commands that move a whole log, beside only reading and decoding it.

    python -m benchmarks.transfer [--hands N] [--database-url URL_OF_AN_EMPTY_DATABASE]
                                  [--restore-url URL_OF_ANOTHER]

Each is a whole process, start-up included. Needs a Unix, for the peak memory of a child.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from domain.games import GAMES
from domain.record import Record, actions_in, write_record
from tests.hands import deal_for, played_out

DEALS = 200
PLAYERS = 500
TARGETS = {"import": 1 / 6, "export": 1 / 6, "rebuild": 1 / 2, "backup": 1 / 6, "restore": 1 / 6}

READ_THE_LOG = """
import sys
from pathlib import Path
from sandayi.wiring import open_club
with open_club(Path(sys.argv[1]), sys.argv[2] or None) as club:
    print(sum(map(len, club.store.pages(0, club.store.end()))))
"""


def write_hands(path: Path, count: int) -> None:
    """Bots' hands of both games in turn, with no ids, each with its own players and time."""
    deals = [deal_for(game, str(n)) for n in range(DEALS // len(GAMES)) for game in GAMES]
    played = [write_record(Record(deal, actions_in(played_out(deal)))) for deal in deals]
    random, start = Random(1), datetime(2026, 1, 1, tzinfo=UTC)
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            own = {
                "players": [f"选手{n}" for n in random.sample(range(PLAYERS), 4)],
                "played_at": (start + timedelta(minutes=number)).isoformat(),
            }
            print(json.dumps(played[number % DEALS] | own, ensure_ascii=False), file=file)


def measure(arguments: list[str], output: Path) -> tuple[float, float, float]:
    """Seconds on the clock, seconds of processor time, and peak megabytes."""
    with output.open("wb") as file:
        started = time.perf_counter()
        child = subprocess.Popen([sys.executable, *arguments], stdout=file)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"{arguments} failed")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return seconds, usage.ru_utime + usage.ru_stime, megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=10_000)
    parser.add_argument("--database-url", default="")
    parser.add_argument("--restore-url", default="")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="sandayi-transfer-") as scratch:
        source, output, club = (Path(scratch, name) for name in ("hands.jsonl", "out", "club"))
        write_hands(source, options.hands)

        def command(*arguments: str) -> tuple[float, float, float]:
            store = ["--data", str(club), "--database-url", options.database_url]
            return measure(["-m", "sandayi", *arguments, *store], output)

        timings = {"import": command("import", str(source))}
        timings["read"] = measure(["-c", READ_THE_LOG, str(club), options.database_url], output)
        events = int(output.read_text())
        timings["rebuild"] = command("rebuild")
        timings["backup"] = command("backup", backup := str(Path(scratch, "club.zip")))
        empty = ["--data", str(Path(scratch, "restored")), "--database-url", options.restore_url]
        timings["restore"] = measure(["-m", "sandayi", "restore", backup, *empty], output)
        timings["export"] = command("export")
        with output.open("rb") as exported:
            if (count := sum(1 for _ in exported)) != options.hands:
                sys.exit(f"imported {options.hands} hands and exported {count}")

    print(f"{options.hands:,} hands, {events:,} events")
    print(f"{'':8}{'seconds':>9}{'CPU':>8}{'events/s':>11}{'of read':>9}{'target':>8}{'MB':>6}")
    for name in ("read", *TARGETS):
        seconds, processor, megabytes = timings[name]
        share = timings["read"][0] / seconds
        print(
            f"{name:8}{seconds:9.1f}{processor:8.1f}{events / seconds:11,.0f}"
            f"{share:9.2f}{TARGETS.get(name, 1):8.2f}{megabytes:6.0f}"
        )


if __name__ == "__main__":
    main()
