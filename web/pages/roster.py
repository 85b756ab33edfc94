"""Entering a tournament's players from a list, the check-in desk, and the contact list."""

from asyncio import to_thread
from collections import Counter
from typing import Annotated, Any
from urllib.parse import urlencode

import msgspec
from fastapi import APIRouter, Query, Request, Response
from starlette.datastructures import FormData, UploadFile

from application.roster.matching import Match
from application.roster.model import LARGEST_FILE, MEGABYTE, Listed, Reading, place
from application.roster.reader import read_roster
from application.roster.service import Choice
from domain.errors import Malformed, Problem
from tournaments.commands.life import OpenCheckIn, OpenRegistration
from tournaments.commands.roster import MOST_ENTRANTS
from web.access import Director
from web.forms import form_page
from web.hall_lists.contacts import contact_list
from web.hall_lists.desk import desk_of
from web.i18n import translated
from web.links import link_to
from web.tournaments.overview import tournament_view
from web.tournaments.parts import NameFilter
from web.visit import PageNumber, PageVisit, TheClub, Visit, found, see_other
from web.wording.hall_lists import VERDICTS, left_out_text

router = APIRouter(prefix="/direct")

LARGEST_FORM = LARGEST_FILE + (64 << 10)
LEAVE_OUT = "-"

Count = Annotated[int | None, Query(ge=0)]


@router.get("/tournaments/{id}/roster")
def roster_page(
    visit: Visit,
    _: Director,
    id: str,
    entered: Count = None,
    waiting: Count = 0,
    already: Count = 0,
) -> Response:
    done = None if entered is None else {"entered": entered, "waiting": waiting, "already": already}
    return _page(visit, id, "roster", text="", done=done)


@router.post("/tournaments/{id}/roster", max_body_size=LARGEST_FORM)
async def preview(visit: Visit, _: Director, id: str, request: Request) -> Response:
    async with request.form(max_files=1, max_fields=1, max_part_size=LARGEST_FORM) as form:
        file, text = form.get("file"), str(form.get("text", ""))
        if isinstance(file, UploadFile) and file.filename:
            data = await file.read()
        else:
            data = text.encode("utf-8-sig")
    try:
        return await to_thread(lambda: _preview(visit, id, read_roster(data)))
    except Problem as problem:
        return await to_thread(_page, visit, id, "roster", problem, text=text, done=None)


@router.post("/tournaments/{id}/roster/confirm", max_body_size=LARGEST_FORM)
async def confirm(visit: Visit, director: Director, id: str, request: Request) -> Response:
    limits = {"max_files": 0, "max_fields": MOST_ENTRANTS + 1, "max_part_size": LARGEST_FORM}
    form = await request.form(**limits)
    try:
        people = msgspec.json.decode(str(form.get("people")), type=list[Listed])
    except msgspec.DecodeError, UnicodeError, RecursionError:
        raise Malformed("bad_parameter", name="people") from None
    try:
        done = await visit.club.roster.enrol(id, _choices(people, form), director.id)
    except Problem as problem:
        # After a change in the club, the earlier answers may mean other people.
        chosen = None if problem.code == "list_outdated" else form
        return await to_thread(_preview, visit, id, Reading(people), problem, chosen)
    return see_other(f"/direct/tournaments/{id}/roster?{urlencode(msgspec.structs.asdict(done))}")


@router.get("/tournaments/{id}/check-in")
def check_in_page(visit: Visit, _: Director, id: str) -> Response:
    link = link_to(visit.request, f"/tournaments/{id}")
    return _page(visit, id, "check_in", desk=desk_of(visit.club, id), link=link)


@router.post("/tournaments/{id}/check-in")
async def open_check_in(club: TheClub, director: Director, id: str) -> Response:
    for status, command in (("scheduled", OpenRegistration()), ("registration", OpenCheckIn())):
        if (await club.tournaments.open(id)).state.status == status:
            await club.tournaments.execute(id, command, director.id)
    return see_other(f"/direct/tournaments/{id}/check-in")


@router.get("/contacts")
def contacts_page(visit: Visit, _: Director, q: NameFilter = "", page: PageNumber = 1) -> Response:
    return form_page(visit, "hall/contacts.html", contacts=contact_list(visit.club, q, page), q=q)


@router.post("/contacts/{player}/erase")
def erase_contact(club: TheClub, _: Director, player: str) -> Response:
    club.roster.contacts.erase(found(club.reads.players.get(player)).id)
    return see_other("/direct/contacts")


def _choices(people: list[Listed], form: FormData) -> list[Choice]:
    """Each row's field is `new:HANDLE`, `member:HANDLE`, or absent if the row was unticked."""
    choices = []
    for index, one in enumerate(people):
        kind, _, handle = str(form.get(f"row{index}", LEAVE_OUT)).partition(":")
        if not kind:
            raise Malformed("list_undecided", row=place(one.sheet, one.row), name=one.name)
        if kind != LEAVE_OUT:
            choices.append(Choice(handle, kind == "new", one.phone, one.number))
    return choices


def _suggested(match: Match) -> str:
    if match.verdict == "new":
        return f"new:{match.new_handle}"
    if match.verdict in ("member", "entered"):
        return f"member:{match.handle}"
    return "" if match.verdict == "undecided" else LEAVE_OUT


def _preview(
    visit: PageVisit,
    id: str,
    reading: Reading,
    problem: Problem | None = None,
    chosen: FormData | None = None,
) -> Response:
    matches = visit.club.roster.preview(id, reading).matches
    rows = [
        (index, match, chosen.get(f"row{index}", LEAVE_OUT) if chosen else _suggested(match))
        for index, match in enumerate(matches)
    ]
    counts = Counter(match.verdict for match in matches)
    return _page(
        visit,
        id,
        "roster_preview",
        problem,
        undecided=[row for row in rows if row[1].verdict == "undecided"],
        settled=[row for row in rows if row[1].verdict != "undecided"],
        counts=counts,
        verdicts=translated(visit.language, VERDICTS),
        people=msgspec.json.encode(reading.people).decode(),
        left_out=[left_out_text(row, visit.language) for row in reading.left_out],
    )


def _page(
    visit: PageVisit, id: str, template: str, problem: Problem | None = None, **context: Any
) -> Response:
    context |= {"megabytes": LARGEST_FILE // MEGABYTE, "largest": LARGEST_FILE}
    view = tournament_view(visit.club.tournaments.state(id), visit.club.clock.now())
    return form_page(visit, f"hall/{template}.html", problem, tournament=view, **context)
