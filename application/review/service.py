"""Reviews of a club's open hands, solved once each."""

import logging
import time
from concurrent.futures import Future
from functools import partial
from threading import RLock

from msgspec import Struct

from application.club import Club
from application.review.cache import ReviewCache
from application.review.timed import BUDGET_SECONDS, review_within
from application.review.worker import Worker, WorkerLost
from domain.anshan import ANSHAN
from domain.anshan.review import Review
from domain.errors import Refused
from domain.record import actions_in

MOST_WAITING = 30
_NICENESS = 19

logger = logging.getLogger(__name__)


class Pending(Struct, frozen=True):
    ahead: int  # How many other hands will be solved first.


class Reviews:
    """One for each server. Calls read the database, so make them from a thread, as a plain `def`
    handler does. None of them waits for the solver."""

    def __init__(self, club: Club, seconds: float = BUDGET_SECONDS) -> None:
        self._club = club
        self._seconds = seconds
        self._cache = ReviewCache(club.databases)
        self._worker = Worker(_NICENESS)
        self._lock = RLock()
        self._waiting: list[bytes] = []
        self._failed: set[bytes] = set()
        self._closed = False

    def request(self, hand: str) -> Review | Pending:
        """Ask again until it is a `Review`. A failure is told once, and the next call retries."""
        history = self._club.history(hand)
        actions = actions_in(entry.event for entry in history.entries)
        if history.summary.game != ANSHAN.id or not actions:
            raise Refused("not_reviewable")
        key = history.entries[-1].hash
        with self._lock:
            if key in self._waiting:
                return Pending(self._waiting.index(key))
            if review := self._cache.get(key):
                return review
            if key in self._failed:
                self._failed.remove(key)
                raise Refused("review_failed")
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

    def _done(self, key: bytes, solved: Future[Review]) -> None:
        try:
            self._cache.keep(key, solved.result())
        except (WorkerLost, Refused) as error:
            self._failed.add(key)
            if not self._closed:
                logger.error("A review failed: %r", error)
        with self._lock:
            self._waiting.remove(key)
