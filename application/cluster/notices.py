"""PostgreSQL's LISTEN. A notice only wakes its reader: what it stands for is read from a table."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from psycopg.sql import SQL, Identifier

from application.cluster.session import STEP_SECONDS, Connection, Session
from application.databases import Databases
from application.tasks import Bell

LOOK_ANYWAY_SECONDS = 1  # Notices that are sent while the connection is down are lost.


class Notices(Session):
    def __init__(self, databases: Databases, channels: tuple[str, ...]) -> None:
        super().__init__(databases)
        self._channels = channels
        self._loop = asyncio.get_running_loop()
        self._watches: dict[tuple[str, str], Bell] = {}

    @contextmanager
    def watch(self, channel: str, payload: str = "") -> Iterator[Bell]:
        watch = self._watches[channel, payload] = Bell(LOOK_ANYWAY_SECONDS)
        try:
            yield watch
        finally:
            del self._watches[channel, payload]

    def _use(self, db: Connection) -> None:
        for channel in self._channels:
            db.execute(SQL("LISTEN {}").format(Identifier(channel)))
        while not self._ended.is_set():
            for notice in db.notifies(timeout=STEP_SECONDS):
                watch = self._watches.get((notice.channel, notice.payload))
                if watch and not watch.ringing:
                    self._loop.call_soon_threadsafe(watch.ring)
