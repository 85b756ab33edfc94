"""A tournament's round, one of its tables, and a duplicate board's traveller."""

from fastapi import APIRouter, Response

from web.access import MaybeUser
from web.tournaments.framing import tournament_page
from web.tournaments.parts import NameFilter
from web.tournaments.results import table_detail, traveller
from web.tournaments.rounds import round_of, table_of, table_view, tables_of
from web.visit import PageNumber, Visit

router = APIRouter(prefix="/tournaments/{id}/rounds/{round}")


@router.get("")
def seating(
    visit: Visit, user: MaybeUser, id: str, round: int, page: PageNumber = 1, name: NameFilter = ""
) -> Response:
    t, now = visit.club.tournaments.state(id), visit.club.clock.now()
    played = round_of(t, round)
    seated = played.seat_of(user.id) if user else None
    return tournament_page(
        visit,
        t,
        "round",
        number=round,
        tables=tables_of(t, played, now, page, name),
        own_table=table_view(t, played, seated[0], now) if seated else None,
        name=name,
    )


@router.get("/tables/{table}")
def hands_at_table(visit: Visit, id: str, round: int, table: int) -> Response:
    t = visit.club.tournaments.state(id)
    detail = table_detail(visit.club, t, played := round_of(t, round), table_of(played, table))
    return tournament_page(visit, t, "table", number=round, table=detail)


@router.get("/boards/{board}")
def board_at_tables(
    visit: Visit, id: str, round: int, board: int, page: PageNumber = 1
) -> Response:
    t = visit.club.tournaments.state(id)
    shown = traveller(visit.club, t, round_of(t, round), board, page)
    return tournament_page(visit, t, "traveller", number=round, traveller=shown)
