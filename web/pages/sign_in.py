"""The ways in: the set-up link, the join code, a password and a QR code."""

from typing import Any

from fastapi import APIRouter, Response

from application.accounts.service import ENTER_PATH, JOIN_PATH, SET_UP_PATH
from domain.club import ClubSettings
from domain.errors import Problem
from web.access import COOKIE, MaybeUser, client_address, local_path, signed_in
from web.forms import Text, Ticked, form_page, zone_options
from web.visit import PageVisit, TheClub, Visit, see_other

open_router = APIRouter()


@open_router.get("/sign-in")
def sign_in_page(visit: Visit, user: MaybeUser, next: str = "/") -> Response:
    if user:
        return see_other(local_path(next))
    is_set_up = bool(visit.club.reads.members.administrators())
    return form_page(visit, "accounts/sign_in.html", name="", next=next, is_set_up=is_set_up)


@open_router.post("/sign-in")
async def sign_in(visit: Visit, name: Text = "", password: Text = "", next: Text = "/") -> Response:
    try:
        session = await visit.club.accounts.sign_in(name, password, client_address(visit.request))
    except Problem as problem:
        typed = {"name": name, "next": next}
        return form_page(visit, "accounts/sign_in.html", problem, is_set_up=True, **typed)
    return signed_in(visit.request, session, next)


@open_router.post("/sign-out")
def sign_out(club: TheClub, user: MaybeUser) -> Response:
    if user:
        club.accounts.sign_out(user)
    response = see_other("/sign-in")
    response.delete_cookie(COOKIE, httponly=True)
    return response


@open_router.get("/sign-up")
def sign_up_page(visit: Visit, next: str = "/") -> Response:
    return form_page(visit, "accounts/sign_up.html", code="", name="", next=next)


@open_router.get(JOIN_PATH + "{code}")
def join_page(visit: Visit, code: str) -> Response:
    return form_page(visit, "accounts/sign_up.html", code=code, name="", next="/")


@open_router.post("/sign-up")
async def sign_up(
    visit: Visit,
    code: Text = "",
    name: Text = "",
    password: Text = "",
    namesake: Ticked = False,
    next: Text = "/",
) -> Response:
    address = client_address(visit.request)
    try:
        session = await visit.club.accounts.sign_up(code, name, password, address, namesake)
    except Problem as problem:
        return form_page(visit, "accounts/sign_up.html", problem, code=code, name=name, next=next)
    # The account page tells a namesake the name to sign in with.
    return signed_in(visit.request, session, "/account" if namesake else next)


@open_router.get(ENTER_PATH + "{secret}")
def enter_page(visit: Visit, secret: str) -> Response:
    """Only shows a button, since chat programs open links to preview them."""
    holder = visit.club.accounts.holder_of_link(secret)
    return form_page(visit, "accounts/enter.html", holder=holder)


@open_router.post(ENTER_PATH + "{secret}")
def enter(visit: Visit, secret: str) -> Response:
    locked_out = visit.club.accounts.holder_of_link(secret).credential.kind == "link"
    session = visit.club.accounts.enter(secret)
    return signed_in(visit.request, session, "/account" if locked_out else "/")


@open_router.get(SET_UP_PATH + "{secret}")
def set_up_page(visit: Visit, secret: str) -> Response:
    visit.club.accounts.check_set_up_link(secret)
    return _set_up_form(visit, None, settings=visit.settings, name="")


@open_router.post(SET_UP_PATH + "{secret}")
async def set_up(
    visit: Visit,
    secret: str,
    club_name: Text = "",
    time_zone: Text = "",
    public: Ticked = False,
    name: Text = "",
    password: Text = "",
) -> Response:
    settings = ClubSettings(club_name, time_zone, public)
    try:
        session = await visit.club.accounts.set_up(secret, settings, name, password)
    except Problem as problem:
        return _set_up_form(visit, problem, settings=settings, name=name)
    return signed_in(visit.request, session, "/members")


def _set_up_form(visit: PageVisit, problem: Problem | None, **typed: Any) -> Response:
    return form_page(visit, "accounts/set_up.html", problem, zones=zone_options(), **typed)
