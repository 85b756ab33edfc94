"""Many players' sign-in codes on one sheet: for a new club, a hall event, or after a restore."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.concurrency import run_in_threadpool

from application.accounts.service import MOST_CODES, Account
from application.club import Club
from application.roster.finding import name_order
from domain.errors import Problem
from projections.base import Page
from tournaments.state import STILL_IN
from web.access import Director
from web.forms import form_page
from web.links import link_to
from web.visit import PageNumber, PageVisit, Visit

router = APIRouter()


@router.get("/sign-in-codes")
def choose(visit: Visit, _: Director, tournament: str = "", page: PageNumber = 1) -> Response:
    return _choices(visit, tournament, page)


@router.post("/sign-in-codes")
async def issue(
    visit: Visit,
    director: Director,
    players: Annotated[list[str], Form(default_factory=list)],
    tournament: str = "",
    page: PageNumber = 1,
) -> Response:
    try:
        paths = await visit.club.accounts.sign_in_links(players, director.id)
    except Problem as problem:
        return await run_in_threadpool(_choices, visit, tournament, page, problem)
    cards = [(member, link_to(visit.request, path)) for member, path in paths]
    return await run_in_threadpool(form_page, visit, "accounts/code_sheet.html", cards=cards)


def _choices(
    visit: PageVisit, tournament: str, page: int, problem: Problem | None = None
) -> Response:
    club = visit.club
    members = _entrants(club, tournament, page) if tournament else club.accounts.roll(page=page)
    context = {"members": members, "tournament": tournament, "site": link_to(visit.request, "/")}
    return form_page(visit, "accounts/codes.html", problem, **context)


def _entrants(club: Club, id: str, page: int) -> Page[Account]:
    """A sheet's worth at a time, in the order of names."""
    entrants = club.tournaments.state(id).entrants.values()
    people = [one for one in entrants if one.status in STILL_IN and not (one.bot or one.is_filler)]
    people.sort(key=lambda one: name_order(one.handle))
    shown = people[(page - 1) * MOST_CODES : page * MOST_CODES]
    members = filter(None, (club.reads.members.get(one.player) for one in shown))
    return Page(club.accounts.with_ways_in(list(members)), page, len(people) > page * MOST_CODES)
