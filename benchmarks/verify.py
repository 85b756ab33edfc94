"""Times `verify` beside only reading and decoding the same log.

    python -m benchmarks.verify [--hands N] [--database-url URL_OF_AN_EMPTY_DATABASE]
    python -m benchmarks.verify --players N

The log holds imported hands, or else the demo's tournaments, whose deals and draws are recomputed
too. Each figure is of a whole process, start-up included. Needs a Unix.
"""

import argparse
import json
import tempfile
from pathlib import Path

from benchmarks.transfer import READ_THE_LOG, measure, write_hands

TARGET = 1 / 4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=10_000)
    parser.add_argument("--players", type=int)
    parser.add_argument("--database-url", default="")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        club, hands, output = (Path(scratch, name) for name in ("club", "hands.jsonl", "output"))
        store = ["--data", str(club), "--database-url", options.database_url]
        if options.players:
            fill = ["demo", "--no-serve", "--players", str(options.players)]
        else:
            write_hands(hands, options.hands)
            fill = ["import", str(hands)]
        measure(["-m", "sandayi", *fill, *store], output)
        reading = measure(["-c", READ_THE_LOG, str(club), options.database_url], output)
        verifying = measure(["-m", "sandayi", "verify", "--json", *store], output)
        events = json.loads(output.read_bytes())["events"]
    print(f"{events:,} events")
    for name, (seconds, processor, megabytes) in (("read", reading), ("verify", verifying)):
        print(
            f"{name:7}{seconds:7.1f} s{processor:7.1f} s of processor"
            f"{events / processor:10,.0f} events a second of it{megabytes:6.0f} MB"
        )
    print(f"verify runs at {reading[1] / verifying[1]:.2f} of reading's rate; target {TARGET}")


if __name__ == "__main__":
    main()
