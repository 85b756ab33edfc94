"""The desk of a hall event: which slips are missing, and one table's whole slip."""

from typing import Any

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from domain.errors import Malformed, Problem, Refused
from domain.seats import SEATS
from projections.roles import Member
from tournaments.commands.paper import EnterSlip, StopTables
from tournaments.state import Tournament
from web.access import Director
from web.forms import form_page
from web.inputs import TypedForm, plain
from web.results.forms import Fields, whole_number
from web.results.keying import columns_of, read_lines, waiting_cells
from web.results.slips import slip_of
from web.tournaments.rounds import round_of
from web.visit import PageVisit, Visit, see_other

router = APIRouter(prefix="/direct/tournaments/{id}")

SLIP = "/rounds/{round}/tables/{table}"


@router.get("/results")
def desk(
    visit: Visit, _: Director, id: str, round: int | None = None, table: str = "", saved: int = 0
) -> Response:
    t = visit.club.tournaments.state(id)
    if not (typed := plain(table)):
        return _desk(visit, t, round, saved=saved)
    shown = round_of(t, round or len(t.rounds))
    if typed not in [str(one.number) for one in shown.tables]:
        return _desk(visit, t, round, Refused("no_such_table", table=typed[:10]))
    return see_other(f"/direct/tournaments/{id}/rounds/{shown.number}/tables/{typed}")


@router.post("/results")
async def stop_tables(visit: Visit, director: Director, id: str, round: int = 0) -> Response:
    try:
        await visit.club.tournaments.execute(id, StopTables(round), director.id)
    except Problem as problem:
        t = await run_in_threadpool(visit.club.tournaments.state, id)
        return await run_in_threadpool(_desk, visit, t, None, problem)
    return see_other(f"/direct/tournaments/{id}")


@router.get(SLIP)
def slip_page(visit: Visit, director: Director, id: str, round: int, table: int) -> Response:
    return _slip(visit, director, id, round, table)


@router.post(SLIP + "/scores")
def scores(
    visit: Visit, director: Director, id: str, round: int, table: int, typed: TypedForm
) -> Response:
    """The slip as it would be with what is typed so far. Nothing is stored."""
    return _slip(visit, director, id, round, table, typed=typed)


@router.post(SLIP)
async def enter_slip(
    visit: Visit, director: Director, id: str, round: int, table: int, typed: TypedForm
) -> Response:
    t = await run_in_threadpool(visit.club.tournaments.state, id)
    slip = slip_of(t, round, table, director)
    try:
        # The lines are read from the table's next board on, so they must have been typed for it.
        if whole_number(typed, "after") != slip.after:
            raise Refused("entered_meanwhile")
        lines = read_lines(t, slip, typed)
        if faulty := [line.board for line in lines if line.problem]:
            raise Malformed("slip_has_faults", boards=", ".join(map(str, faulty)))
        reports = tuple(report for line in lines for report in line.reports)
        command = EnterSlip(round, table, director.id, slip.after, reports, "no_more" in typed)
        await visit.club.tournaments.execute(id, command, director.id)
    except Problem as problem:
        return await run_in_threadpool(_slip, visit, director, id, round, table, problem, typed)
    return see_other(f"/direct/tournaments/{id}/results?saved={table}")


def _desk(
    visit: PageVisit,
    t: Tournament,
    number: int | None,
    problem: Problem | None = None,
    saved: int = 0,
) -> Response:
    """Only how far each table has got, so that a director who plays may see it."""
    if t.plan.venue != "hall":
        raise Refused("not_a_hall_event")
    context: dict[str, Any] = {"id": t.id, "name": t.plan.name, "rounds": len(t.rounds)}
    shown = round_of(t, number or len(t.rounds)) if t.rounds else None
    context["round"] = shown and {
        "number": shown.number,
        "closed": shown.closed,
        "boards": shown.terms.hands,
        "tables": [
            {
                "number": table.number,
                "entered": table.boards_done,
                "done": shown.is_done(table),
                "waiting": table.claim is not None,
            }
            for table in shown.tables
        ],
    }
    cases = len(t.docket.open_cases())
    return form_page(visit, "results/desk.html", problem, saved=saved, cases=cases, **context)


def _slip(
    visit: PageVisit,
    director: Member,
    id: str,
    round: int,
    table: int,
    problem: Problem | None = None,
    typed: Fields | None = None,
) -> Response:
    t = visit.club.tournaments.state(id)
    slip = slip_of(t, round, table, director)
    lines = read_lines(t, slip, waiting_cells(slip) if typed is None else typed)
    counted = [hand.counted for hand in slip.hands if hand.counted]
    counted += [line.settled.scores for line in lines if line.settled]
    return form_page(
        visit,
        "results/slip.html",
        problem,
        slip=slip,
        names=[seat.handle for seat in slip.seats],
        columns=columns_of(slip.asked),
        lines=lines,
        totals=[sum(scores[seat] for scores in counted) for seat in SEATS],
        no_more="no_more" in (typed or ()),
    )
