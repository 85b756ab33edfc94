"""Moves tournaments on. It keeps no plans of its own: each tick asks what the log leaves undone.

That is why a restart does what is due exactly once.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Iterator
from contextlib import suppress

from application.clock import Clock
from application.failures import Failures
from application.log.stream import Stream
from application.tables.tables import Tables
from application.tasks import Bell
from application.tournaments.calendar import Calendar
from application.tournaments.heartbeat import Heartbeat
from application.tournaments.host import TournamentHost
from application.tournaments.service import Tournaments
from domain.errors import Refused
from tournaments.commands.base import Command
from tournaments.commands.life import MakeUpForOutage, StartOnTime
from tournaments.commands.rounds import DrawRound
from tournaments.state import BEFORE_START, Tournament
from tournaments.timetable import next_step

POLL_SECONDS = 0.25
CHECK_EVERY_SECONDS = 1
SUSPENDED_AFTER_SECONDS = 30
BEAT_EVERY = 5_000

# A director or a player got there first; the next tick sees what they did.
_OVERTAKEN = {
    *("not_due", "wrong_status", "paused", "round_not_live"),
    *("no_draft", "draft_changed", "cases_open", "no_check_in"),
}

logger = logging.getLogger(__name__)


class Scheduler:
    def __init__(
        self,
        tournaments: Tournaments,
        calendar: Calendar,
        tables: Tables,
        clock: Clock,
        heartbeat: Heartbeat,
    ) -> None:
        self._heartbeat = heartbeat
        self._beaten_at = 0
        self.failures = Failures(logger, "A tournament could not move on; trying again")
        self._tournaments = tournaments
        self._calendar = calendar
        self._tables = tables
        self._writer = tables.writer
        self._clock = clock
        self._bell = Bell(POLL_SECONDS)
        self._host = TournamentHost(tournaments, tables, clock, self._bell.ring)
        tournaments.listeners.append(lambda _: self._bell.ring())

    async def resume(self) -> None:
        """Takes up what was unfinished when the server last stopped."""
        await self._tournaments.open_unfinished()
        await self._calendar.resume()
        awake = await asyncio.to_thread(self._heartbeat.last)
        await self._make_up_for_outage(awake or self._clock.now())
        for stream in list(self._tournaments.unfinished.values()):
            await self._host.resume(stream)

    async def run(self) -> None:
        awake = checked = time.time()
        while True:
            with self.failures.logged_once():
                # A laptop whose lid was shut has had an outage too.
                if (asleep := time.time() - awake) > SUSPENDED_AFTER_SECONDS:
                    self._writer.note_outage(self._clock.now() - round(asleep * 1000))
                awake = time.time()
                # Nobody can reconnect without the database, so a quiet outage counts as well.
                if abs(awake - checked) > CHECK_EVERY_SECONDS:
                    checked = awake
                    await self._writer.check()
                await self.tick()
            await self._bell.next()

    async def tick(self) -> bool:
        """Does all that is due now, and says whether there was anything."""
        if since := self._writer.outage_since:
            await self._writer.check()
            await self._make_up_for_outage(since)
        if abs(self._clock.now() - self._beaten_at) >= BEAT_EVERY:
            await self._beat()
        await self._calendar.tick()
        unfinished = list(self._tournaments.unfinished.values())
        # One start a tick, so that the next sees who is playing already.
        starting = [stream for stream in unfinished if self._is_starting(stream.state)][1:]
        steps = [step for one in unfinished if one not in starting for step in self._due(one)]
        for outcome in await asyncio.gather(*steps, return_exceptions=True):
            overtaken = isinstance(outcome, Refused) and outcome.code in _OVERTAKEN
            if isinstance(outcome, BaseException) and not overtaken:
                raise outcome
        return bool(steps)

    async def _make_up_for_outage(self, since: int) -> None:
        streams, command = list(self._tournaments.unfinished.values()), MakeUpForOutage(since)
        await asyncio.gather(*(self._tournaments.send(stream, command) for stream in streams))
        self._writer.outage_since = None
        self._tables.restart_clocks()
        await self._beat()

    async def _beat(self) -> None:
        self._beaten_at = self._clock.now()
        with suppress(Refused):  # The log's own failure is what begins an outage.
            await asyncio.to_thread(self._heartbeat.beat, self._beaten_at)

    def _is_starting(self, t: Tournament) -> bool:
        now = self._clock.now()
        step = next_step(t, now) if t.status in BEFORE_START else None
        return step is not None and step[0] <= now and isinstance(step[1], StartOnTime)

    def _due(self, stream: Stream[Tournament]) -> Iterator[Awaitable[object]]:
        t, now = stream.state, self._clock.now()
        if (step := next_step(t, now)) and step[0] <= now:
            yield self._take(stream, step[1])
        yield from self._host.due(stream)

    async def _take(self, stream: Stream[Tournament], command: Command) -> None:
        if not isinstance(command, DrawRound):
            await self._tournaments.send(stream, command)
            return
        # Seating a big field would hold up every table, so it is worked out beside them.
        seen = stream.state
        events = await asyncio.to_thread(command.decide, seen, self._clock.now())
        await self._tournaments.write(stream, lambda t: events if t is seen else ())
