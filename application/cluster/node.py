"""One server among several: a standby until it wins the election, and then the host."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Protocol

from application.club import Club
from application.cluster.calls import CALLS, REPLIES, Calls
from application.cluster.election import LEASE_SECONDS, Election
from application.cluster.mirror import Mirror
from application.cluster.notices import Notices
from application.cluster.tables import create_tables
from application.log.postgres import LOG_CHANNEL
from application.tasks import in_background
from domain.errors import Refused

LOOK_EVERY_SECONDS = 0.05
# Longer than a move is retried for, so that players first hear that theirs was not saved.
HANG_UP_AFTER_SECONDS = 8

logger = logging.getLogger(__name__)


class Site(Protocol):
    def hosting(self) -> AbstractAsyncContextManager[None]:
        """The host's background work."""

    async def answer(self, request: bytes) -> bytes:
        """For a standby."""

    def hang_up(self) -> None:
        """Closes every socket, so that players connect again."""

    def stop(self) -> None: ...


class Node:
    def __init__(self, club: Club) -> None:
        """Refuses unless this server has the club's key."""
        self._club = club
        self._notices = Notices(club.databases, (LOG_CHANNEL, CALLS, REPLIES))
        self._election = Election(club.databases)
        self.calls = Calls(club.databases, self._notices, club.sealer.key())
        self.mirror = Mirror(club)
        create_tables(club.databases)

    @asynccontextmanager
    async def running(self, site: Site) -> AsyncIterator[None]:
        """Begins once the server has its post. It stops the site if it cannot carry on."""
        self._club.post.held = "standby"
        settled = asyncio.Event()
        with self._club.store.fenced(), self._notices.kept_up(), self._election.kept_up():
            life = asyncio.create_task(self._live(site, settled))
            life.add_done_callback(lambda _: settled.set())
            life.add_done_callback(lambda _: site.stop())
            try:
                await settled.wait()
                if not life.done():
                    yield
            finally:
                life.cancel()
                await asyncio.wait([life])
            if not life.cancelled():
                life.result()

    async def _live(self, site: Site, settled: asyncio.Event) -> None:
        club, election = self._club, self._election
        await _until(lambda: election.tried)
        if not election.won:
            async with in_background(self.mirror.run(self._notices)):
                settled.set()
                await _until(lambda: election.won)
            logger.warning("The host has gone, and this server is taking over")
        await self.mirror.retire()
        async with site.hosting(), in_background(self.calls.serve(site.answer)):
            club.post.held = "host"
            settled.set()
            await self._watch_lock(site)

    async def _watch_lock(self, site: Site) -> None:
        while not self._election.replaced:
            silence = self._election.unconfirmed_for()
            self._club.post.held = "host" if silence < LEASE_SECONDS else "cut_off"
            if silence > HANG_UP_AFTER_SECONDS:
                site.hang_up()  # Another host may be running the players' clocks by now.
            await asyncio.sleep(LOOK_EVERY_SECONDS)
        self._club.post.held = "cut_off"
        site.stop()
        raise Refused("host_replaced")


async def _until(happened: Callable[[], bool]) -> None:
    while not happened():
        await asyncio.sleep(LOOK_EVERY_SECONDS)
