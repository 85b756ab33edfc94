"""Entering a list's people in a tournament, and the check-in desk. Callers check who may."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Literal, cast

from msgspec import Struct

from application.clock import Clock
from application.databases import Databases
from application.follower import Follower
from application.log.writer import Writer
from application.players import add_player
from application.roster.contacts import Contact, Contacts
from application.roster.matching import Preview, is_in, preview
from application.roster.model import LONGEST_NUMBER, LONGEST_PHONE, Reading
from application.roster.person import clean_listed_name
from application.tournaments.service import Tournaments
from domain.chain import agent_for
from domain.errors import Malformed, Refused
from domain.events import Event
from domain.notation import excerpt
from domain.players import player_id
from projections.namesakes import NamesakeQueries, name_key
from projections.players import folded
from tournaments.commands.base import require
from tournaments.commands.roster import MOST_ENTRANTS, CheckIn, Enter, pin_kept
from tournaments.events import CheckedIn, Entered
from tournaments.evolve import after
from tournaments.state import BEFORE_START, Tournament


class Choice(Struct, frozen=True, forbid_unknown_fields=True):
    """A member's handle, or if `new` the handle that the preview offered for a new player."""

    handle: str
    new: bool = False
    phone: str = ""
    number: str = ""


class Enrolled(Struct, frozen=True):
    """`waiting` of those `entered` are on the waiting list. `already` were in before."""

    entered: int
    waiting: int
    already: int


class Roster:
    def __init__(
        self,
        databases: Databases,
        writer: Writer,
        follower: Follower,
        tournaments: Tournaments,
        clock: Clock,
    ) -> None:
        self.contacts = Contacts(databases.accounts)
        self._namesakes = NamesakeQueries(databases.views)
        self._writer = writer
        self._follower = follower
        self._tournaments = tournaments
        self._clock = clock
        self._enrolling = asyncio.Lock()

    def preview(self, id: str, reading: Reading) -> Preview:
        """Blocks, and stores nothing."""
        t = self._tournaments.state(id)
        require(t, *BEFORE_START, "running")
        _check_length(len(reading.people))
        members = self._namesakes.of(one.name for one in reading.people)
        contacts = self.contacts.of(player.id for found in members.values() for player in found)
        return preview(t, reading, members, contacts)

    async def enrol(
        self, id: str, choices: Sequence[Choice], who: str | None, present: bool = False
    ) -> Enrolled:
        """Enters all or none, and nobody twice. Those who are `present` are checked in too."""
        _check_length(len(choices))
        contacts = {player_id(_handle(one)): _contact(one) for one in choices}
        decide = partial(self._entries, choices, present)
        async with self._enrolling:
            stream = await self._tournaments.open(id)
            await self._follower.caught_up()
            missing = await asyncio.to_thread(self._to_add, stream.state, choices)
            # Tried first, so that a list which the tournament refuses adds nobody to the club.
            await asyncio.to_thread(decide, stream.state)
            await asyncio.gather(
                *(add_player(self._writer, h, agent_for(who), who) for h in missing)
            )
            stored = await self._tournaments.write(stream, decide, who)
            await asyncio.to_thread(self.contacts.save, contacts)
            await self._follower.caught_up()
        entered = [entry.event for entry in stored if isinstance(entry.event, Entered)]
        waiting = sum(event.status == "waiting" for event in entered)
        return Enrolled(len(entered), waiting, len(choices) - len(entered))

    async def arrive(self, id: str, player: str, who: str | None) -> None:
        """Checks an entrant in, or lets them in late. Doing it again changes nothing."""

        def decide(t: Tournament) -> Sequence[Event]:
            one, now = t.entrant(player), self._clock.now()
            if not is_in(t, one.status):
                enter = Enter(player, one.handle, one.bot, True, substitute=not one.ranked)
                return enter.decide(t, now)
            is_here = one.checked_in or t.status == "running"
            return [] if is_here else CheckIn(player).decide(t, now)

        await self._tournaments.write(await self._tournaments.open(id), decide, who)

    async def undo_check_in(self, id: str, player: str, who: str | None) -> None:
        """The entry is made afresh, so on the waiting list it goes to the end."""

        def decide(t: Tournament) -> Sequence[Event]:
            require(t, "check_in")
            one = t.entrant(player)
            if not one.checked_in:
                return []
            status = cast(Literal["waiting", "registered"], one.status)
            return [Entered(player, one.handle, status, one.bot, one.ranked), *pin_kept(one)]

        await self._tournaments.write(await self._tournaments.open(id), decide, who)

    def _to_add(self, t: Tournament, choices: Sequence[Choice]) -> list[str]:
        """A new player's handle that is taken by now may be another person's, unless the whole
        list is in already: then this is the same list sent again."""
        members = self._namesakes.of(one.handle for one in choices)
        sent_before = all(player_id(one.handle) in t.entrants for one in choices)
        seen, missing = set(), []
        for one in choices:
            key, namesakes = folded(one.handle), members[name_key(one.handle)]
            if (mark := key if one.new else one.handle) in seen:
                raise Malformed("list_player_twice", name=one.handle)
            seen.add(mark)
            if one.new and not any(folded(player.handle) == key for player in namesakes):
                missing.append(one.handle)
            elif (one.new and not sent_before) or not any(
                player.handle == one.handle and not player.bot for player in namesakes
            ):
                raise Refused("list_outdated", name=one.handle)
        return missing

    def _entries(self, choices: Sequence[Choice], present: bool, t: Tournament) -> list[Event]:
        require(t, *BEFORE_START, "running")
        events: list[Event] = []
        for one in choices:
            player, own = player_id(one.handle), list[Event]()
            earlier = t.entrants.get(player)
            if not (earlier and is_in(t, earlier.status)):
                entry = Enter(player, one.handle, by_director=True).decide(t, self._clock.now())
                own = [event for event in entry if not isinstance(event, CheckedIn)]
            if present and t.status == "check_in" and not (earlier and earlier.checked_in):
                own.append(CheckedIn(player))
            t = after(t, own)
            events += own
        return events


def _check_length(people: int) -> None:
    if people > MOST_ENTRANTS:
        raise Malformed("list_too_long", most=MOST_ENTRANTS)


def _handle(choice: Choice) -> str:
    if choice.new and clean_listed_name(choice.handle) != choice.handle:
        raise Refused("list_outdated", name=clean_listed_name(choice.handle))
    return choice.handle


def _contact(choice: Choice) -> Contact:
    for value, longest in ((choice.phone, LONGEST_PHONE), (choice.number, LONGEST_NUMBER)):
        if len(value) > longest or "\0" in value:
            where = {"row": choice.handle, "text": excerpt(value)}
            raise Malformed("list_value_too_long", longest=longest, **where)
    return Contact(choice.phone, choice.number)
