"""PostgreSQL's LISTEN. A notice only wakes its reader: what it stands for is read from a table."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from psycopg.sql import SQL, Identifier

from application.cluster.session import STEP_SECONDS, Connection, Session
from application.databases import Databases

LOOK_ANYWAY_SECONDS = 1  # Notices that are sent while the connection is down are lost.


class Watch:
    def __init__(self) -> None:
        self.noticed = asyncio.Event()

    async def next(self) -> None:
        """Returns at once if there has been a notice since the last call."""
        with suppress(TimeoutError):
            async with asyncio.timeout(LOOK_ANYWAY_SECONDS):
                await self.noticed.wait()
        self.noticed.clear()


class Notices(Session):
    def __init__(self, databases: Databases, channels: tuple[str, ...]) -> None:
        super().__init__(databases)
        self._channels = channels
        self._loop = asyncio.get_running_loop()
        self._watches: dict[tuple[str, str], Watch] = {}

    @contextmanager
    def watch(self, channel: str, payload: str = "") -> Iterator[Watch]:
        watch = self._watches[channel, payload] = Watch()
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
                if watch and not watch.noticed.is_set():
                    self._loop.call_soon_threadsafe(watch.noticed.set)
