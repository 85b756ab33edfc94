"""The wall display, and the standings as a picture."""

from fastapi import APIRouter, Response

from web.hall_lists.wall import placing, wall_of
from web.links import link_to
from web.tournaments.overview import tournament_view
from web.visit import PageNumber, Visit

router = APIRouter()


@router.get("/tournaments/{id}/wall")
def wall(visit: Visit, id: str) -> Response:
    shown = wall_of(visit.club, visit.club.tournaments.state(id))
    link = link_to(visit.request, f"/tournaments/{id}")
    return visit.page("hall/wall.html", id=id, wall=shown, link=link)


@router.get("/tournaments/{id}/picture")
def picture(visit: Visit, id: str, page: PageNumber = 1) -> Response:
    t, now = visit.club.tournaments.state(id), visit.club.clock.now()
    standings = visit.club.reads.standings.page(id, page)
    rows = [placing(t, row) for row in standings.items] if t.rounds else []
    view = tournament_view(t, now)
    return visit.page("hall/picture.html", tournament=view, standings=standings, rows=rows, now=now)
