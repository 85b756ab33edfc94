"""A connection to PostgreSQL with a thread of its own, so that a busy site cannot starve it."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psycopg
from psycopg.rows import TupleRow

from application.databases import Databases

STEP_SECONDS = 0.25

Connection = psycopg.Connection[TupleRow]


class Session(ABC):
    def __init__(self, databases: Databases) -> None:
        self._conninfo = databases.conninfo
        self._ended = threading.Event()

    @abstractmethod
    def _use(self, db: Connection) -> None:
        """Goes on until `_ended` is set. If the connection breaks, it is called with a new one."""

    @contextmanager
    def kept_up(self) -> Iterator[None]:
        thread = threading.Thread(target=self._run, name=f"sandayi-{type(self).__name__.lower()}")
        thread.start()
        try:
            yield
        finally:
            self._ended.set()
            thread.join()

    def _run(self) -> None:
        while not self._ended.is_set():
            # That the database is away is reported by whatever else needs it.
            with suppress(psycopg.Error), psycopg.connect(self._conninfo, autocommit=True) as db:
                self._use(db)
            self._ended.wait(STEP_SECONDS)
