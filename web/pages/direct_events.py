"""The director's home, and the one form that announces or changes an event or a series."""

import secrets
from collections.abc import Mapping
from typing import Any, Literal

from babel.dates import get_day_names
from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from msgspec.structs import replace

from application.ids import new_id
from domain.errors import Malformed, Problem, Refused
from tournaments.commands.base import require
from tournaments.commands.life import Replan
from tournaments.plan import Plan, checked
from tournaments.series import Recurrence
from tournaments.state import BEFORE_START
from web.access import Director
from web.directing import plan_form
from web.directing.cautions import recent_restore
from web.directing.console import unfinished
from web.directing.dates import When, next_dates, next_time_like, when_in, when_values
from web.directing.editions import Meanwhile, as_opened, edition_in, merged
from web.directing.plan_form import blank_plan, input_at_fault, plan_in, plan_values
from web.forms import form_page
from web.inputs import Typed, TypedForm, choices
from web.tournaments.parts import page_of
from web.visit import PageNumber, PageVisit, TheClub, Visit, see_other
from web.wording import directing, explain, tournaments

router = APIRouter()

RECENT = 8

Editing = Literal["new", "event", "series"]


@router.get("/direct")
def home(visit: Visit, _: Director, page: PageNumber = 1) -> Response:
    reads, consoles = visit.club.reads, unfinished(visit.club)
    urgent = [one for one in consoles if one.next.awaits_director or one.open_cases]
    calm = [one for one in consoles if not (one.next.awaits_director or one.open_cases)]
    past = reads.tournaments.in_period("past").items
    return visit.page(
        "direct/home.html",
        restore=recent_restore(visit.club),
        words=directing,
        urgent=urgent,
        running=[one for one in calm if one.status not in BEFORE_START],
        coming=page_of([one for one in calm if one.status in BEFORE_START], page, lambda one: one),
        series=reads.series.page().items,
        past=[one for one in past if one.over and one.rounds][:RECENT],
    )


@router.get("/direct/new")
def new_page(visit: Visit, _: Director, copy: str = "") -> Response:
    model = visit.club.tournaments.state(copy) if copy else None
    start = next_time_like(
        model.starts_at if model else None, visit.club.clock.now(), visit.settings
    )
    return _form(visit, "new", _values(visit, model.plan if model else blank_plan(), start))


@router.post("/direct/new")
async def create(visit: Visit, director: Director, form: TypedForm) -> Response:
    club, key = visit.club, form.get("key") or None
    try:
        plan, when = _terms_in(visit, form)
        try:
            if isinstance(when, Recurrence):
                id = await club.calendar.plan(plan, when, director.id, key)
            else:
                id = await club.tournaments.announce(plan, when, director.id, key)
        except Refused as refusal:
            if refusal.code != "already_announced":
                raise
            id = await run_in_threadpool(_announced_before, club, plan, when, key)
    except Problem as problem:
        return _form(visit, "new", form, problem)
    return see_other(f"/direct/{'series' if isinstance(when, Recurrence) else 'tournaments'}/{id}")


@router.get("/direct/dates")
def dates_preview(visit: Visit, _: Director) -> Response:
    """The part of the form that follows what is typed."""
    return visit.page("direct/dates.html", **_preview(visit, visit.request.query_params))


@router.get("/direct/tournaments/{id}/edit")
def edit_page(visit: Visit, _: Director, id: str) -> Response:
    return _form(visit, "event", _event_values(visit, id), back=f"/direct/tournaments/{id}")


@router.post("/direct/tournaments/{id}/edit")
async def edit(visit: Visit, director: Director, id: str, form: TypedForm) -> Response:
    t, back = (await visit.club.tournaments.open(id)).state, f"/direct/tournaments/{id}"
    try:
        plan, when = _terms_in(visit, form)
        if isinstance(when, Recurrence):
            raise Malformed("choice_needed", input="every")
        # The form shows no seconds, and a start that moved would undo the check-ins.
        same = when_values(when, visit.settings) == when_values(t.starts_at, visit.settings)
        await visit.club.tournaments.execute(
            id, Replan(plan, t.starts_at if same else when, edition_in(form)), director.id
        )
    except Problem as problem:
        return await run_in_threadpool(_refused, visit, "event", id, form, problem, back)
    return see_other(back)


