"""Feeds the log to the projections, exactly once, whichever process wrote it."""

import asyncio
import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import Connection, Engine

from application.databases import reading, writing
from application.failures import Failures
from application.log.store import Store
from domain.errors import Refused
from projections import progress
from projections.projector import Projector

POLL_SECONDS = 0.2

logger = logging.getLogger(__name__)


class Follower:
    """Each page of the log is folded in the transaction that moves the position past it."""

    def __init__(self, store: Store, views: Engine) -> None:
        self.failures = Failures(logger, "The read models are behind the log; trying again")
        self._store = store
        self._views = views
        self._projector = Projector(store.read)
        self._folding = threading.Lock()
        # During a rebuild its callers wait, and must not take up the threads that tables need.
        self._thread = ThreadPoolExecutor(1, "sandayi-follower")

    def prepare(self) -> None:
        """Starts the read models afresh if they are from other code, or from another log."""
        with reading(self._views) as db:
            usable = progress.is_current(db) and progress.position(db) <= self._store.end()
        if not usable:
            with writing(self._views) as db:
                progress.recreate(db)

    def position(self) -> int:
        """How far into the log the read models reach."""
        with reading(self._views) as db:
            return progress.position(db)

    def catch_up(self) -> None:
        """Returns once the read models hold all that was committed before the call."""
        end = self._store.end()
        with self._folding:
            reached = self.position()
            while reached < end:
                with writing(self._views) as db:
                    reached = self._fold_page(db, end)

    async def caught_up(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self.catch_up)

    def rebuild(self) -> None:
        """In one transaction, so that readers see the old contents until the new are whole."""
        with self._folding, writing(self._views) as db:
            progress.clear(db)
            self._projector = Projector(self._store.read)
            end = self._store.end()
            while self._fold_page(db, end) < end:
                pass

    async def run(self) -> None:
        while True:
            began = time.monotonic()
            with self.failures.logged_once():
                await self.caught_up()
            # Big standings take a while to fold; the tables keep most of the processor.
            await asyncio.sleep(min(max(POLL_SECONDS, 4 * (time.monotonic() - began)), 2))

    def close(self) -> None:
        self._thread.shutdown()

    def _fold_page(self, db: Connection, end: int) -> int:
        reached = progress.position(db, lock=True)
        if reached < end:
            entries = next(self._store.pages(reached, end, self._projector.topics), [])
            try:
                self._projector.apply(db, entries)
            except LookupError as error:  # An event rests on one that the log has lost.
                raise Refused("views_unfoldable") from error
            reached = entries[-1].position if entries else end
            progress.move_to(db, reached)
        return reached
