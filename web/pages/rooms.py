"""The lobby, its rooms, private tables, practice, and the form for stakes."""

from asyncio import to_thread
from collections.abc import Awaitable
from typing import Annotated, Any

from fastapi import APIRouter, Form, Response
from msgspec import inspect

from application.accounts.service import SignedIn
from application.rooms import lobby
from application.rooms.service import MOST_TABLES
from application.rooms.setting import takes_guests, title_of
from application.rooms.table import RoomTable
from domain.errors import Problem
from domain.games import GAMES
from domain.rooms import LARGEST_MINIMUM, LEVELS, ROOMS, RoomTerms
from web.access import Administrator, MaybeUser, User
from web.forms import Text, form_page
from web.inputs import TypedForm, choices, kinds_in, number, value_in
from web.links import link_to
from web.templating import environment
from web.visit import PageVisit, TheClub, Visit, found, see_other
from web.wording import rooms as words
from web.wording.hands import HOUSE_RULES
from web.wording.play import say_phrase

router = APIRouter(prefix="/rooms")

WATCHED = 6
_MINIMUM = inspect.IntType(ge=-LARGEST_MINIMUM, le=LARGEST_MINIMUM)

Seat = Annotated[int | None, Form(ge=0, le=3)]
TableNumber = Annotated[int | None, Form(ge=1, le=MOST_TABLES)]


@router.get("")
async def lobby_page(visit: Visit, user: MaybeUser) -> Response:
    return await _lobby(visit, user)


@router.post("/practice")
async def practise(visit: Visit, user: User, game: Text = "") -> Response:
    try:
        return await _to_table(visit.club.rooms.practise(user.id, game))
    except Problem as problem:
        return await _lobby(visit, user, problem)


@router.post("/leave")
async def give_up_seat(club: TheClub, user: User) -> Response:
    await club.rooms.leave(user.id, club.rooms.table_of(user.id))
    return see_other("/rooms")


@router.get("/private/{game}")
async def private_form(visit: Visit, user: User, game: str) -> Response:
    return await _private_form(visit, user, game)


@router.post("/private/{game}")
async def open_private(visit: Visit, user: User, game: str, form: TypedForm) -> Response:
    kinds = kinds_in(found(GAMES.get(game)).rules_type)
    try:
        rules = {rule: value_in(form, rule, kind) for rule, kind in kinds.items() if rule in form}
        table = await visit.club.rooms.open_private(user.id, game, rules)
    except Problem as problem:
        return await _private_form(visit, user, game, problem, dict(form))
    return see_other(f"/rooms/tables/{table.id}")


@router.get("/tables/{id}")
async def invitation(visit: Visit, user: User, id: str) -> Response:
    return await _invitation(visit, user, id)


@router.post("/tables/{id}")
async def accept_invitation(visit: Visit, user: User, id: str, seat: Seat = None) -> Response:
    try:
        return await _to_table(visit.club.rooms.sit(user.id, id, seat))
    except Problem as problem:
        return await _invitation(visit, user, id, problem)


@router.get("/stakes/{game}")
async def stakes_form(visit: Visit, user: Administrator, game: str) -> Response:
    return await _stakes_form(visit, user, game)


@router.post("/stakes/{game}")
async def set_stakes(visit: Visit, user: Administrator, game: str, form: TypedForm) -> Response:
    rules = found(GAMES.get(game))
    stake_kind = kinds_in(rules.rules_type)[found(rules.stake_rule)]

    def terms(stake: str, minimum: str) -> RoomTerms:
        least = number(form[minimum], minimum, _MINIMUM) if form.get(minimum, "").strip() else None
        return RoomTerms(number(form.get(stake, ""), stake, stake_kind), least)

    try:
        levels = {level: terms(f"{level}-stake", f"{level}-minimum") for level in LEVELS}
        await visit.club.rooms.set_stakes(game, levels, user.id)
    except Problem as problem:
        return await _stakes_form(visit, user, game, problem, dict(form))
    return see_other("/rooms")


@router.get("/{room}")
async def room_page(visit: Visit, user: MaybeUser, room: str) -> Response:
    return await _room(visit, user, room)


@router.post("/{room}")
async def enter(
    visit: Visit, user: User, room: str, number: TableNumber = None, seat: Seat = None
) -> Response:
    try:
        return await _to_table(visit.club.rooms.enter(user.id, room, number, seat))
    except Problem as problem:
        return await _room(visit, user, room, problem)


async def _to_table(seating: Awaitable[RoomTable]) -> Response:
    return see_other(f"/play/{(await seating).id}")


async def _lobby(
    visit: PageVisit, user: SignedIn | None, problem: Problem | None = None
) -> Response:
    rooms = visit.club.rooms
    shown = {"rooms": lobby.all_rooms(rooms), "to_watch": lobby.to_watch(rooms, WATCHED)}
    return await _page(visit, user, "lobby", problem, **shown)


async def _room(
    visit: PageVisit, user: SignedIn | None, id: str, problem: Problem | None = None
) -> Response:
    shown = lobby.room_shown(visit.club.rooms, found(ROOMS.get(id)).id)
    return await _page(visit, user, "room", problem, shown=shown, room=shown.room)


async def _invitation(
    visit: PageVisit, user: SignedIn, id: str, problem: Problem | None = None
) -> Response:
    hosted = visit.club.rooms.by_id.get(id)
    if hosted is None or not takes_guests(hosted.sitting):
        return await _page(visit, user, "closed", problem)
    shown = {
        "table": lobby.table_listed(hosted),
        "title": say_phrase(title_of(hosted.sitting), visit.language),
        "link": link_to(visit.request, f"/rooms/tables/{id}"),
    }
    return await _page(visit, user, "invitation", problem, **shown)


async def _private_form(
    visit: PageVisit,
    user: SignedIn,
    game: str,
    problem: Problem | None = None,
    typed: dict[str, str] | None = None,
) -> Response:
    kinds = kinds_in(found(GAMES.get(game)).rules_type)
    values = {rule: str(value) for rule, value in GAMES[game].house_rules({}).items()}
    options = {rule: choices(kind) for rule, kind in kinds.items()}
    shown = {"game": game, "options": options, "typed": values | (typed or {})}
    return await _page(visit, user, "private", problem, **shown)


async def _stakes_form(
    visit: PageVisit,
    user: SignedIn,
    game: str,
    problem: Problem | None = None,
    typed: dict[str, str] | None = None,
) -> Response:
    levels = found(visit.club.rooms.stakes.state.get(game))
    return await _page(visit, user, "stakes", problem, game=game, levels=levels, typed=typed or {})


async def _page(
    visit: PageVisit, user: SignedIn | None, name: str, problem: Problem | None, **shown: Any
) -> Response:
    """Tables are read here, on the event loop; the database and the template, beside it."""
    club = visit.club
    own = next(iter(club.tables.of(user.id)), None) if user else None
    shown["rule_order"] = HOUSE_RULES
    shown["own"] = own and {
        "id": own.id,
        "title": say_phrase(own.setting.title, visit.language),
        "may_leave": not own.playing and not own.setting.summons,
    }

    def render() -> Response:
        totals = {game: club.rooms.total_of(user.id, game) for game in GAMES} if user else None
        return form_page(visit, f"rooms/{name}.html", problem, words=words, totals=totals, **shown)

    return await to_thread(render)


environment.globals["game_ids"] = tuple(GAMES)
