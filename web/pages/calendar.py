"""Subscribing to the club's calendar."""

from fastapi import APIRouter, Response

from web.access import MaybeUser, User
from web.links import link_to, private
from web.tournaments.feed import check_address, feed, private_address, renew_address, revoke_address
from web.visit import TheClub, Visit, see_other

router = APIRouter()
open_router = APIRouter()


@router.get("/calendar")
def subscribe(visit: Visit, user: MaybeUser) -> Response:
    shared = link_to(visit.request, f"/calendar.ics?lang={visit.language}")
    page = visit.page(
        "tournaments/calendar.html",
        shared=shared if visit.settings.public else None,
        own=private_address(visit, user) if user else None,
    )
    return private(page)


@router.post("/calendar")
def renew(club: TheClub, user: User) -> Response:
    renew_address(club, user)
    return see_other("/calendar")


@router.post("/calendar/revoke")
def revoke(club: TheClub, user: User) -> Response:
    revoke_address(club, user)
    return see_other("/calendar")


@router.get("/calendar.ics")
def club_feed(visit: Visit) -> Response:
    return feed(visit)


@open_router.get("/calendar/{player}/{key}.ics")
def members_feed(visit: Visit, player: str, key: str) -> Response:
    check_address(visit.club, player, key)
    return feed(visit)
