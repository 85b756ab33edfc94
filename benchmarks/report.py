"""A run's rows as a table for the terminal, as Markdown and as JSON."""

import json
import os
import platform
import re
import sqlite3
from dataclasses import asdict, dataclass
from pathlib import Path

from rich.console import Console
from rich.table import Column, Table

from benchmarks.rows import Row

HEADINGS = ("Work", "Figure", "Beside", "Its figure", "Ratio", "Target", "Met")
NUMERIC = ("Figure", "Its figure", "Ratio")


@dataclass(frozen=True)
class Run:
    """`rows`, `seconds` and `failed` are by part."""

    seed: int
    quick: bool
    hardware: str
    rows: dict[str, list[Row]]
    seconds: dict[str, int]
    failed: dict[str, str]

    def all_rows(self) -> list[Row]:
        return [row for rows in self.rows.values() for row in rows]

    def as_json(self) -> str:
        rows = [
            {"part": part, **asdict(row), "ratio": row.ratio, "met": row.met}
            for part, rows in self.rows.items()
            for row in rows
        ]
        return json.dumps(asdict(self) | {"rows": rows})

    def as_markdown(self) -> str:
        headings, lines = self._cells()
        rule = "|".join("--:" if heading in NUMERIC else "---" for heading in headings)
        head, *body = (f"| {' | '.join(cells)} |" for cells in (headings, *lines))
        return "\n".join([head, f"|{rule}|", *body, "", self._caption()])

    def as_text(self) -> str:
        headings, lines = self._cells()
        columns = (
            Column(name, justify="right" if name in NUMERIC else "left") for name in headings
        )
        table, console = Table(*columns, box=None, pad_edge=False), Console(width=250, markup=False)
        for cells in lines:
            table.add_row(*cells)
        with console.capture() as drawn:
            console.print(table)
        return "\n".join([*map(str.rstrip, drawn.get().splitlines()), "", self._caption()])

    def _cells(self) -> tuple[list[str], list[list[str]]]:
        """The headings and the lines, without the columns that no row fills."""
        lines = list(map(_line, self.all_rows()))
        used = [at for at in range(len(HEADINGS)) if not at or any(line[at] for line in lines)]
        return [HEADINGS[at] for at in used], [[line[at] for at in used] for line in lines]

    def _caption(self) -> str:
        took = ", ".join(f"{part} {seconds} s" for part, seconds in self.seconds.items())
        lines = [f"{self.hardware}.", f"Seed {self.seed}. Time taken: {took}."]
        if self.quick:
            lines.append("This was a quick trial, too small to judge a target by.")
        return "\n".join([*lines, *(f"FAILED: {part}: {why}" for part, why in self.failed.items())])


def hardware() -> str:
    named = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    gigabytes = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"{named[1] if named else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"{gigabytes:.0f} GB, {platform.system()}, {platform.python_implementation()} "
        f"{platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    )


def _line(row: Row) -> list[str]:
    def with_unit(figure: float) -> str:
        return f"{_number(figure)} {row.unit}".rstrip()

    def times(ratio: float) -> str:
        return f"{_number(ratio)}×"

    bound = with_unit if row.ratio is None else times
    bounds = {"≥": row.at_least, "≤": row.at_most}
    return [
        row.work,
        with_unit(row.figure),
        row.beside,
        "" if row.beside_figure is None else _number(row.beside_figure),
        "" if row.ratio is None else times(row.ratio),
        " ".join(f"{sign} {bound(limit)}" for sign, limit in bounds.items() if limit is not None),
        {True: "yes", False: "NO", None: ""}[row.met],
    ]


def _number(value: float) -> str:
    """A count in full; a measurement to three digits, which is more than two runs agree on."""
    return f"{value:,}" if isinstance(value, int) else f"{float(f'{value:.3g}'):,.12g}"
