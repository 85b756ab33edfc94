"""One live load by itself: `python -m benchmarks.live [--saturated | --ceiling]`."""

import argparse
import secrets

import uvloop

from benchmarks.live.loads import ceiling, human_pace, saturated

# Each load's tables and seconds, unless asked.
USUAL = {human_pace: (1_000, 60), saturated: (200, 30), ceiling: (500, 20)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.set_defaults(load=human_pace)
    loads = parser.add_mutually_exclusive_group()
    for load, does in (
        (saturated, "move without pausing, beside boardgame.io"),
        (ceiling, "add tables until moves are slow"),
    ):
        option = f"--{load.__name__}"
        loads.add_argument(option, dest="load", action="store_const", const=load, help=does)
    parser.add_argument("--tables", type=int, help="with --ceiling, how many to add at a time")
    parser.add_argument("--seconds", type=int, help="of each measurement")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--database-url", help="an empty PostgreSQL database, instead of SQLite")
    asked = parser.parse_args()
    tables, seconds = USUAL[asked.load]
    size = asked.tables or tables, asked.seconds or seconds
    for row in uvloop.run(asked.load(*size, asked.seed, asked.database_url)):
        beside = (
            f"; {row.beside}: {row.beside_figure:,.0f}, ratio {row.ratio:.2f}" if row.ratio else ""
        )
        print(f"{row.work}: {row.figure:,.1f} {row.unit}{beside}")


if __name__ == "__main__":
    main()
