"""Keeps a standby's copies of the unfinished tournaments level with the log."""

import asyncio
import logging

from application.club import Club
from application.cluster.notices import Notices
from application.failures import Failures
from application.log.postgres import LOG_CHANNEL
from domain.ids import is_id
from tournaments.events import TOURNAMENT_EVENTS

REST_SECONDS = 0.2  # Every move of every table sends a notice.

_TOPICS = [event.topic for event in TOURNAMENT_EVENTS]

logger = logging.getLogger(__name__)


class Mirror:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._reached: int | None = None
        self._retired = False
        self._reading = asyncio.Lock()

    async def caught_up(self) -> None:
        """Returns once the copies hold all that was committed before the call."""
        end = await asyncio.to_thread(self._club.store.end)
        async with self._reading:
            if not self._retired and (self._reached is None or self._reached < end):
                for id in await asyncio.to_thread(self._changed_by, end):
                    await self._club.tournaments.reread(id)
                self._reached = end

    async def retire(self) -> None:
        """A last catching up. From then on only this server's writer changes the copies."""
        await self.caught_up()
        async with self._reading:
            self._retired = True

    async def run(self, notices: Notices) -> None:
        failures = Failures(logger, "The log could not be followed; trying again")
        with notices.watch(LOG_CHANNEL) as commits:
            while True:
                with failures.logged_once():
                    await self.caught_up()
                await asyncio.sleep(REST_SECONDS)
                await commits.next()

    def _changed_by(self, end: int) -> set[str]:
        """At first the read models say which are unfinished, and the log what they have missed."""
        after, changed = self._reached, set[str]()
        if after is None:
            after = self._club.follower.position()
            changed.update(self._club.reads.tournaments.unfinished())
        for page in self._club.store.stored_pages(after, end, _TOPICS):
            changed.update(str(stored.originator_id) for stored in page)
        return {id for id in changed if is_id("t", id)}
