"""What the lobby shows. Call these on the event loop, where the tables change."""

from itertools import count

from msgspec import Struct

from application.rooms.service import Rooms
from application.rooms.table import RoomTable
from domain.events import HouseRules
from domain.rooms import ROOMS, Hall

MOST_LISTED = 60


class SeatListed(Struct, frozen=True):
    player: str
    name: str
    bot: bool
    raised: bool


class TableListed(Struct, frozen=True):
    """`room` is a room's id, `private` or `practice`. Play or watch at `/api/live?table=ID`."""

    id: str
    room: str
    number: int
    game: str
    rules: HouseRules
    rated: bool
    playing: bool
    seats: list[SeatListed | None]


class RoomListed(Struct, frozen=True):
    """`level`, `stake` and `minimum` are null for a game without stakes."""

    id: str
    game: str
    hall: Hall
    level: str | None
    stake: int | None
    minimum: int | None
    waiting: int
    playing: int


class RoomShown(Struct, frozen=True):
    """At most 60 `tables`, those with free seats first. `free_number` is that of an empty one."""

    room: RoomListed
    tables: list[TableListed]
    free_number: int


def table_listed(table: RoomTable) -> TableListed:
    s, playing = table.sitting, table.sitting.hand is not None
    raised = () if playing else table.words
    seats = [
        SeatListed(o.player, o.name, o.bot, o.player in raised) if o else None for o in s.seats
    ]
    return TableListed(table.id, s.room, s.number, s.game, s.rules, s.rated, playing, seats)


def room_listed(rooms: Rooms, id: str) -> RoomListed:
    room, sittings = ROOMS[id], [table.sitting for table in rooms.tables_in(id)]
    terms = room.terms(rooms.stakes.state)
    return RoomListed(
        id=id,
        game=room.game,
        hall=room.hall,
        level=room.level,
        stake=terms.stake if terms else None,
        minimum=terms.minimum if terms else None,
        waiting=sum(len(sitting.people) for sitting in sittings if not sitting.hand),
        playing=sum(len(sitting.people) for sitting in sittings if sitting.hand),
    )


def all_rooms(rooms: Rooms) -> list[RoomListed]:
    return [room_listed(rooms, id) for id in ROOMS]


def room_shown(rooms: Rooms, id: str) -> RoomShown:
    used = [table for table in rooms.tables_in(id) if table.sitting.people or table.sitting.hand]
    used.sort(key=lambda table: (not table.sitting.vacancies, table.sitting.number))
    numbers = {table.sitting.number for table in used}
    free = next(number for number in count(1) if number not in numbers)
    return RoomShown(room_listed(rooms, id), list(map(table_listed, used[:MOST_LISTED])), free)


def to_watch(rooms: Rooms, most: int) -> list[TableListed]:
    """The halls' longest-lived tables that have a hand in play."""
    playing = [t for t in rooms.by_id.values() if t.sitting.hand and t.sitting.room in ROOMS]
    return list(map(table_listed, playing[:most]))
