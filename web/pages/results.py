"""A hall table's page on a player's phone, and what can be done to an entered hand afterwards."""

from typing import Annotated

from fastapi import APIRouter, File, Response
from fastapi.concurrency import run_in_threadpool

from application.disputes.rulings import Terms
from application.records.attaching import attach_record
from domain.errors import Malformed, Problem, Refused
from projections.roles import Member
from tournaments.commands.base import Command
from tournaments.commands.paper import ClaimHand, ConfirmHand, DisputeHand, checked_report
from web.access import Director, User
from web.disputing import preview_address
from web.forms import Text, form_page
from web.inputs import TypedForm
from web.listings import handles_by_seat
from web.results.forms import Fields, fields_of, report_in, whole_number
from web.results.slips import asked_in, slip_of
from web.visit import PageVisit, Visit, see_other
from web.wording.settlements import settlement_lines

router = APIRouter()

ENTRY = "/tournaments/{id}/rounds/{round}/tables/{table}/entry"


@router.get(ENTRY)
def entry_page(visit: Visit, user: User, id: str, round: int, table: int) -> Response:
    return _entry(visit, user, id, round, table)


@router.post(ENTRY)
async def enter_hand(
    visit: Visit, user: User, id: str, round: int, table: int, typed: TypedForm
) -> Response:
    t = await run_in_threadpool(visit.club.tournaments.state, id)
    asked = slip_of(t, round, table, user).asked
    try:
        seen = (round, table, user.id, whole_number(typed, "after") or 0)
        claim = whole_number(typed, "claim") or 0
        command: Command
        match typed.get("do"):
            case "claim":
                command = ClaimHand(*seen, report_in(typed, asked))
            case "confirm":
                command = ConfirmHand(*seen, claim)
            case "disagree":
                command = DisputeHand(*seen, claim, report_in(typed, asked), typed.get("text", ""))
            case _:
                raise Malformed("bad_parameter", name="do")
        await visit.club.tournaments.execute(id, command, user.id)
    except Problem as problem:
        return await run_in_threadpool(_entry, visit, user, id, round, table, problem, typed)
    return see_other(visit.request.url.path)


@router.get("/hands/{id}/correction")
def correction(visit: Visit, _: Director, id: str, case: int | None = None) -> Response:
    """Filled in, it leads to the preview of a ruling."""
    history, typed, problem = visit.club.history(id), visit.request.query_params, None
    if history.paper is None:
        raise Refused("not_entered_by_facts")
    t = visit.club.tournaments.state(history.paper.entered.placing.tournament)
    if "soloist" in typed:
        try:
            report = checked_report(t, report_in(typed, asked_in(t)))
            return see_other(preview_address(id, Terms("correct", case, report=report)))
        except Malformed as refusal:
            problem = refusal
    return form_page(
        visit,
        "results/correction.html",
        problem,
        hand=history.summary,
        names=handles_by_seat(visit.club, history.summary),
        asked=asked_in(t),
        fields=typed if problem else fields_of(history.paper.report),
        case=case,
        has_record=history.paper.record is not None,
    )


@router.get("/hands/{id}/record")
def record_form(visit: Visit, _: User, id: str) -> Response:
    return _record_form(visit, id)


@router.post("/hands/{id}/record")
async def attach(
    visit: Visit, user: User, id: str, file: Annotated[bytes, File()] = b"", text: Text = ""
) -> Response:
    try:
        await attach_record(visit.club, id, user, file or text.encode(errors="replace"))
    except Problem as problem:
        if problem.code == "forbidden":
            raise
        return await run_in_threadpool(_record_form, visit, id, problem, text)
    return see_other(f"/hands/{id}")


def _record_form(
    visit: PageVisit, id: str, problem: Problem | None = None, text: str = ""
) -> Response:
    hand = visit.club.history(id).summary
    names = handles_by_seat(visit.club, hand)
    return form_page(visit, "results/record.html", problem, hand=hand, names=names, text=text)


def _entry(
    visit: PageVisit,
    user: Member,
    id: str,
    round: int,
    table: int,
    problem: Problem | None = None,
    typed: Fields | None = None,
) -> Response:
    slip = slip_of(visit.club.tournaments.state(id), round, table, user)
    if all(seat.player != user.id for seat in slip.seats):
        return see_other(f"/direct/tournaments/{id}/rounds/{round}/tables/{table}")
    names, waiting = [seat.handle for seat in slip.seats], slip.waiting
    # What was typed for one hand must not turn up as the next one's.
    kept = typed if typed and "soloist" in typed and typed.get("after") == str(slip.after) else None
    return form_page(
        visit,
        "results/entry.html",
        problem,
        slip=slip,
        names=names,
        me=user.id,
        retyping=kept is not None,
        fields=kept or (fields_of(waiting.report) if waiting else {}),
        arithmetic=waiting
        and settlement_lines(waiting.settled, slip.asked.game, names, visit.language),
    )
