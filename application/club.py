"""One club's services, as commands and pages are handed them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from application.accounts.service import Accounts
from application.audit.sealer import Sealer
from application.clock import Clock
from application.databases import Databases
from application.follower import Follower
from application.hands import HandHistory, open_hand
from application.hosting import Post
from application.log.store import Store
from application.log.writer import Writer
from application.rooms.service import Rooms
from application.roster.service import Roster
from application.study.service import Study
from application.tables.live import Thinker
from application.tables.tables import Tables
from application.tasks import in_background
from application.tournaments.calendar import Calendar
from application.tournaments.scheduler import Scheduler
from application.tournaments.service import Tournaments
from projections.reads import Reads


@dataclass(frozen=True)
class Club:
    """After a write, `await club.follower.caught_up()` makes `reads` show it."""

    clock: Clock
    databases: Databases
    store: Store
    writer: Writer
    sealer: Sealer
    follower: Follower
    reads: Reads
    accounts: Accounts
    tournaments: Tournaments
    calendar: Calendar
    scheduler: Scheduler
    roster: Roster
    study: Study
    _tables: Tables
    _rooms: Rooms
    post: Post = field(default_factory=Post)

    @property
    def hosting(self) -> bool:
        return self.post.held == "host"

    @property
    def tables(self) -> Tables:
        self.post.require_host()
        return self._tables

    @property
    def rooms(self) -> Rooms:
        self.post.require_host()
        return self._rooms

    def history(self, hand: str) -> HandHistory:
        return open_hand(self.reads, self.store, self.tournaments.state, hand)

    @asynccontextmanager
    async def running(self, think: Thinker | None = None) -> AsyncIterator[None]:
        """Takes up unfinished work, and keeps the host's background work going until the end."""
        self._tables.think = think or self._tables.think
        await asyncio.to_thread(self.sealer.key)
        await self.scheduler.resume()
        await self._rooms.resume()
        await asyncio.to_thread(self.sealer.seal)
        try:
            async with in_background(self.follower.run(), self.scheduler.run(), self.sealer.run()):
                yield
        finally:
            await self._rooms.idle()
            self._tables.close()
            await self.writer.idle()
            await self.follower.caught_up()
