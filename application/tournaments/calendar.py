"""Recurring events: each series keeps its next few tournaments announced."""

import asyncio
from contextlib import suppress
from typing import cast

from application.clock import Clock
from application.follower import Follower
from application.ids import new_id
from application.log.store import Store
from application.log.stream import Stream
from application.log.writer import Writer
from application.tournaments.service import Tournaments
from domain.chain import agent_for
from domain.errors import Refused
from domain.ids import is_id
from projections.reads import Reads
from tournaments.commands.life import MISSED_AFTER, DropFromSeries, Replan
from tournaments.plan import MINUTE, Plan
from tournaments.series import (
    Recurrence,
    Series,
    SeriesPlanned,
    due_occurrences,
    end_series,
    evolve_series,
    plan_series,
    replan_series,
)
from tournaments.state import Tournament

LOOK_EVERY = MINUTE


class Calendar:
    def __init__(
        self,
        store: Store,
        writer: Writer,
        tournaments: Tournaments,
        follower: Follower,
        reads: Reads,
        clock: Clock,
    ) -> None:
        self._store = store
        self._writer = writer
        self._tournaments = tournaments
        self._follower = follower
        self._reads = reads
        self._clock = clock
        self._series: dict[str, Stream[Series]] = {}
        self._look_at = 0

    def state(self, id: str) -> Series:
        """Blocks."""
        if (kept := self._series.get(id)) and not self._store.read(id, kept.tip.version):
            return kept.state
        entries = self._store.read(id) if is_id("s", id) else []
        series: Series | None = Stream(id, None, evolve_series, entries).state
        if series is None:
            raise Refused("not_found")
        return series

    def coming(self, id: str) -> dict[str, int]:
        """The start of each event that is still to come. Blocks."""
        return self.state(id).awaited(self._unfinished(), self._clock.now())

    async def plan(
        self, plan: Plan, recurrence: Recurrence, who: str | None, key: str | None = None
    ) -> str:
        """Gives the new series' id."""
        id = new_id("s", self._clock.now(), key)

        def decide(series: Series | None) -> list[SeriesPlanned]:
            if series is not None:
                raise Refused("already_announced")
            return [plan_series(id, plan, recurrence, self._clock.now())]

        stream: Stream[Series | None] = await self._writer.open(id, None, evolve_series)
        await self._writer.execute(stream, decide, agent_for(who), who)
        await self._extend(self._series.setdefault(id, cast(Stream[Series], stream)))
        await self._follower.caught_up()
        return id

    async def replan(
        self, id: str, plan: Plan, recurrence: Recurrence, who: str, edition: int = 0
    ) -> None:
        """Coming events follow the new plan, except those that were changed one by one."""
        stream, now = await self._open(id), self._clock.now()
        earlier = stream.state.plan

        def decide(series: Series) -> list[SeriesPlanned]:
            return [replan_series(series, plan, recurrence, edition, self._unfinished(), now)]

        await self._writer.execute(stream, decide, "person", who)
        for tournament in stream.state.awaited(self._unfinished(), now):
            coming = self._tournaments.unfinished.get(tournament)
            if coming and coming.state.plan == earlier:
                # One that has started, or has more entries than the new limit, stays as it is.
                with suppress(Refused):
                    follow = Replan(plan, coming.state.starts_at, coming.state.edition)
                    await self._tournaments.send(coming, follow, who)
        await self._extend(stream)
        await self._follower.caught_up()

    async def end(self, id: str, who: str) -> None:
        """Cancels the coming events. The past ones and the season table stay."""
        stream, now = await self._open(id), self._clock.now()
        await self._writer.execute(
            stream, lambda series: [end_series(series, self._unfinished(), now)], "person", who
        )
        await self._extend(stream)
        await self._follower.caught_up()

    async def resume(self) -> None:
        for id in await asyncio.to_thread(self._reads.series.ids):
            await self._open(id)

    async def tick(self) -> None:
        if self._clock.now() >= self._look_at:
            for stream in list(self._series.values()):
                await self._extend(stream)
            self._look_at = self._clock.now() + LOOK_EVERY

    def _unfinished(self) -> list[Tournament]:
        return [stream.state for stream in list(self._tournaments.unfinished.values())]

    async def _open(self, id: str) -> Stream[Series]:
        if id not in self._series:
            await asyncio.to_thread(self.state, id)
            stream: Stream[Series | None] = await self._writer.open(id, None, evolve_series)
            self._series.setdefault(id, cast(Stream[Series], stream))
        return self._series[id]

    async def _extend(self, stream: Stream[Series]) -> None:
        """Brings the tournaments in line with the series. Doing it twice changes nothing."""
        now, unfinished = self._clock.now(), self._tournaments.unfinished
        await self._writer.execute(stream, lambda series: due_occurrences(series, now), "system")
        series = stream.state
        for id, starts_at in series.coming(now - MISSED_AFTER).items():
            if id not in unfinished and not await asyncio.to_thread(self._store.last, id):
                await self._tournaments.create(id, series.plan, starts_at, series=series.id)
        for id in series.dropped:
            if id in unfinished:
                await self._tournaments.send(unfinished[id], DropFromSeries())
