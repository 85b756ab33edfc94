"""Reviews of a club's open hands, solved once each."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import RLock

from msgspec import Struct

from application.databases import Databases
from application.hands import HandHistory
from application.review.cache import ReviewCache
from application.review.timed import BUDGET_SECONDS, review_within
from application.worker import Worker, WorkerLost
from domain.anshan import ANSHAN
from domain.anshan.review import Review
from domain.errors import Refused
from domain.events import Move
from domain.record import actions_in

MOST_WAITING = 30
_NICENESS = 19

logger = logging.getLogger(__name__)


class Pending(Struct, frozen=True):
    ahead: int  # How many other hands will be solved first.


def is_reviewable(history: HandHistory) -> bool:
    moved = any(isinstance(entry.event, Move) for entry in history.entries)
    return moved and history.summary.game == ANSHAN.id


class Reviews:
    """One for each server. Calls read the database, so make them from a thread, as a plain `def`
    handler does. None of them waits for the solver."""

    def __init__(
        self,
        databases: Databases,
        history: Callable[[str], HandHistory],
        seconds: float = BUDGET_SECONDS,
    ) -> None:
        self._history = history
        self._seconds = seconds
        self._cache = ReviewCache(databases)
        self._worker = Worker(_NICENESS)
        self._lock = RLock()
        self._waiting: list[bytes] = []
        self._failed: set[bytes] = set()
        self._closed = False

    def status(self, hand: str) -> Review | Pending | None:
        """Starts nothing. None if it has not been asked for."""
        return self._status(_key(self._history(hand)))

    def request(self, hand: str) -> Review | Pending:
        """Ask again until it is a `Review`. A failure is told once, and the next call retries."""
        history = self._history(hand)
        key, actions = _key(history), actions_in(entry.event for entry in history.entries)
        with self._lock:
            if found := self._status(key):
                return found
            if (ahead := len(self._waiting)) >= MOST_WAITING:
                raise Refused("reviews_busy", most=MOST_WAITING)
            self._waiting.append(key)
            # By processor time, or a busy evening would leave shallow reviews in the cache.
            job = (history.deal, actions, self._seconds, time.process_time)
            self._worker.submit(review_within, *job).add_done_callback(partial(self._done, key))
            return Pending(ahead)

    def close(self) -> None:
        """Drops unfinished reviews at once. Call it before the club is closed."""
        self._closed = True
        self._worker.close()

    def _status(self, key: bytes) -> Review | Pending | None:
        with self._lock:
            if key in self._waiting:
                return Pending(self._waiting.index(key))
            if key in self._failed:
                self._failed.remove(key)
                raise Refused("review_failed")
            return self._cache.get(key)

    def _done(self, key: bytes, solved: Future[Review]) -> None:
        try:
            self._cache.keep(key, solved.result())
        except (WorkerLost, Refused) as error:
            self._failed.add(key)
            if not self._closed:
                logger.error("A review failed: %r", error)
        with self._lock:
            self._waiting.remove(key)


def _key(history: HandHistory) -> bytes:
    if not is_reviewable(history):
        raise Refused("not_reviewable")
    return history.entries[-1].hash
