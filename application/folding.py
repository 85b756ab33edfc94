"""Folding the read models in a second process, beside a long import or restore."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from application.clock import Clock
from application.club import Club
from application.databases import Databases
from application.follower import Follower
from application.log.store import Store
from application.worker import Worker, WorkerLost
from domain.errors import Problem


class FoldingAlongside:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._worker = Worker(niceness=0)
        self._job: Future[bool] | None = None

    def move_on(self, wait: bool) -> None:
        """Returns once the read models hold what was stored before the previous call.

        With `wait` they hold all that has been stored; otherwise the rest follows meanwhile.
        """
        club, folded = self._club, self._job is None
        with suppress(WorkerLost):
            folded = folded or bool(self._job and self._job.result())
        self._job = None
        if wait or not folded:
            club.follower.catch_up()  # If the other process failed, this says why.
        else:
            where = club.databases.folder, club.databases.url
            self._job = self._worker.submit(_fold, *where, club.clock.now())

    def close(self) -> None:
        self._worker.close()


@contextmanager
def folding_meanwhile(databases: Databases) -> Iterator[None]:
    """Whatever it fails to fold is left for the next opening, which says why."""
    with closing(Worker(niceness=0)) as worker:
        job = worker.submit(_fold, databases.folder, databases.url, Clock().now())
        yield
        with suppress(WorkerLost):
            job.result()


def _fold(folder: Path, url: str | None, now: int) -> bool:
    with (
        suppress(Problem),
        closing(Databases(folder, url)) as databases,
        closing(Store(databases, now)) as store,
        closing(Follower(store, databases.views)) as follower,
    ):
        follower.prepare()
        follower.catch_up()
        return True
    return False
