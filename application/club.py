"""One club's services, as commands and pages are handed them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from application.accounts.service import Accounts
from application.audit.sealer import Sealer
from application.clock import Clock
from application.databases import Databases
from application.follower import Follower
from application.hands import HandHistory, open_hand
from application.log.store import Store
from application.log.writer import Writer
from application.rooms.service import Rooms
from application.roster.service import Roster
from application.study.service import Study
from application.tables.tables import Tables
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
    tables: Tables
    tournaments: Tournaments
    calendar: Calendar
    scheduler: Scheduler
    roster: Roster
    study: Study
    rooms: Rooms

    def history(self, hand: str) -> HandHistory:
        return open_hand(self.reads, self.store, self.tournaments.state, hand)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Takes up unfinished work, and keeps the background work going until the block ends."""
        await asyncio.to_thread(self.sealer.key)
        await self.scheduler.resume()
        await self.rooms.resume()
        await asyncio.to_thread(self.sealer.seal)
        workers = (self.follower, self.scheduler, self.sealer)
        tasks = [asyncio.create_task(work.run()) for work in workers]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self.rooms.idle()
            self.tables.close()
            await self.writer.idle()
            await self.follower.caught_up()
