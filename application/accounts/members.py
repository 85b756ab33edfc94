"""What the log records of members: who they are, their roles, and the club's settings.

`by` is the id of whoever asks, and None for the program itself. Every change shows in the read
models by the time its call returns.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import cast

from msgspec import Struct

from application.accounts.names import clean_name, free_handles
from application.follower import Follower
from application.log.writer import Writer
from application.players import add_player
from domain import roles
from domain.chain import Agent, agent_for
from domain.club import CLUB_STREAM, ClubSettings, check_time_zone
from domain.errors import Malformed, Refused
from domain.events import Event
from domain.notation import excerpt
from domain.players import player_id
from domain.roles import AccountOpened, Role, Roles
from projections.players import folded
from projections.reads import Reads
from projections.roles import Member

MOST_NAMES = 2_000
LONGEST_LABEL = 60


class Added(Struct, frozen=True):
    """`taken` are the names that were left out because the club has them already."""

    members: list[Member]
    taken: list[str]


class Members:
    def __init__(self, writer: Writer, follower: Follower, reads: Reads) -> None:
        self._writer = writer
        self._follower = follower
        self._reads = reads
        self._naming = asyncio.Lock()

    async def get(self, player: str) -> Member:
        """Refuses bots, which therefore never get a role or a way to sign in."""
        await self._follower.caught_up()
        member = await asyncio.to_thread(self._reads.members.get, player)
        if member is None:
            raise Refused("not_found")
        return member

    async def role_of(self, by: str | None) -> Role:
        return "administrator" if by is None else (await self.get(by)).role

    async def add(
        self, typed: Sequence[str], by: str | None = None, namesakes: bool = False
    ) -> Added:
        """One bad name refuses them all. With `namesakes`, a taken name is given a number."""
        if await self.role_of(by) == "player":
            raise Refused("forbidden")
        if not 0 < len(typed) <= MOST_NAMES:
            raise Malformed("bad_name_count", most=MOST_NAMES)
        names = [clean_name(name) for name in typed]
        return await self._add(names, namesakes, agent_for(by), lambda _handle: by)

    async def join(self, name: str, namesake: bool) -> Member:
        """Adds a player who asks for it themselves."""
        added = await self._add([name], namesake, "person", player_id)
        if not added.members:
            [(_, handle)] = await asyncio.to_thread(self._handles, [name])
            raise Refused("name_taken", name=name, handle=handle)
        return added.members[0]

    async def open_account(self, player: str, by: str | None) -> None:
        def evolve(opened: bool, event: Event) -> bool:
            return opened or isinstance(event, AccountOpened)

        await self._record(player, False, evolve, lambda was: [] if was else [AccountOpened()], by)

    async def change_roles(self, decide: Callable[[Roles], list[Event]], by: str | None) -> None:
        await self._record(roles.ROLES_STREAM, cast(Roles, {}), roles.evolve, decide, by)

    async def change_settings(self, settings: ClubSettings, by: str | None = None) -> ClubSettings:
        if await self.role_of(by) != "administrator":
            raise Refused("forbidden")
        new = clean_settings(settings)

        def decide(old: Event | None) -> list[Event]:
            return [] if old == new else [new]

        await self._record(CLUB_STREAM, None, lambda _old, event: event, decide, by)
        return new

    async def _add(
        self, names: list[str], namesakes: bool, agent: Agent, who: Callable[[str], str | None]
    ) -> Added:
        # The log refuses only an identical handle; the lock keeps out one that merely looks alike.
        async with self._naming:
            await self._follower.caught_up()
            handles = await asyncio.to_thread(self._handles, names)

            async def add(name: str, handle: str) -> bool:
                wanted = namesakes or handle == name
                return wanted and await add_player(self._writer, handle, agent, who(handle))

            stored = await asyncio.gather(*(add(*pair) for pair in handles))
            await self._follower.caught_up()
        added = Added([], [])
        for (name, handle), is_new in zip(handles, stored, strict=True):
            if is_new:
                added.members.append(Member(player_id(handle), handle, "player"))
            else:
                added.taken.append(name)
        return added

    def _handles(self, names: list[str]) -> list[tuple[str, str]]:
        used: dict[str, list[str]] = {}
        handles = []
        for name in names:
            if (key := folded(name)) not in used:
                used[key] = [player.handle for player in self._reads.players.named(name)]
            used[key].append(next(free_handles(name, used[key])))
            handles.append((name, used[key][-1]))
        return handles

    async def _record[S](
        self,
        id: str,
        initial: S,
        evolve: Callable[[S, Event], S],
        decide: Callable[[S], list[Event]],
        by: str | None,
    ) -> None:
        stream = await self._writer.open(id, initial, evolve)
        await self._writer.execute(stream, decide, agent_for(by), by)
        await self._follower.caught_up()


def clean_settings(settings: ClubSettings) -> ClubSettings:
    check_time_zone(settings.time_zone)
    return ClubSettings(clean_label(settings.name), settings.time_zone, settings.public)


def clean_label(typed: str) -> str:
    """The name of a club or of a token."""
    label = " ".join(typed.split())
    if not (0 < len(label) <= LONGEST_LABEL and label.isprintable()):
        raise Malformed("bad_name", text=excerpt(typed), longest=LONGEST_LABEL)
    return label
