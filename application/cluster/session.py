"""A connection to PostgreSQL with a thread of its own, so that a busy site cannot starve it."""

import threading
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager, suppress

import psycopg
from psycopg.rows import TupleRow

from application.databases import Databases
from application.tasks import in_thread

STEP_SECONDS = 0.25

Connection = psycopg.Connection[TupleRow]


class Session(ABC):
    def __init__(self, databases: Databases) -> None:
        self._conninfo = databases.conninfo
        self._ended = threading.Event()

    @abstractmethod
    def _use(self, db: Connection) -> None:
        """Goes on until `_ended` is set. If the connection breaks, it is called with a new one."""

    def kept_up(self) -> AbstractContextManager[None]:
        return in_thread(type(self).__name__.lower(), self._run, self._ended)

    def _run(self) -> None:
        while not self._ended.is_set():
            # That the database is away is reported by whatever else needs it.
            with suppress(psycopg.Error), psycopg.connect(self._conninfo, autocommit=True) as db:
                self._use(db)
            self._ended.wait(STEP_SECONDS)
