"""One tournament's console. Each of its forms is sent to the page that it is on."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
from fastapi import APIRouter, Depends, Response
from fastapi.concurrency import run_in_threadpool

from domain.errors import Problem
from tournaments.commands.roster import awaited_slip
from tournaments.seating import MAX_PLAYERS
from tournaments.state import Tournament
from web.access import Director
from web.directing import hall
from web.directing.cautions import clashes, recent_restore
from web.directing.console import console_of
from web.directing.orders import carry_out, order_in
from web.directing.steps import steps
from web.forms import form_page
from web.inputs import Typed, TypedForm
from web.visit import PageNumber, PageVisit, Visit, see_other
from web.wording import directing

router = APIRouter()


@dataclass
class _Place:
    """Where in the console the director is. `pick` is the first of two players being chosen:
    to swap in the draft (`now`), to correct (`seats`) or to keep apart (`players`)."""

    view: Literal["now", "seats", "players", "add", "log"] = "now"
    q: str = ""
    page: PageNumber = 1
    among: hall.Among = "all"
    player: str = ""
    table: int = 0
    pick: str = ""


Place = Annotated[_Place, Depends()]


@router.get("/direct/tournaments/{id}")
def console_page(visit: Visit, _: Director, id: str, place: Place) -> Response:
    return _console(visit, id, place, Typed())


@router.post("/direct/tournaments/{id}")
async def command(
    visit: Visit, director: Director, id: str, place: Place, form: TypedForm
) -> Response:
    try:
        await carry_out(visit.club, id, order_in(form), director.id)
    except Problem as problem:
        return await run_in_threadpool(_console, visit, id, place, form, problem)
    back = visit.request.url.remove_query_params(["pick", "players", "do"])
    return see_other(f"{back.path}?{back.query}".rstrip("?") + "#done")


def _console(
    visit: PageVisit, id: str, place: _Place, typed: Typed, problem: Problem | None = None
) -> Response:
    t, now = visit.club.tournaments.state(id), visit.club.clock.now()
    console = console_of(t, now)
    name, context = _view(visit, t, place, typed)
    picking = {"now": t.draft, "seats": t.live_round}.get(place.view, True)
    picked = hall.roster_row(t, place.pick).player if picking and place.pick in t.entrants else None
    return form_page(
        visit,
        f"direct/{name}.html",
        problem,
        words=directing,
        c=console,
        next_fields=msgspec.to_builtins(console.next.command),
        now=now,
        home=f"/direct/tournaments/{id}",
        place=place,
        picked=picked,
        typed=typed,
        **context,
    )


def _view(
    visit: PageVisit, t: Tournament, place: _Place, typed: Typed
) -> tuple[str, dict[str, Any]]:
    live = t.live_round
    if place.player:
        slip = awaited_slip(t, place.player)
        entered = slip.boards_done if slip else None
        return "player", {"row": hall.roster_row(t, place.player), "hands_entered": entered}
    if live and 0 < place.table <= len(live.tables):
        return "table", {"table": hall.table_progress(t, live, live.table(place.table))}
    if place.view == "players":
        return "players", {"rows": hall.roster(t, place.q, place.among, place.page)}
    if place.view == "add":
        members = visit.club.reads.members.search(place.q, place.page)
        known = {one.id: t.entrants[one.id].status for one in members.items if one.id in t.entrants}
        ticks = (typed or visit.request.query_params).getlist("players")[:MAX_PLAYERS]
        ticked = visit.club.reads.players.by_id(ticks)
        return "add", {"members": members, "statuses": known, "ticked": ticked}
    if place.view == "log":
        return "log", {"steps": steps(visit.club, t, visit.language, place.page)}
    return "now", {
        "tables": hall.tables(t, place.q, place.page),
        "draft": hall.draft(t, place.q, place.page) if t.draft else None,
        "clashes": clashes(visit.club, t),
        "restore": recent_restore(visit.club),
    }
