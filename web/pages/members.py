"""Running the club: its members, their QR codes and roles, the join code and the settings."""

import re
from typing import Annotated, Any

from fastapi import APIRouter, Form, Response
from fastapi.concurrency import run_in_threadpool

from application.accounts.service import JOIN_PATH, MOST_CODES
from domain.club import ClubSettings
from domain.errors import Problem
from domain.roles import Role, may_issue_code
from web.access import Administrator, Director
from web.forms import Text, Ticked, form_page, zone_options
from web.links import link_to
from web.visit import PageNumber, PageVisit, TheClub, Visit, found, see_other
from web.wording.accounts import ROLES

router = APIRouter()

_BETWEEN_NAMES = re.compile(r"[\r\n\t,，、;；]")


@router.get("/members")
def members_page(visit: Visit, _: Director, q: str = "", page: PageNumber = 1) -> Response:
    members = visit.club.accounts.roll(q, page)
    return visit.page("accounts/members.html", members=members, q=q, roles=ROLES)


@router.get("/members/add")
def add_page(visit: Visit, _: Director) -> Response:
    return form_page(visit, "accounts/add.html", names="", added=None)


@router.post("/members/add")
async def add(
    visit: Visit, director: Director, names: Text = "", namesakes: Ticked = False
) -> Response:
    typed = [name for name in _BETWEEN_NAMES.split(names) if name.strip()]
    try:
        added = await visit.club.accounts.members.add(typed, director.id, namesakes)
    except Problem as problem:
        return form_page(visit, "accounts/add.html", problem, names=names, added=None)
    return form_page(visit, "accounts/add.html", names="", added=added, most_codes=MOST_CODES)


@router.get("/members/{player}")
def member_page(visit: Visit, director: Director, player: str, erased: bool = False) -> Response:
    return _member(visit, director.role, player, erased=erased)


@router.post("/members/{player}")
async def issue_code(visit: Visit, director: Director, player: str) -> Response:
    link = link_to(visit.request, await visit.club.accounts.sign_in_link(player, director.id))
    member = await visit.club.accounts.members.get(player)
    return form_page(visit, "accounts/code.html", member=member, link=link)


@router.post("/members/{player}/revoke")
async def revoke_code(club: TheClub, director: Director, player: str) -> Response:
    await club.accounts.revoke_code(player, director.id)
    return see_other(f"/members/{player}")


@router.post("/members/{player}/role")
async def set_role(
    visit: Visit, user: Administrator, player: str, role: Annotated[Role, Form()]
) -> Response:
    try:
        await visit.club.accounts.grant(player, role, user.id)
    except Problem as problem:
        return await run_in_threadpool(_member, visit, user.role, player, problem)
    return see_other("/account" if player == user.id else f"/members/{player}")


@router.get("/members/{player}/erase")
def confirm_erasure(visit: Visit, _: Administrator, player: str) -> Response:
    return _erasure(visit, player)


@router.post("/members/{player}/erase")
async def erase(visit: Visit, user: Administrator, player: str) -> Response:
    try:
        await visit.club.accounts.erase(player, user.id)
    except Problem as problem:
        return await run_in_threadpool(_erasure, visit, player, problem)
    return see_other(f"/members/{player}?erased=true")


@router.get("/join-code")
def join_code_page(visit: Visit, _: Director) -> Response:
    code = visit.club.accounts.join_code()
    link = link_to(visit.request, JOIN_PATH + code)
    return form_page(visit, "accounts/join_code.html", code=code, link=link)


@router.post("/join-code")
def renew_join_code(club: TheClub, _: Director) -> Response:
    club.accounts.join_code(renew=True)
    return see_other("/join-code")


@router.get("/settings")
def settings_page(visit: Visit, _: Administrator, saved: bool = False) -> Response:
    return _settings(visit, None, settings=visit.settings, saved=saved)


@router.post("/settings")
async def change_settings(
    visit: Visit,
    user: Administrator,
    club_name: Text = "",
    time_zone: Text = "",
    public: Ticked = False,
) -> Response:
    settings = ClubSettings(club_name, time_zone, public)
    try:
        await visit.club.accounts.members.change_settings(settings, user.id)
    except Problem as problem:
        return _settings(visit, problem, settings=settings, saved=False)
    return see_other("/settings?saved=true")


def _member(
    visit: PageVisit, asker: Role, player: str, problem: Problem | None = None, erased: bool = False
) -> Response:
    [member] = visit.club.accounts.with_ways_in([found(visit.club.reads.members.get(player))])
    context = {"member": member, "may_issue": may_issue_code(asker, member.role), "roles": ROLES}
    return form_page(visit, "accounts/member.html", problem, erased=erased, **context)


def _erasure(visit: PageVisit, player: str, problem: Problem | None = None) -> Response:
    member = found(visit.club.reads.members.get(player))
    return form_page(visit, "accounts/erase.html", problem, member=member)


def _settings(visit: PageVisit, problem: Problem | None, **context: Any) -> Response:
    return form_page(visit, "accounts/settings.html", problem, zones=zone_options(), **context)
