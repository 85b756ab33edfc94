"""python -m benchmarks.scale [--keep DIR] [--all] [--only PART_OF_A_ROUTE] [--seed N] [--quick]"""

import argparse
import secrets
from pathlib import Path

from benchmarks.scale.comparison import compare, rows_of
from benchmarks.scale.timing import Timing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder for the clubs, to build them only once")
    parser.add_argument("--all", action="store_true", help="list every request")
    parser.add_argument("--only", default="", help="only routes whose path has this in it")
    parser.add_argument("--seed", type=int, default=secrets.randbits(32))
    parser.add_argument("--quick", action="store_true", help="tiny clubs, to see that it runs")
    options = parser.parse_args()
    found = compare(options.seed, options.quick, options.keep, options.only)
    if options.all:
        print(f"{'ratio':>6}{'small ms':>9}{'big ms':>8}{'slowest':>8}{'bytes':>7}  request")
        for one in sorted(found.timings, key=Timing.ratio):
            small, big = one.medians()
            times = f"{one.ratio():6.2f}{small:9.1f}{big:8.1f}{max(one.cold_in_big()):8.1f}"
            print(f"{times}{one.lengthening():6.1f}×  {one.probe}")
    for row in rows_of(found):
        beside = f", {row.ratio:.2f}× {row.beside}" if row.ratio else ""
        print(f"{row.work}: {row.figure:,.1f} {row.unit}{beside}{' MISSED' * (row.met is False)}")


main()
