"""Moves tournaments on. It keeps no plans of its own: each tick asks what the log leaves undone.

That is why a restart does what is due exactly once.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Iterator
from contextlib import suppress

from application.clock import Clock
from application.ids import new_id
from application.log.store import Store
from application.log.stream import Stream
from application.tables.live import LiveHand, Terms
from application.tables.tables import Tables
from application.tournaments.calendar import Calendar
from application.tournaments.service import Tournaments
from domain.errors import Refused
from domain.events import Settled
from tournaments.commands.base import Command
from tournaments.commands.life import MakeUpForOutage
from tournaments.commands.play import RecordResult, StartHand
from tournaments.commands.rounds import DrawRound
from tournaments.dealing import deal_for
from tournaments.state import InPlay, Round, Table, Tournament
from tournaments.timetable import next_deal_at, next_step

POLL_SECONDS = 0.25
SUSPENDED_AFTER_SECONDS = 30

# A director or a player got there first; the next tick sees what they did.
_OVERTAKEN = {
    *("not_due", "wrong_status", "paused", "round_not_live"),
    *("no_draft", "draft_changed", "cases_open", "no_check_in"),
}

logger = logging.getLogger(__name__)


class Scheduler:
    def __init__(
        self,
        store: Store,
        tournaments: Tournaments,
        calendar: Calendar,
        tables: Tables,
        clock: Clock,
    ) -> None:
        self._store = store
        self._tournaments = tournaments
        self._calendar = calendar
        self._tables = tables
        self._clock = clock
        self._woken = asyncio.Event()
        tournaments.listeners.append(lambda _: self._woken.set())

    async def resume(self) -> None:
        """Takes up what was unfinished when the server last stopped."""
        end = await asyncio.to_thread(self._store.end)
        last = (await asyncio.to_thread(next, self._store.pages(end - 1, end)))[-1]
        await self._tournaments.open_unfinished()
        await self._calendar.resume()
        await self._make_up_for_outage(last.stamped.at)

    async def run(self) -> None:
        failure = None
        awake = time.time()
        while True:
            self._woken.clear()
            try:
                # A laptop whose lid was shut has had an outage too.
                if (asleep := time.time() - awake) > SUSPENDED_AFTER_SECONDS:
                    await self._make_up_for_outage(self._clock.now() - round(asleep * 1000))
                awake = time.time()
                await self.tick()
                failure = None
            except Exception as error:
                if repr(error) != failure:
                    logger.exception("A tournament could not move on; trying again")
                failure = repr(error)
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._woken.wait()

    async def tick(self) -> bool:
        """Does all that is due now, and says whether there was anything."""
        await self._calendar.tick()
        unfinished = list(self._tournaments.unfinished.values())
        steps = [step for stream in unfinished for step in self._due(stream)]
        for outcome in await asyncio.gather(*steps, return_exceptions=True):
            overtaken = isinstance(outcome, Refused) and outcome.code in _OVERTAKEN
            if isinstance(outcome, BaseException) and not overtaken:
                raise outcome
        return bool(steps)

    async def _make_up_for_outage(self, since: int) -> None:
        streams, command = list(self._tournaments.unfinished.values()), MakeUpForOutage(since)
        await asyncio.gather(*(self._tournaments.send(stream, command) for stream in streams))

    def _due(self, stream: Stream[Tournament]) -> Iterator[Awaitable[object]]:
        t, now = stream.state, self._clock.now()
        if (step := next_step(t, now)) and step[0] <= now:
            yield self._take(stream, step[1])
        if (live := t.live_round) is None:
            return
        for table in live.tables:
            if table.in_play:
                yield from self._tend(stream, live, table, table.in_play)
            elif (deal_at := next_deal_at(t, live, table)) is not None and deal_at <= now:
                yield self._take(stream, StartHand(live.number, table.number, new_id("h", now)))

    def _tend(
        self, stream: Stream[Tournament], live: Round, table: Table, in_play: InPlay
    ) -> Iterator[Awaitable[object]]:
        t, hand = stream.state, self._tables.get(in_play.hand)
        if hand is None:
            yield self._deal(t, live, table, in_play)
        elif settled := hand.stream.state.settlement:
            yield self._record(stream, live, table, hand, settled)
        else:
            hand.set_terms(_terms(t, in_play))

    async def _take(self, stream: Stream[Tournament], command: Command) -> None:
        if not isinstance(command, DrawRound):
            await self._tournaments.send(stream, command)
            return
        # Seating a big field would hold up every table, so it is worked out beside them.
        seen = stream.state
        events = await asyncio.to_thread(command.decide, seen, self._clock.now())
        await self._tournaments.write(stream, lambda t: events if t is seen else ())

    async def _deal(self, t: Tournament, live: Round, table: Table, in_play: InPlay) -> None:
        deal = deal_for(t, live, table, in_play, salt=secrets.token_hex(16))
        hand = await self._tables.open(in_play.hand, deal, _terms(t, in_play))

        def wake_at_the_end(_entries: object) -> None:
            if hand.stream.state.settlement:
                self._woken.set()

        hand.stream.listeners.append(wake_at_the_end)

    async def _record(
        self, stream: Stream[Tournament], live: Round, table: Table, hand: LiveHand, end: Settled
    ) -> None:
        id, last_hash = hand.stream.id, hand.stream.tip.hash.hex()
        await self._take(stream, RecordResult(live.number, table.number, id, end, last_hash))
        self._tables.remove(id)


def _terms(t: Tournament, in_play: InPlay) -> Terms:
    seated = [t.entrants[player] for player in in_play.dealt_to]
    bots = frozenset(seat for seat, one in enumerate(seated) if one.bot or one.status != "playing")
    return Terms(bots, t.plan.move_seconds, paused=t.paused_at is not None)
