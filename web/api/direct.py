"""Directing: announcing events and series, the console's data, and the director's commands."""

from typing import Annotated

from fastapi.concurrency import run_in_threadpool
from msgspec import Meta, Struct

from projections.base import Page
from tournaments.commands.life import Replan
from tournaments.plan import Plan
from tournaments.series import Recurrence
from web.access import Director
from web.directing import hall
from web.directing.console import Console, console_of, unfinished
from web.directing.dates import within_reach
from web.directing.orders import Order, carry_out
from web.directing.steps import Step, steps
from web.structs import api_router
from web.visit import PageNumber, TheClub, Visit

router = api_router("directing")

Key = Annotated[
    str, Meta(min_length=1, max_length=100, description="A second request with it is refused.")
]
Edition = Annotated[int, Meta(ge=0, description="As last read. A stale one is refused.")]


class EventTerms(Struct, forbid_unknown_fields=True):
    """`starts_at` is in milliseconds from 1970, and at most five years ahead."""

    plan: Plan
    starts_at: Annotated[int, Meta(ge=0)]


class NewEvent(EventTerms):
    key: Key | None = None


class ChangedEvent(EventTerms):
    edition: Edition = 0


class SeriesTerms(Struct, forbid_unknown_fields=True):
    plan: Plan
    recurrence: Recurrence


class NewSeries(SeriesTerms):
    key: Key | None = None


class ChangedSeries(SeriesTerms):
    edition: Edition = 0


class PlannedSeries(SeriesTerms):
    """`coming` gives the start of each tournament still to come, by its id."""

    id: str
    ended: bool
    coming: dict[str, int]
    edition: int


class Direction(Struct, forbid_unknown_fields=True):
    command: Order


@router.get("/direct/tournaments")
def unfinished_tournaments(club: TheClub, _: Director) -> list[Console]:
    """For directors, as is all under `/api/direct`. Earliest start first."""
    return unfinished(club)


@router.post("/direct/tournaments", status_code=201)
async def announce(club: TheClub, director: Director, body: NewEvent) -> Console:
    within_reach(body.starts_at, club.clock.now())
    id = await club.tournaments.announce(body.plan, body.starts_at, director.id, body.key)
    return await run_in_threadpool(console, club, director, id)


@router.get("/direct/tournaments/{id}")
def console(club: TheClub, _: Director, id: str) -> Console:
    return console_of(club.tournaments.state(id), club.clock.now())


@router.put("/direct/tournaments/{id}")
async def replan(club: TheClub, director: Director, id: str, body: ChangedEvent) -> Console:
    """Only before the start. A new time undoes the check-ins."""
    within_reach(body.starts_at, club.clock.now())
    await club.tournaments.execute(id, Replan(body.plan, body.starts_at, body.edition), director.id)
    return await run_in_threadpool(console, club, director, id)


@router.post("/direct/tournaments/{id}/commands")
async def command(club: TheClub, director: Director, id: str, body: Direction) -> Console:
    """A command names the round, revision or figure its sender saw, and is refused if stale."""
    await carry_out(club, id, body.command, director.id)
    return await run_in_threadpool(console, club, director, id)


@router.get("/direct/tournaments/{id}/entrants")
def roster(
    club: TheClub,
    _: Director,
    id: str,
    q: str = "",
    among: hall.Among = "all",
    page: PageNumber = 1,
) -> Page[hall.RosterRow]:
    return hall.roster(club.tournaments.state(id), q, among, page)


@router.get("/direct/tournaments/{id}/tables")
def tables_in_play(
    club: TheClub, _: Director, id: str, q: str = "", page: PageNumber = 1
) -> Page[hall.TableProgress]:
    """Those still playing come first. `q` is a table's number or part of a name."""
    return hall.tables(club.tournaments.state(id), q, page)


@router.get("/direct/tournaments/{id}/draft")
def draft(club: TheClub, _: Director, id: str, q: str = "", page: PageNumber = 1) -> hall.DraftPage:
    return hall.draft(club.tournaments.state(id), q, page)


@router.get("/direct/tournaments/{id}/log")
def log(visit: Visit, _: Director, id: str, page: PageNumber = 1) -> Page[Step]:
    """Latest first."""
    return steps(visit.club, visit.club.tournaments.state(id), visit.language, page)


@router.post("/direct/series", status_code=201)
async def plan_series(club: TheClub, director: Director, body: NewSeries) -> PlannedSeries:
    within_reach(body.recurrence, club.clock.now())
    id = await club.calendar.plan(body.plan, body.recurrence, director.id, body.key)
    return await run_in_threadpool(planned_series, club, director, id)


@router.get("/direct/series/{id}")
def planned_series(club: TheClub, _: Director, id: str) -> PlannedSeries:
    series, coming = club.calendar.state(id), club.calendar.coming(id)
    return PlannedSeries(series.plan, series.recurrence, id, series.ended, coming, series.edition)


@router.put("/direct/series/{id}")
async def replan_series(
    club: TheClub, director: Director, id: str, body: ChangedSeries
) -> PlannedSeries:
    """Coming events follow, unless changed one by one. Those off the new dates are cancelled."""
    within_reach(body.recurrence, club.clock.now())
    await club.calendar.replan(id, body.plan, body.recurrence, director.id, body.edition)
    return await run_in_threadpool(planned_series, club, director, id)


@router.delete("/direct/series/{id}", status_code=204)
async def end_series(club: TheClub, director: Director, id: str) -> None:
    """Cancels the coming events. The past ones and the season table stay."""
    await club.calendar.end(id, director.id)
