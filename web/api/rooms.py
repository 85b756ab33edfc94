"""The halls, private tables and practice. A seat once taken, play goes on at `/api/live`."""

from typing import Annotated

from msgspec import Meta, Struct

from application.rooms import lobby
from application.rooms.lobby import RoomListed, RoomShown, TableListed, table_listed
from application.rooms.service import MOST_TABLES
from domain.events import HouseRules
from domain.rooms import ROOMS, RoomTerms
from web.access import Administrator, User
from web.structs import api_router
from web.visit import TheClub, found

router = api_router("rooms")


class SeatWanted(Struct, frozen=True, forbid_unknown_fields=True):
    """Without a `seat`, the first that is free."""

    seat: Annotated[int, Meta(ge=0, le=3)] | None = None


class PlaceWanted(SeatWanted, frozen=True):
    """Without a table's `number`, the fullest that has a free seat. A queue takes neither."""

    number: Annotated[int, Meta(ge=1, le=MOST_TABLES)] | None = None


class PracticeWanted(Struct, frozen=True, forbid_unknown_fields=True):
    game: str


class PrivateTableWanted(PracticeWanted, frozen=True):
    rules: HouseRules = {}


class NewStakes(Struct, frozen=True, forbid_unknown_fields=True):
    """By level: `masses`, `village`, `town`, `district`. Those left out stay as they are."""

    levels: dict[str, RoomTerms]


@router.get("/rooms")
async def list_rooms(club: TheClub) -> list[RoomListed]:
    return lobby.all_rooms(club.rooms)


@router.get("/rooms/{room}")
async def get_room(club: TheClub, room: str) -> RoomShown:
    return lobby.room_shown(club.rooms, found(ROOMS.get(room)).id)


@router.post("/rooms/practice", status_code=201)
async def practise(club: TheClub, user: User, wanted: PracticeWanted) -> TableListed:
    """Seats you with three bots."""
    return table_listed(await club.rooms.practise(user.id, wanted.game))


@router.post("/rooms/private", status_code=201)
async def open_private_table(club: TheClub, user: User, wanted: PrivateTableWanted) -> TableListed:
    """Any member who is told its id can sit there."""
    return table_listed(await club.rooms.open_private(user.id, wanted.game, wanted.rules))


@router.get("/rooms/tables/{id}")
async def get_room_table(club: TheClub, id: str) -> TableListed:
    return table_listed(found(club.rooms.by_id.get(id)))


@router.post("/rooms/tables/{id}/seats")
async def sit_at_table(club: TheClub, user: User, id: str, wanted: SeatWanted) -> TableListed:
    return table_listed(await club.rooms.sit(user.id, id, wanted.seat))


@router.post("/rooms/{room}/seats")
async def enter_room(club: TheClub, user: User, room: str, wanted: PlaceWanted) -> TableListed:
    """Takes a seat in a 举手 hall, or joins the queue of a 排队 hall."""
    return table_listed(await club.rooms.enter(user.id, room, wanted.number, wanted.seat))


@router.delete("/rooms/seat", status_code=204)
async def give_up_seat(club: TheClub, user: User) -> None:
    """Not during a hand; then, leave through the socket."""
    await club.rooms.leave(user.id, club.rooms.table_of(user.id))


@router.put("/rooms/stakes/{game}")
async def set_stakes(
    club: TheClub, user: Administrator, game: str, new: NewStakes
) -> dict[str, RoomTerms]:
    await club.rooms.set_stakes(game, new.levels, user.id)
    return club.rooms.stakes.state[game]
