"""A signed-in player's own entry in a tournament, and their calendar address."""

from asyncio import to_thread

from msgspec import Struct

from application.club import Club
from web.access import User
from web.links import Link
from web.structs import api_router
from web.tournaments.entry import OwnEntry, Request, change_entry, own_entry
from web.tournaments.feed import private_address, renew_address, revoke_address
from web.visit import TheClub, Visit, found

router = api_router("entries")


class LuckyWords(Struct, frozen=True, forbid_unknown_fields=True):
    """Any text of up to 100 characters. It goes into the shuffle of every deal the player gets."""

    words: str = ""


@router.get("/tournaments/{id}/entry")
def get_entry(club: TheClub, user: User, id: str) -> OwnEntry:
    """Your place and table, and what you can do now."""
    return own_entry(club, club.tournaments.state(id), user.id)


@router.post("/tournaments/{id}/entry", status_code=201)
async def enter(club: TheClub, user: User, id: str, lucky: LuckyWords) -> OwnEntry:
    """Registers, joins the waiting list or enters late, whichever applies."""
    return await _changed(club, id, user.id, "enter", lucky.words)


@router.post("/tournaments/{id}/entry/check-in")
async def check_in(club: TheClub, user: User, id: str, lucky: LuckyWords) -> OwnEntry:
    return await _changed(club, id, user.id, "check_in", lucky.words)


@router.post("/tournaments/{id}/entry/words")
async def cut_again(club: TheClub, user: User, id: str, lucky: LuckyWords) -> OwnEntry:
    """New lucky words: once after a restore, until play starts or goes on."""
    return await _changed(club, id, user.id, "cut_again", lucky.words)


@router.delete("/tournaments/{id}/entry")
async def withdraw(club: TheClub, user: User, id: str) -> OwnEntry:
    return await _changed(club, id, user.id, "withdraw")


@router.get("/account/calendar")
def get_calendar_address(visit: Visit, user: User) -> Link:
    """The address that gives the iCalendar feed, and nothing else, without signing in."""
    return found(private_address(visit, user))


@router.post("/account/calendar", status_code=201)
def renew_calendar_address(visit: Visit, user: User) -> Link:
    """Any earlier address stops working."""
    renew_address(visit.club, user)
    return found(private_address(visit, user))


@router.delete("/account/calendar", status_code=204)
def revoke_calendar_address(club: TheClub, user: User) -> None:
    revoke_address(club, user)


async def _changed(club: Club, id: str, player: str, request: Request, words: str = "") -> OwnEntry:
    t = await change_entry(club, id, player, request, words)
    return await to_thread(own_entry, club, t, player)
