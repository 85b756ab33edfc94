"""Running the club: its members, their QR codes and roles, the join code and the settings."""

from fastapi import Request
from msgspec import Struct

from application.accounts.members import Added
from application.accounts.service import JOIN_PATH, Account
from domain.club import ClubSettings
from domain.roles import Role
from projections.base import Page
from web.access import Administrator, Director
from web.links import Link, link_to
from web.structs import api_router
from web.visit import PageNumber, TheClub

router = api_router("members")


class NewMembers(Struct):
    """With `namesakes`, a name that the club already has is given a number."""

    names: list[str]
    namesakes: bool = False


class NewRole(Struct):
    role: Role


class JoinCode(Struct):
    code: str
    link: Link


class Settings(Struct):
    """`public` lets visitors read the club's pages."""

    name: str
    time_zone: str
    public: bool


@router.get("/members")
def members(club: TheClub, _: Director, q: str = "", page: PageNumber = 1) -> Page[Account]:
    """For directors."""
    return club.accounts.roll(q, page)


@router.post("/members")
async def add_members(club: TheClub, director: Director, body: NewMembers) -> Added:
    """For directors. One bad name refuses them all."""
    return await club.accounts.members.add(body.names, director.id, body.namesakes)


@router.post("/members/{player}/code", status_code=201)
async def issue_code(club: TheClub, request: Request, director: Director, player: str) -> Link:
    """For directors, who may name only players, and administrators. Revokes any earlier code."""
    return link_to(request, await club.accounts.sign_in_link(player, director.id))


@router.delete("/members/{player}/code", status_code=204)
async def revoke_code(club: TheClub, director: Director, player: str) -> None:
    """Also ends the sessions, tokens and password that were made with the code."""
    await club.accounts.revoke_code(player, director.id)


@router.put("/members/{player}/role", status_code=204)
async def set_role(club: TheClub, user: Administrator, player: str, body: NewRole) -> None:
    """For administrators."""
    await club.accounts.grant(player, body.role, user.id)


@router.delete("/members/{player}/details", status_code=204)
async def erase(club: TheClub, user: Administrator, player: str) -> None:
    """For administrators, of anyone else. Erases contact details and every way to sign in, and
    ends any role. The name, results and remarks stay in the log, and earlier backups keep all."""
    await club.accounts.erase(player, user.id)


@router.get("/join-code")
def join_code(club: TheClub, request: Request, _: Director) -> JoinCode:
    """For directors."""
    return _with_link(request, club.accounts.join_code())


@router.post("/join-code")
def renew_join_code(club: TheClub, request: Request, _: Director) -> JoinCode:
    """For directors. The old code stops working."""
    return _with_link(request, club.accounts.join_code(renew=True))


@router.get("/settings")
def settings(club: TheClub) -> Settings:
    current = club.reads.settings.get()
    return Settings(current.name, current.time_zone, current.public)


@router.put("/settings", status_code=204)
async def change_settings(club: TheClub, user: Administrator, body: Settings) -> None:
    """For administrators."""
    wanted = ClubSettings(body.name, body.time_zone, body.public)
    await club.accounts.members.change_settings(wanted, user.id)


def _with_link(request: Request, code: str) -> JoinCode:
    return JoinCode(code, link_to(request, JOIN_PATH + code))