@router.get("/direct/series/{id}")
def series_page(visit: Visit, _: Director, id: str, page: PageNumber = 1) -> Response:
    series, held = visit.club.calendar.state(id), visit.club.reads.tournaments.in_series(id, page)
    return visit.page(
        "direct/series.html",
        words=directing,
        series=series,
        coming=[one for one in unfinished(visit.club) if one.series == id],
        past=replace(held, items=[one for one in held.items if one.over]),
    )


@router.get("/direct/series/{id}/edit")
def edit_series_page(visit: Visit, _: Director, id: str) -> Response:
    return _form(visit, "series", _series_values(visit, id), back=f"/direct/series/{id}")


@router.post("/direct/series/{id}/edit")
async def edit_series(visit: Visit, director: Director, id: str, form: TypedForm) -> Response:
    series = await run_in_threadpool(visit.club.calendar.state, id)
    back = f"/direct/series/{series.id}"
    try:
        plan, when = _terms_in(visit, form)
        if not isinstance(when, Recurrence):
            raise Malformed("choice_needed", input="every")
        await visit.club.calendar.replan(id, plan, when, director.id, edition_in(form))
    except Problem as problem:
        return await run_in_threadpool(_refused, visit, "series", id, form, problem, back)
    return see_other(back)


@router.post("/direct/series/{id}/end")
async def end_series(club: TheClub, director: Director, id: str) -> Response:
    await club.calendar.end(id, director.id)
    return see_other(f"/direct/series/{id}")


def _announced_before(club: TheClub, plan: Plan, when: When, key: str | None) -> str:
    """A double click leads to what the first click made. A form changed since is refused."""
    if isinstance(when, Recurrence):
        series = club.calendar.state(new_id("s", 0, key))
        id, same = series.id, (series.plan, series.recurrence) == (plan, when)
    else:
        t = club.tournaments.state(new_id("t", 0, key))
        id, same = t.id, (t.plan, t.starts_at) == (plan, when)
    if not same:
        raise Refused("form_already_used")
    return id


def _terms_in(visit: PageVisit, form: Mapping[str, str]) -> tuple[Plan, When]:
    return checked(plan_in(form)), when_in(form, visit.settings, visit.club.clock.now())


def _values(visit: PageVisit, plan: Plan, when: When) -> dict[str, str]:
    return plan_values(plan) | when_values(when, visit.settings)


def _event_values(visit: PageVisit, id: str) -> dict[str, str]:
    t = visit.club.tournaments.state(id)
    require(t, *BEFORE_START)
    return as_opened(_values(visit, replace(t.plan, automatic=t.automatic), t.starts_at), t.edition)


def _series_values(visit: PageVisit, id: str) -> dict[str, str]:
    series = visit.club.calendar.state(id)
    if series.ended:
        raise Refused("series_ended")
    return as_opened(_values(visit, series.plan, series.recurrence), series.edition)


def _refused(
    visit: PageVisit, editing: Editing, id: str, form: Typed, problem: Problem, back: str
) -> Response:
    if problem.code != "edited_meanwhile":
        return _form(visit, editing, form, problem, back)
    current = _event_values if editing == "event" else _series_values
    both, theirs = merged(form, current(visit, id))
    return _form(visit, editing, both, problem, back, theirs)


def _preview(visit: PageVisit, values: Mapping[str, str]) -> dict[str, Any]:
    now = visit.club.clock.now()
    try:
        return {"dates": next_dates(when_in(values, visit.settings, now), now), "no_dates": None}
    except Problem as problem:
        return {"dates": [], "no_dates": explain(problem, visit.language)}


def _form(
    visit: PageVisit,
    editing: Editing,
    values: Mapping[str, str],
    problem: Problem | None = None,
    back: str = "/direct",
    meanwhile: Meanwhile | None = None,
) -> Response:
    return form_page(
        visit,
        "direct/event_form.html",
        problem,
        words=directing,
        names=tournaments,
        layout=plan_form,
        choices=choices,
        editing=editing,
        values=values,
        key=secrets.token_hex(16),
        at_fault=input_at_fault(problem) if problem else None,
        weekdays=get_day_names("abbreviated", locale=visit.language),
        back=back,
        meanwhile=meanwhile,
        **_preview(visit, values),
    )
