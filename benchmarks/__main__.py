"""Measures sandayi beside its peers. Exits 1 if a full run misses a target."""

import argparse
import secrets
import sys
import traceback
from time import perf_counter

from benchmarks.parts import MAIN_PARTS, PARTS, measure_apart
from benchmarks.report import Run, hardware
from benchmarks.rows import Row


def part_named(name: str) -> str:
    if name not in PARTS:
        raise argparse.ArgumentTypeError(f"no part is named {name!r}; there are {', '.join(PARTS)}")
    return name


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    choices = f"any of {', '.join(PARTS)} (default: {', '.join(MAIN_PARTS)})"
    parser.add_argument("parts", nargs="*", type=part_named, default=[*MAIN_PARTS], help=choices)
    parser.add_argument("--seed", type=int, default=secrets.randbits(31), help="default: fresh")
    parser.add_argument("--quick", action="store_true", help="a trial, too small to judge by")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print JSON and nothing else")
    output.add_argument("--markdown", action="store_true", help="print the docs' table")
    return parser.parse_args()


def main() -> None:
    asked = options()
    rows: dict[str, list[Row]] = {}
    seconds, failed = {}, {}
    for part in dict.fromkeys(asked.parts):
        print(f"Measuring {part} with seed {asked.seed}", file=sys.stderr)
        began = perf_counter()
        try:
            rows[part] = measure_apart(part, asked.seed, asked.quick)
        except Exception as error:  # The other parts' minutes are not thrown away.
            traceback.print_exception(error)
            failed[part] = repr(error)
        seconds[part] = round(perf_counter() - began)
    run = Run(asked.seed, asked.quick, hardware(), rows, seconds, failed)
    print(run.as_json() if asked.json else run.as_markdown() if asked.markdown else run.as_text())
    missed = any(row.met is False for row in run.all_rows())
    sys.exit(1 if failed or (missed and not asked.quick) else 0)


if __name__ == "__main__":
    main()
