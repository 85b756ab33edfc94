"""All the tables that are open on this server, and who sits at them."""

import asyncio
from collections.abc import Callable
from typing import cast

from application.clock import Clock
from application.hands import evolve_hand
from application.log.store import Store
from application.log.stream import Stream
from application.log.writer import Writer
from application.tables.absences import StandIns, recall
from application.tables.live import Chooser, LiveHand, Thinker, bot_move, commands_in
from application.tables.setting import Host, Setting
from application.tables.table import Change, Table
from domain.chain import Entry
from domain.errors import Refused
from domain.events import Dealt
from domain.hand import Hand
from domain.ids import is_id
from domain.text import clean_text
from tournaments.commands.base import LONGEST_REASON


class Tables:
    def __init__(self, store: Store, writer: Writer, clock: Clock) -> None:
        self.choose: Chooser = bot_move
        self.think: Thinker | None = None  # For bots with a person at their table, once it opens.
        self.by_id: dict[str, Table] = {}
        # Called with a player who has been given a seat, or has lost one.
        self.seat_listeners: list[Callable[[str], None]] = []
        self._store = store
        self.writer = writer
        self._clock = clock
        self._seated: dict[str, dict[str, Table]] = {}
        writer.outage_listeners.append(self._tell_of_outage)

    def get(self, hand: str) -> LiveHand | None:
        """A hand that is in play."""
        playing = (table.hand for table in self.by_id.values() if table.playing)
        return next((live for live in playing if live and live.stream.id == hand), None)

    def of(self, player: str) -> list[Table]:
        """Where the player has a seat: tables that summon them first, then the latest."""
        tables = list(self._seated.get(player, {}).values())[::-1]
        return sorted(tables, key=lambda table: not table.setting.summons)

    def open(
        self,
        id: str,
        setting: Setting,
        host: Host,
        stand_ins: StandIns | None = None,
        writer: Writer | None = None,
    ) -> Table:
        """Tables that share their `stand_ins` keep 托管 and absences from one to the next."""
        stand_ins = {} if stand_ins is None else stand_ins
        writer = writer or self.writer
        table = self.by_id[id] = Table(
            id,
            setting,
            host,
            stand_ins,
            writer,
            self._clock,
            lambda hand: self.choose(hand),
            self.think,
        )
        listed: set[str] = set()

        def list_seats(change: Change) -> None:
            nonlocal listed
            if change != "move" and not setting.practice:
                before, listed = listed, set(() if table.closed else table.people())
                for player in before ^ listed:
                    self._list(player, table, seated=player in listed)

        table.listeners.append(list_seats)
        list_seats("table")
        return table

    async def deal(self, table: Table, hand: str, deal: Dealt | None = None) -> LiveHand:
        """Deals the hand, or takes it up where the log left it; then no `deal` is needed."""
        stored = await asyncio.to_thread(self._store.read, hand)
        stream: Stream[Hand | None] = Stream(hand, None, evolve_hand, stored)
        if deal and not stored:
            await self.writer.execute(stream, lambda dealt: () if dealt else (deal,), "system")
        if stream.state is None:
            raise Refused("not_found")
        _recall(table.stand_ins, stored)
        names = [one.name if one else "" for one in table.setting.seats]
        live = LiveHand(cast(Stream[Hand], stream), stored, names, self.writer)
        table.lay(live)
        return live

    async def recall(self, stand_ins: StandIns, hand: str) -> None:
        """After a restart, finds out from a finished hand who was being stood in for."""
        _recall(stand_ins, await asyncio.to_thread(self._store.read, hand))

    async def answered(self, hand: str, player: str, command: str) -> int | None:
        """The version that a command was stored as, even if its hand has left the table."""
        stored = await asyncio.to_thread(self._store.read, hand) if is_id("h", hand) else []
        for (seat, id), version in commands_in(stored):
            if id == command and cast(Dealt, stored[0].event).players[seat] == player:
                return version
        return None

    async def abandon(self, hand: str, director: str, reason: str) -> None:
        """Stops a hand with no score. Its deal stays in the log."""
        if (live := self.get(hand)) is None:
            raise Refused("hand_not_in_play")
        await live.abandon(director, clean_text(reason, "reason", LONGEST_REASON))

    def restart_clocks(self) -> None:
        """After an outage everyone has a whole turn and a whole grace period again."""
        for table in list(self.by_id.values()):
            table.restart_clocks()

    def remove(self, table: Table) -> None:
        self.by_id.pop(table.id, None)
        table.close()

    def close(self) -> None:
        for table in list(self.by_id.values()):
            self.remove(table)

    def _tell_of_outage(self) -> None:
        for table in list(self.by_id.values()):
            table.tell_listeners()

    def _list(self, player: str, table: Table, seated: bool) -> None:
        tables = self._seated.setdefault(player, {})
        if seated:
            tables[table.id] = table
        else:
            del tables[table.id]
        if not tables:
            del self._seated[player]
        for listener in self.seat_listeners:
            listener(player)


def _recall(stand_ins: StandIns, entries: list[Entry]) -> None:
    if entries:
        recall(stand_ins, cast(Dealt, entries[0].event).players, entries)
