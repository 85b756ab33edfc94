"""Compares a long log's read models in another process, while the first checks its events."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from application.audit.rows import BEFORE_ALL, RawLog, entry_of
from application.audit.views import snapshot_of
from application.databases import Databases
from application.worker import Worker, WorkerLost
from domain.errors import Parameter, Problem

LONG_LOG = 200_000  # Events. A shorter one is done before a second process would be of use.

# A `Problem` does not survive pickling, so it travels in parts.
_Answer = int | tuple[type[Problem], str, dict[str, Parameter]]


def cores() -> int | None:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()


@contextmanager
def comparing_apart(databases: Databases, events: int) -> Iterator[Callable[[], int] | None]:
    """Gives a call that waits for the comparison, or None where it would save no time."""
    if events < LONG_LOG or cores() == 1:
        yield None
        return
    with closing(Worker(niceness=0)) as worker:
        future = worker.submit(_compare, databases.folder, databases.url)

        def rows_compared() -> int:
            try:
                answer = future.result()
            except WorkerLost:
                answer = _compare(databases.folder, databases.url)
            if isinstance(answer, int):
                return answer
            kind, code, parameters = answer
            raise kind(code, **parameters)

        yield rows_compared


def _compare(folder: Path, url: str | None) -> _Answer:
    try:
        with (
            closing(Databases(folder, url)) as databases,
            closing(RawLog(databases)) as log,
            snapshot_of(databases.views, log) as views,
        ):
            for row in log.between(BEFORE_ALL, views.position, views.topics):
                views.fold(entry_of(row))
            return views.compare()
    except Problem as problem:
        return type(problem), problem.code, problem.parameters
