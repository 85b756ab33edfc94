"""A tournament's cases and rulings, and its standings as they were known at any moment."""

from datetime import datetime

from fastapi import APIRouter, Response

from application.disputes.casebooks import tournament_casebook
from application.disputes.files import docket_file
from application.disputes.history import hindsight
from tournaments.commands.disputes import takes_penalties
from tournaments.plan import MINUTE, SECOND
from web.formats import moment
from web.visit import Visit, found

router = APIRouter()


@router.get("/tournaments/{id}/rulings")
def rulings_page(visit: Visit, id: str) -> Response:
    club = visit.club
    tournament, book = found(club.reads.tournaments.get(id)), tournament_casebook(club, id)
    return visit.page(
        "disputes/rulings.html",
        tournament=tournament,
        docket=docket_file(club, book),
        takes_penalties=book.tournament and takes_penalties(book.tournament),
        now=club.clock.now(),
    )


@router.get("/tournaments/{id}/history")
def history_page(
    visit: Visit, id: str, version: int | None = None, at: datetime | None = None
) -> Response:
    """`at` is a minute on the club's clock, and all that happened within it is known."""
    tournament, zone = found(visit.club.reads.tournaments.get(id)), visit.settings.zone
    until = None
    if at is not None:
        at = at.replace(second=0, microsecond=0, tzinfo=at.tzinfo or zone)
        until = int(at.timestamp()) * SECOND + MINUTE - 1
    shown = hindsight(visit.club, id, version, until)
    return visit.page(
        "disputes/history.html",
        tournament=tournament,
        shown=shown,
        minute=(at or moment(shown.at, zone)).isoformat(timespec="minutes")[:16],
    )
