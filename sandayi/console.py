"""What commands print, and how they end. Results go to standard output, all else to the error."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import wraps
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
from typer import Exit
lazy from rich.cells import cell_len
lazy from rich.console import Console
lazy from rich.markup import escape
lazy from rich.progress import MofNCompleteColumn, Progress

from domain.errors import Problem
from sandayi.options import LOCALE_LANGUAGE
from web.wording import explain

FAULT_FOUND = 1
UNUSABLE = 2
_PIPE_CLOSED = 141  # What a shell reports for a program ended by SIGPIPE.


def write_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def reporting_problems(command: Callable[..., None]) -> Callable[..., None]:
    """The command, ending with a message in its `lang` and status 2 if it meets a `Problem`."""

    @wraps(command)
    def run(**options: Any) -> None:
        try:
            try:
                command(**options)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            # Python flushes once more as it exits, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise Exit(_PIPE_CLOSED) from None
        except (Problem, OSError) as error:
            note(explain(_as_problem(error), options.get("lang", LOCALE_LANGUAGE)))
            raise Exit(UNUSABLE) from None

    return run


def open_input(name: str) -> AbstractContextManager[BinaryIO]:
    return nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb")


def note(message: str) -> None:
    print(message, file=sys.stderr)


def print_json(value: object) -> None:
    print(msgspec.json.format(msgspec.json.encode(value), indent=0).decode())


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[str | int]], title: str | None = None
) -> None:
    """Columns that line up in Chinese too. Numbers go to the right; no text is read as markup."""
    table = [headings, *rows]
    widths = [max(cell_len(str(cell)) for cell in column) for column in zip(*table, strict=True)]
    numeric = [isinstance(cell, int) for cell in table[-1]]
    if title:
        print(title)
    for row in table:
        line = ""
        for cell, width, to_the_right in zip(row, widths, numeric, strict=True):
            gap = " " * (width - cell_len(str(cell)))
            line += f"{gap}{cell}  " if to_the_right else f"{cell}{gap}  "
        print(line.rstrip())


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, if that is a terminal. Call the result with the amount done."""
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task(escape(label), total=total)
        yield lambda done: bar.update(task, completed=done)


def _as_problem(error: Problem | OSError) -> Problem:
    if isinstance(error, Problem):
        return error
    cause = error.strerror or str(error)
    if error.filename is None:
        return Problem("system_error", cause=cause)
    if isinstance(error, FileNotFoundError):
        return Problem("no_such_file", path=str(error.filename))
    return Problem("unusable_file", path=str(error.filename), cause=cause)
