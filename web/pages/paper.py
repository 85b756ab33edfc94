"""Pages to print on A4."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response

from application.audit.receipts import standings_receipt
from application.roster.finding import name_order
from domain.seals import fingerprint
from tournaments.standings import standings
from tournaments.state import Tournament
from web.access import Director
from web.forms import form_page
from web.hall_lists.card_codes import qr_image
from web.hall_lists.deals import boards_of
from web.hall_lists.desk import desk_of
from web.hall_lists.seating import latest_round, seating_of
from web.hall_lists.wall import placing
from web.links import link_to
from web.tournaments.overview import tournament_view
from web.visit import PageVisit, Visit

router = APIRouter(prefix="/direct/tournaments/{id}/print")

FromOne = Annotated[int | None, Query(ge=1)]


@router.get("")
def index(visit: Visit, director: Director, id: str) -> Response:
    t = visit.club.tournaments.state(id)
    return _paper(visit, t, "index", latest=latest_round(t), plays=director.id in t.entrants)


@router.get("/cards")
def cards(
    visit: Visit, _: Director, id: str, first: FromOne = None, last: FromOne = None
) -> Response:
    """In the order of names, or of numbers when only some are asked for."""
    rows = [row for row in desk_of(visit.club, id).entrants if row.presence != "gone"]
    if first or last:
        rows = [row for row in rows if (first or 1) <= row.number <= (last or row.number)]
    else:
        rows.sort(key=lambda row: name_order(row.handle))
    cards = [(row, qr_image(row.code)) for row in rows]
    return _paper(visit, visit.club.tournaments.state(id), "cards", cards=cards)


@router.get("/seating")
def seating(
    visit: Visit,
    _: Director,
    id: str,
    round: FromOne = None,
    by: Literal["table", "name"] = "table",
) -> Response:
    t = visit.club.tournaments.state(id)
    return _paper(visit, t, "seating", seating=seating_of(t, round or latest_round(t)), by=by)


@router.get("/slips")
def slips(
    visit: Visit, _: Director, id: str, round: FromOne = None, table: FromOne = None
) -> Response:
    t = visit.club.tournaments.state(id)
    seated = seating_of(t, round or latest_round(t))
    tables = [seats for seats in seated.tables if table in (None, seats[0].table)]
    return _paper(visit, t, "slips", seating=seated, tables=tables)


@router.get("/deals")
def deals(visit: Visit, director: Director, id: str, round: FromOne = None) -> Response:
    t = visit.club.tournaments.state(id)
    number = round or len(t.rounds)
    boards = boards_of(t, number, director.id)
    return _paper(visit, t, "deals", round=number, boards=boards, director=director.handle)


@router.get("/standings")
def final_standings(visit: Visit, _: Director, id: str) -> Response:
    receipt = standings_receipt(visit.club, id)
    t = visit.club.tournaments.at_version(id, receipt.version)  # Just what the receipt is for.
    rows = [(placing(t, row), row) for row in standings(t)]
    link, signer = link_to(visit.request, f"/receipts/{receipt.code}"), fingerprint(receipt.key)
    return _paper(visit, t, "standings", rows=rows, receipt=receipt, link=link, signer=signer)


def _paper(visit: PageVisit, t: Tournament, template: str, **context: Any) -> Response:
    now = visit.club.clock.now()
    context |= {"tournament": tournament_view(t, now), "now": now}
    return form_page(visit, f"hall/print/{template}.html", **context)
