"""Announcing tournaments and sending them commands. Callers check who may do what."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import cast

from application.clock import Clock
from application.follower import Follower
from application.ids import new_id
from application.log.store import Store
from application.log.stream import Stream
from application.log.writer import Writer
from application.players import add_player
from application.rations import Ration
from domain.chain import Entry, agent_for
from domain.errors import Refused
from domain.events import Event
from domain.ids import is_id
from projections.reads import Reads
from tournaments.commands.base import Command
from tournaments.commands.life import check_start
from tournaments.commands.roster import Enter
from tournaments.events import Announced, Entered
from tournaments.evolve import evolve, fold
from tournaments.overlap import without_overlap
from tournaments.plan import Plan, checked
from tournaments.state import Tournament

Decide = Callable[[Tournament], Sequence[Event]]


class Tournaments:
    def __init__(
        self, store: Store, writer: Writer, follower: Follower, reads: Reads, clock: Clock
    ) -> None:
        self.unfinished: dict[str, Stream[Tournament]] = {}
        # Called with the tournament after each commit to one that is unfinished.
        self.listeners: list[Callable[[Tournament], None]] = []
        self.entry_changes = Ration(clock, burst=30, seconds=60)  # Each is stored for good.
        self._store = store
        self._writer = writer
        self._follower = follower
        self._reads = reads
        self._clock = clock
        self.at_version = lru_cache(maxsize=32)(self._fold)

    def state(self, id: str) -> Tournament:
        """Blocks unless the tournament is unfinished."""
        if stream := self.unfinished.get(id):
            return stream.state
        last = self._store.last(id) if is_id("t", id) else None
        if last is None:
            raise Refused("not_found")
        return self.at_version(id, last.version)

    async def announce(
        self,
        plan: Plan,
        starts_at: int,
        who: str | None,
        key: str | None = None,
        secret: str | None = None,
    ) -> str:
        """Gives the new tournament's id. A `secret` is only for repeatable demonstrations."""
        now = self._clock.now()
        check_start(starts_at, now)
        id = new_id("t", now, key)
        if not await self.create(id, plan, starts_at, who, secret=secret):
            raise Refused("already_announced")
        await self._follower.caught_up()
        return id

    async def create(
        self,
        id: str,
        plan: Plan,
        starts_at: int,
        who: str | None = None,
        series: str | None = None,
        secret: str | None = None,
    ) -> bool:
        """False if the tournament exists already."""
        event = Announced(id, checked(plan), starts_at, secret or secrets.token_hex(32), series)
        stream: Stream[Tournament | None] = await self._writer.open(id, None, evolve)
        stored = await self._writer.execute(
            stream, lambda t: () if t else (event,), agent_for(who), who
        )
        self._keep(cast(Stream[Tournament], stream))
        return bool(stored)

    async def execute(self, id: str, command: Command, who: str | None) -> Tournament:
        """A person's command. The read models show it when this returns."""
        stream = await self.open(id)
        await self.send(stream, command, who)
        await self._follower.caught_up()
        return stream.state

    async def enter(
        self,
        id: str,
        player: str,
        who: str | None,
        by_director: bool = False,
        substitute: bool = False,
        words: str = "",
    ) -> Tournament:
        found = await asyncio.to_thread(self._reads.players.get, player)
        if found is None:
            raise Refused("not_found")
        t = (await self.open(id)).state
        if t.rounds and t.plan.venue == "hall" and any(s.duplicate for s in t.plan.stages):
            member = await asyncio.to_thread(self._reads.members.get, player)
            if member and member.directs:
                raise Refused("director_knows_boards")
        command = Enter(player, found.handle, found.bot, by_director, substitute, words)
        return await self.execute(id, command, who)

    async def open(self, id: str) -> Stream[Tournament]:
        if id in self.unfinished:
            return self.unfinished[id]
        if is_id("t", id):
            stream: Stream[Tournament | None] = await self._writer.open(id, None, evolve)
            if stream.state is not None:
                return self._keep(cast(Stream[Tournament], stream))
        raise Refused("not_found")

    async def reread(self, id: str) -> None:
        """Takes in what another server has written."""
        stream = await self.open(id)
        stream.absorb(await asyncio.to_thread(self._store.read, id, stream.tip.version))

    async def open_unfinished(self) -> None:
        await self._follower.caught_up()
        for id in await asyncio.to_thread(self._reads.tournaments.unfinished):
            await self._add_fillers((await self.open(id)).state)

    async def send(
        self, stream: Stream[Tournament], command: Command, who: str | None = None
    ) -> list[Entry]:
        return await self.write(stream, lambda t: command.decide(t, self._clock.now()), who)

    async def write(
        self, stream: Stream[Tournament], decide: Decide, who: str | None = None
    ) -> list[Entry]:
        def decide_alone(t: Tournament) -> Sequence[Event]:
            others = [one.state for one in self.unfinished.values() if one.id != t.id]
            return without_overlap(decide, t, others)

        entries = await self._writer.execute(stream, decide_alone, agent_for(who), who)
        if any(isinstance(e.event, Entered) and not e.event.ranked for e in entries):
            await self._add_fillers(stream.state)
        return entries

    async def _add_fillers(self, t: Tournament) -> None:
        """The bots and stand-ins that a tournament calls in become players of the club, once."""
        fillers = [one for one in t.entrants.values() if one.is_filler]
        known = await asyncio.to_thread(self._reads.players.by_id, [one.player for one in fillers])
        new = [one for one in fillers if one.player not in known]
        await asyncio.gather(
            *(add_player(self._writer, f.handle, "system", bot=f.bot) for f in new)
        )

    def _keep(self, stream: Stream[Tournament]) -> Stream[Tournament]:
        if stream.id in self.unfinished:
            return self.unfinished[stream.id]
        if not stream.state.is_over:
            self.unfinished[stream.id] = stream
            stream.listeners.append(lambda _: self._changed(stream.state))
            self._changed(stream.state)
        return stream

    def _changed(self, t: Tournament) -> None:
        if t.is_over:
            self.unfinished.pop(t.id, None)
        for listener in tuple(self.listeners):
            listener(t)

    def _fold(self, id: str, version: int) -> Tournament:
        return fold(entry.event for entry in self._store.read(id, until=version))
