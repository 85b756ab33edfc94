"""The lists of tournaments, a tournament's own page, a player's card in it, and series."""

from asyncio import to_thread
from typing import Annotated, get_args

from fastapi import APIRouter, Form, Response

from domain.errors import Problem
from projections.base import PAGE_SIZE
from projections.tournaments import Period
from web.access import MaybeUser, User
from web.errors import status_of
from web.forms import Text
from web.templating import environment
from web.tournaments.dates import DATE_FILTERS
from web.tournaments.entry import Request, change_entry, own_entry
from web.tournaments.framing import tournament_page
from web.tournaments.lists import listed, played_by, series_view
from web.tournaments.overview import entrants_of
from web.tournaments.parts import NameFilter, OptionalPage
from web.tournaments.scorecard import scorecard
from web.tournaments.standings import standings_of
from web.visit import PageNumber, Visit, found, see_other
from web.wording import explain

router = APIRouter()

AT_A_GLANCE = 10

environment.filters |= DATE_FILTERS
environment.globals["tournaments_played_by"] = played_by


@router.get("/tournaments")
def tournaments(
    visit: Visit, user: MaybeUser, period: Period | None = None, page: PageNumber = 1
) -> Response:
    club, size = visit.club, PAGE_SIZE if period else AT_A_GLANCE
    lists = {
        each: listed(
            club, club.reads.tournaments.in_period(each, page, size), user.id if user else ""
        )
        for each in ([period] if period else get_args(Period))
    }
    return visit.page(
        "tournaments/list.html", period=period, lists=lists, series=club.reads.series.page()
    )


@router.get("/tournaments/{id}")
def tournament(
    visit: Visit, id: str, page: OptionalPage = None, name: NameFilter = "", around: str = ""
) -> Response:
    return _front_page(visit, id, page, name, around)


@router.post("/tournaments/{id}")
async def change_own_entry(
    visit: Visit, user: User, id: str, do: Annotated[Request, Form()], words: Text = ""
) -> Response:
    try:
        await change_entry(visit.club, id, user.id, do, words)
    except Problem as problem:
        return await to_thread(_front_page, visit, id, problem=problem)
    return see_other(f"/tournaments/{id}")


@router.get("/tournaments/{id}/withdraw")
def confirm_withdrawal(visit: Visit, user: User, id: str) -> Response:
    t = visit.club.tournaments.state(id)
    if not own_entry(visit.club, t, user.id).may_withdraw:
        return see_other(f"/tournaments/{id}")
    return tournament_page(visit, t, "withdraw")


@router.get("/tournaments/{id}/terms")
def terms(visit: Visit, id: str, page: PageNumber = 1) -> Response:
    t = visit.club.tournaments.state(id)
    return tournament_page(visit, t, "announcement", entrants=entrants_of(t, page), error=None)


@router.get("/tournaments/{id}/players/{player}")
def card(visit: Visit, id: str, player: str) -> Response:
    t = visit.club.tournaments.state(id)
    return tournament_page(visit, t, "card", card=scorecard(visit.club, t, player))


@router.get("/players/{id}/tournaments")
def played(visit: Visit, id: str, page: PageNumber = 1) -> Response:
    player = found(visit.club.reads.players.get(id))
    events = played_by(visit.club, id, page)
    return visit.page("tournaments/played.html", player=player, played=events)


@router.get("/series")
def all_series(visit: Visit, page: PageNumber = 1) -> Response:
    return visit.page("tournaments/all_series.html", series=visit.club.reads.series.page(page))


@router.get("/series/{id}")
def series(visit: Visit, user: MaybeUser, id: str, page: PageNumber = 1) -> Response:
    """The events and the season table turn their pages together."""
    club = visit.club
    return visit.page(
        "tournaments/series.html",
        series=series_view(club, id),
        events=listed(club, club.reads.tournaments.in_series(id, page), user.id if user else ""),
        season=club.reads.series.season(id, page),
    )


def _front_page(
    visit: Visit,
    id: str,
    page: int | None = None,
    name: str = "",
    around: str = "",
    problem: Problem | None = None,
) -> Response:
    t = visit.club.tournaments.state(id)
    error = explain(problem, visit.language) if problem else None
    status = status_of(problem) if problem else 200
    if not t.rounds:
        entrants = entrants_of(t, page or 1)
        return tournament_page(visit, t, "announcement", status, entrants=entrants, error=error)
    standings = standings_of(visit.club, t, page, name, around)
    return tournament_page(
        visit, t, "standings", status, standings=standings, name=name, error=error
    )
