"""Objecting to a hand, the case that follows, and the queue of cases."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Response
from fastapi.concurrency import run_in_threadpool

from application.disputes import files
from application.disputes.objections import CaseId, Objections, may_comment
from domain.errors import Problem
from tournaments.disputes import Objection
from web.access import User, user_of
from web.disputing import typed_score
from web.forms import Text, form_page
from web.replays import AskedViewpoint, Viewpoint, replay_context
from web.visit import PageNumber, PageVisit, Visit, see_other

router = APIRouter()


@router.get("/hands/{id}/dispute")
def objection_page(
    visit: Visit, _: User, id: str, move: Annotated[int, Query(ge=0)] = 0
) -> Response:
    return _objection_form(visit, id, move)


@router.post("/hands/{id}/dispute")
async def object_to_hand(
    visit: Visit,
    user: User,
    id: str,
    text: Text = "",
    expected: Text = "",
    move: Annotated[int, Form(ge=0)] = 0,
) -> Response:
    try:
        objection = Objection(text, move or None, typed_score(expected) if expected else None)
        case = await Objections(visit.club).object(id, user, objection)
    except Problem as problem:
        return await run_in_threadpool(_objection_form, visit, id, move, problem, text, expected)
    return see_other(f"/cases/{case.docket}/{case.number}")


@router.get("/cases")
def queue(visit: Visit, user: User, decided: bool = False, page: PageNumber = 1) -> Response:
    cases = files.queue(visit.club, user, not decided, page)
    now = visit.club.clock.now()
    return visit.page("disputes/queue.html", cases=cases, decided=decided, now=now)


@router.get("/cases/{docket}/{number}")
def case_page(visit: Visit, docket: str, number: int, view: AskedViewpoint) -> Response:
    return _case(visit, CaseId(docket, number), view)


@router.post("/cases/{docket}/{number}")
async def comment(visit: Visit, user: User, docket: str, number: int, text: Text = "") -> Response:
    case = CaseId(docket, number)
    try:
        await Objections(visit.club).comment(case, user, text)
    except Problem as problem:
        return await run_in_threadpool(_case, visit, case, Viewpoint(), problem, text)
    return see_other(f"/cases/{docket}/{number}#comments")


def _objection_form(
    visit: PageVisit,
    id: str,
    move: int,
    problem: Problem | None = None,
    text: str = "",
    expected: str = "",
) -> Response:
    history = visit.club.history(id)
    return form_page(
        visit,
        "disputes/object.html",
        problem,
        **replay_context(visit, history, Viewpoint(move=move)),
        account=files.score_account(visit.club, history),
        text=text,
        expected=expected,
    )


def _case(
    visit: PageVisit, id: CaseId, view: Viewpoint, problem: Problem | None = None, text: str = ""
) -> Response:
    file, history = files.case_file(visit.club, id.docket, id.number)
    user = user_of(visit.request)
    return form_page(
        visit,
        "disputes/case.html",
        problem,
        **replay_context(visit, history, view, file.case.move or 0, file.seat),
        file=file,
        account=file.account,
        tournament=visit.club.reads.tournaments.get(id.docket),
        may_comment=user and may_comment(user, file.account.players, file.open),
        text=text,
    )
