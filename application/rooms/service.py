"""Who may sit where outside tournaments. It hosts every such table."""

import asyncio
from itertools import count
from typing import Any, cast

from application.clock import Clock
from application.follower import Follower
from application.ids import new_id
from application.log.stream import Stream
from application.log.writer import Writer
from application.players import add_player
from application.rooms.queue import next_move, short_tables
from application.rooms.setting import is_queue, takes_guests
from application.rooms.table import House, RoomTable, latest
from application.tables.table import Table
from application.tables.tables import Tables
from domain.errors import Refused
from domain.events import HouseRules
from domain.games import game_named
from domain.rooms import DEFAULT_STAKES, ROOMS, STAKES_STREAM, RoomTerms, evolve_stakes, set_stakes
from domain.sitting import BOTS, PRACTICE, PRIVATE, Occupant, Sitting
from projections.reads import Reads
from tournaments.plan import MINUTE

MOST_TABLES = 2_000
MOST_CHANGES_A_MINUTE = 30  # Of seats, by one player. Each is stored for good.


class Rooms:
    def __init__(
        self, tables: Tables, writer: Writer, follower: Follower, reads: Reads, clock: Clock
    ) -> None:
        self.by_id: dict[str, RoomTable] = {}
        self.stakes = Stream(STAKES_STREAM, DEFAULT_STAKES, evolve_stakes)
        self._tables = tables
        self._writer = writer
        self._follower = follower
        self._reads = reads
        self._clock = clock
        self._house = House(self, tables, writer, clock, self._rules_for, self._reviewed)
        self._numbered: dict[str, dict[int, RoomTable]] = {id: {} for id in ROOMS}
        self._changes: dict[str, list[int]] = {}
        self._moving = self._has_bots = False
        tables.seat_listeners.append(self._yield_to_tournament)

    async def resume(self) -> None:
        """Opens the tables again before anyone can reconnect to them."""
        self.stakes = await self._writer.open(STAKES_STREAM, DEFAULT_STAKES, evolve_stakes)
        await self._follower.caught_up()
        for id in await asyncio.to_thread(self._reads.rooms.open_tables):
            stream = await self._writer.open(id, None, latest)
            table = self._list(RoomTable(self._house, stream, cast(Sitting, stream.state)))
            await table.resume()
            for player in table.sitting.people:
                self._yield_to_tournament(player)

    async def idle(self) -> None:
        """Returns once no deal is under way."""
        await asyncio.gather(*(table.dealing for table in self.by_id.values() if table.dealing))

    def tables_in(self, room: str) -> list[RoomTable]:
        """Oldest first."""
        return list(self._numbered[room].values())

    def table_of(self, player: str) -> RoomTable | None:
        own = (self.by_id.get(table.id) for table in self._tables.of(player))
        return next(filter(None, own), None)

    def total_of(self, player: str, game: str) -> int:
        """Blocks."""
        return sum(one.points for one in self._reads.ledger.ranks_of(player) if one.game == game)

    async def set_stakes(self, game: str, levels: dict[str, RoomTerms], by: str) -> None:
        """Hands in play keep the stake that they were dealt at."""
        before = self.stakes.state
        await self._writer.execute(self.stakes, lambda s: set_stakes(s, game, levels), "person", by)
        for room in ROOMS.values():
            if room.terms(before) != room.terms(self.stakes.state):
                for table in self.tables_in(room.id):
                    table.ask_again()

    # Ways to a seat. Each gives up any seat at which the player was only waiting.

    async def enter(
        self, player: str, room: str, number: int | None = None, seat: int | None = None
    ) -> RoomTable:
        """In a 举手 hall the player may choose the table, and the seat too."""
        if room not in ROOMS:
            raise Refused("not_found")
        queues = ROOMS[room].hall == "queue"
        if queues and (number, seat) != (None, None):
            raise Refused("queue_chooses")
        await self._check_minimum(player, room)
        occupant = await self._occupant(player)
        numbered, own = self._numbered[room], self.table_of(player)
        if number is not None:
            table = numbered.get(number)
        elif own and own.sitting.room == room:
            table = own
        else:
            table = next(iter(short_tables(numbered.values())), None)
        if table:
            return await self._seat(occupant, table, seat, keen=queues).stored()
        number = number or next(free for free in count(1) if free not in numbered)
        sitting = Sitting(ROOMS[room].game, ROOMS[room].rules(self.stakes.state), room, number)
        return await self._open(occupant, sitting, seat or 0, keen=queues).stored()

    async def sit(self, player: str, id: str, seat: int | None = None) -> RoomTable:
        await self._check_minimum(player, self._for_guests(id).sitting.room)
        occupant = await self._occupant(player)
        return await self._seat(occupant, self._for_guests(id), seat, keen=False).stored()

    async def open_private(self, player: str, game: str, rules: dict[str, Any]) -> RoomTable:
        sitting = Sitting(game, game_named(game).house_rules(rules), PRIVATE)
        return await self._open(await self._occupant(player), sitting, 0, keen=False).stored()

    async def practise(self, player: str, game: str) -> RoomTable:
        sitting = Sitting(game, game_named(game).house_rules({}), PRACTICE)
        await self._add_bots_to_club()
        table = self._open(await self._occupant(player), sitting, 0, keen=True)
        table.change(table.sitting.with_bots())
        return await table.stored()

    async def leave(self, player: str, table: RoomTable | None) -> None:
        """During a hand that has fines, only an escape gets a player out."""
        if table and table.dealing:
            await asyncio.shield(table.dealing)
        if table and player in table.sitting.people:
            if table.binds:
                live = table.live.hand
                fine = live and live.fine_for(table.live.seat_of(player) or 0)
                raise Refused("fine_not_accepted", fine=fine or 0)
            table.unseat(player)
            await table.stored()

    # As the tables' host

    def changed(self, table: Table) -> None:
        if hosted := self.by_id.get(table.id):
            hosted.review()

    async def ready(self, table: Table, player: str, commitment: str, words: str) -> None:
        hosted = self._hosted(table.id)
        await self._check_minimum(player, hosted.sitting.room)
        hosted.raise_hand(player, commitment, words)

    async def request(self, table: Table, player: str, button: str) -> None:
        hosted = self._hosted(table.id)
        match button:
            case "leave":
                await self.leave(player, hosted)
            case "sit_down":
                await self.sit(player, hosted.id)
            case "lower_hand":
                hosted.lower_hand(player)
            case "add_bots" | "remove_bots":
                await self._add_bots_to_club()
                if button not in table.buttons_for(player):
                    raise Refused("button_gone")
                self._count_change(player)
                now = hosted.sitting
                hosted.change(now.with_bots() if button == "add_bots" else now.without_bots())

    def _hosted(self, id: str) -> RoomTable:
        if id not in self.by_id:
            raise Refused("table_closed")
        return self.by_id[id]

    def _for_guests(self, id: str) -> RoomTable:
        if not takes_guests((table := self._hosted(id)).sitting):
            raise Refused("seat_taken")
        return table

    async def _occupant(self, player: str) -> Occupant:
        if (found := await asyncio.to_thread(self._reads.players.get, player)) is None:
            raise Refused("not_found")
        return Occupant(player, found.handle)

    async def _check_minimum(self, player: str, id: str) -> None:
        terms = ROOMS[id].terms(self.stakes.state) if id in ROOMS else None
        if terms and terms.minimum is not None:
            await self._follower.caught_up()  # The hand that has just ended counts.
            total = await asyncio.to_thread(self.total_of, player, ROOMS[id].game)
            if total < terms.minimum:
                raise Refused("below_minimum", minimum=terms.minimum, total=total)

    async def _add_bots_to_club(self) -> None:
        if not self._has_bots:
            await asyncio.gather(*(add_player(self._writer, b, "system", bot=True) for b in BOTS))
            self._has_bots = True

    # Nothing below waits, so no two requests can both find a seat free.

    def _open(self, occupant: Occupant, sitting: Sitting, seat: int, keen: bool) -> RoomTable:
        if len(self.by_id) >= MOST_TABLES:
            raise Refused("too_many_tables", most=MOST_TABLES)
        self._release(occupant.player)
        stream = Stream(new_id("r", self._clock.now()), None, latest)
        table = self._list(RoomTable(self._house, stream, sitting))
        table.seat(seat, occupant, keen)
        return table

    def _seat(
        self, occupant: Occupant, table: RoomTable, seat: int | None, keen: bool
    ) -> RoomTable:
        held, free = table.live.seat_of(occupant.player), table.sitting.vacancies
        if occupant.player in table.sitting.people and seat in (None, held):
            return table
        if not free or (seat is not None and seat not in free):
            raise Refused("seat_taken")
        self._release(occupant.player)
        table.seat(free[0] if seat is None else seat, occupant, keen)
        return table

    def _release(self, player: str) -> None:
        if self._is_summoned(player):
            raise Refused("at_tournament")
        own = self.table_of(player)
        if own and own.binds:
            raise Refused("already_playing")
        self._count_change(player)
        if own:
            own.unseat(player)

    def _count_change(self, player: str) -> None:
        now = self._clock.now()
        recent = [at for at in self._changes.get(player, ()) if at > now - MINUTE]
        if len(recent) >= MOST_CHANGES_A_MINUTE:
            raise Refused("too_many_seat_changes", most=MOST_CHANGES_A_MINUTE)
        self._changes[player] = [*recent, now]

    def _is_summoned(self, player: str) -> bool:
        return any(table.setting.summons for table in self._tables.of(player))

    def _yield_to_tournament(self, player: str) -> None:
        if self._is_summoned(player) and (table := self.table_of(player)):
            table.unseat(player)

    def _rules_for(self, sitting: Sitting) -> HouseRules:
        room = ROOMS.get(sitting.room)
        return room.rules(self.stakes.state) if room else sitting.rules

    def _list(self, table: RoomTable) -> RoomTable:
        self.by_id[table.id] = table
        self._numbered.get(table.sitting.room, {})[table.sitting.number] = table
        return table

    def _reviewed(self, table: RoomTable) -> None:
        sitting = table.sitting
        if table.live.closed:
            del self.by_id[table.id]
            self._numbered.get(sitting.room, {}).pop(sitting.number, None)
        elif is_queue(sitting) and sitting.hand is None and not self._moving:
            self._move_the_queue(sitting.room)

    def _move_the_queue(self, room: str) -> None:
        self._moving = True
        try:
            while move := next_move(self.tables_in(room)):
                occupant, behind, ahead = move
                behind.unseat(occupant.player)
                ahead.seat(ahead.sitting.vacancies[0], occupant, keen=True)
        finally:
            self._moving = False
