"""Registration lists, the check-in desk, the wall, seatings, deal sheets and downloads."""

from asyncio import to_thread
from typing import Literal
from urllib.parse import quote

from fastapi import Request, Response
from msgspec import Struct

from application.publishing.spreadsheets import as_csv, as_workbook
from application.roster.matching import Preview
from application.roster.model import LARGEST_FILE
from application.roster.reader import read_roster
from application.roster.service import Choice, Enrolled
from projections.base import Page
from tournaments.state import Tournament
from web.access import Director
from web.hall_lists.contacts import ContactRow, contact_list
from web.hall_lists.deals import Board, boards_of
from web.hall_lists.desk import Desk, desk_of
from web.hall_lists.downloads import results_sheet, standings_sheet
from web.hall_lists.seating import Seating, seating_of
from web.hall_lists.wall import Wall, wall_of
from web.structs import TAKES_FILE, api_router, gives
from web.tournaments.parts import NameFilter
from web.visit import PageNumber, TheClub, Visit, found

router = api_router("hall lists")

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Enrolment(Struct, frozen=True, forbid_unknown_fields=True):
    """People who are `present` are checked in too."""

    people: list[Choice]
    present: bool = False


@router.post(
    "/direct/tournaments/{id}/roster/preview",
    max_body_size=LARGEST_FILE,
    openapi_extra=TAKES_FILE,
)
async def preview_list(club: TheClub, _: Director, id: str, request: Request) -> Preview:
    """The body is the list's file or text. Nothing is stored."""
    reading = await to_thread(read_roster, await request.body())
    return await to_thread(club.roster.preview, id, reading)


@router.post("/direct/tournaments/{id}/roster", max_body_size=LARGEST_FILE)
async def enter_list(club: TheClub, director: Director, id: str, list: Enrolment) -> Enrolled:
    """Enters everyone or no one. Sending it again changes nothing."""
    return await club.roster.enrol(id, list.people, director.id, list.present)


@router.get("/direct/tournaments/{id}/check-in")
def get_desk(club: TheClub, _: Director, id: str) -> Desk:
    """Every entrant, with all that they can be found by."""
    return desk_of(club, id)


@router.put("/direct/tournaments/{id}/check-in/{player}", status_code=204)
async def mark_arrived(club: TheClub, director: Director, id: str, player: str) -> None:
    """Checks an entrant in or, once play has begun, lets them in late."""
    await club.roster.arrive(id, player, director.id)


@router.delete("/direct/tournaments/{id}/check-in/{player}", status_code=204)
async def undo_check_in(club: TheClub, director: Director, id: str, player: str) -> None:
    await club.roster.undo_check_in(id, player, director.id)


@router.get("/direct/contacts")
def list_contacts(
    club: TheClub, _: Director, q: NameFilter = "", page: PageNumber = 1
) -> Page[ContactRow]:
    return contact_list(club, q, page)


@router.delete("/direct/contacts/{player}", status_code=204)
def erase_contact(club: TheClub, _: Director, player: str) -> None:
    """Erases the player's phone number and club number."""
    club.roster.contacts.erase(found(club.reads.players.get(player)).id)


@router.get("/direct/tournaments/{id}/rounds/{round}/seating")
def get_seating(club: TheClub, _: Director, id: str, round: int) -> Seating:
    """A published round's, or the draft's."""
    return seating_of(club.tournaments.state(id), round)


@router.get("/direct/tournaments/{id}/rounds/{round}/deals")
def get_deals(club: TheClub, director: Director, id: str, round: int) -> list[Board]:
    """A hall event's duplicate boards, for a director who is not an entrant."""
    return boards_of(club.tournaments.state(id), round, director.id)


@router.get("/tournaments/{id}/wall")
def get_wall(club: TheClub, id: str) -> Wall:
    return wall_of(club, club.tournaments.state(id))


@router.get("/tournaments/{id}/results.xlsx", **gives(XLSX))
def download_workbook(visit: Visit, id: str) -> Response:
    """The standings and every open result, on a sheet each."""
    t = visit.club.tournaments.state(id)
    sheets = [standings_sheet(t, visit.language), results_sheet(visit.club, t, visit.language)]
    return _download(t, sheets[1].name, "xlsx", as_workbook(t.plan.name, sheets), XLSX)


@router.get("/tournaments/{id}/{table}.csv", **gives("text/csv"))
def download_csv(visit: Visit, id: str, table: Literal["standings", "results"]) -> Response:
    t, language = visit.club.tournaments.state(id), visit.language
    wants_standings = table == "standings"
    sheet = (
        standings_sheet(t, language) if wants_standings else results_sheet(visit.club, t, language)
    )
    return _download(t, sheet.name, "csv", as_csv(sheet), "text/csv")


def _download(t: Tournament, what: str, suffix: str, content: bytes, media_type: str) -> Response:
    name = quote(f"{t.plan.name} {what}.{suffix}", safe="")
    disposition = f"attachment; filename=\"{t.id}.{suffix}\"; filename*=UTF-8''{name}"
    return Response(content, media_type=media_type, headers={"content-disposition": disposition})
