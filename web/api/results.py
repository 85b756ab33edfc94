"""Results of hall events. A hand is corrected by a ruling whose terms hold a `report`."""

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from msgspec import Struct

from application.club import Club
from application.records.attaching import attach_record
from domain.errors import Malformed
from domain.events import Settled
from domain.reporting import score_report
from domain.reports import Report
from projections.roles import Member
from tournaments.commands import paper
from tournaments.commands.paper import Count, Reports
from web.access import Director, User
from web.results.slips import Slip, slip_of, table_for
from web.structs import TAKES_FILE, api_router
from web.visit import TheClub, Visit
from web.wording import explain

router = api_router("results")

TABLE = "/tournaments/{id}/rounds/{round}/tables/{table}"


class NewEntry(Struct, frozen=True, forbid_unknown_fields=True):
    after: Count
    report: Report


class EntrySeen(Struct, frozen=True, forbid_unknown_fields=True):
    """`number` is that of the slip's `waiting` entry."""

    after: Count
    number: int


class Disagreement(EntrySeen, frozen=True):
    report: Report
    text: str = ""


class SignedSlip(Struct, frozen=True, forbid_unknown_fields=True):
    after: Count
    reports: Reports = ()
    played_no_more: bool = False


@router.post("/tournaments/{id}/score")
def score(club: TheClub, id: str, report: Report) -> Settled:
    """What the facts would score under the tournament's house rules. Nothing is stored."""
    plan = club.tournaments.state(id).plan
    return score_report(plan.game, plan.rules, report)[1]


@router.get(TABLE + "/slip")
def get_slip(club: TheClub, user: User, id: str, round: int, table: int) -> Slip:
    """For the table's players and the desk."""
    return slip_of(club.tournaments.state(id), round, table, user)


@router.post(TABLE + "/entry")
async def enter_hand(
    club: TheClub, user: User, id: str, round: int, table: int, entry: NewEntry
) -> Slip:
    """A player enters the table's next hand, or changes their own entry that is waiting."""
    command = paper.ClaimHand(round, table, user.id, entry.after, entry.report)
    return await _send(club, user, id, command)


@router.post(TABLE + "/confirmation")
async def confirm_hand(
    club: TheClub, user: User, id: str, round: int, table: int, seen: EntrySeen
) -> Slip:
    """For a player of the other side."""
    command = paper.ConfirmHand(round, table, user.id, seen.after, seen.number)
    return await _send(club, user, id, command)


@router.post(TABLE + "/disagreement")
async def dispute_hand(
    club: TheClub, user: User, id: str, round: int, table: int, own: Disagreement
) -> Slip:
    """The waiting entry counts for now, and a case with both versions opens with the hand."""
    command = paper.DisputeHand(round, table, user.id, own.after, own.number, own.report, own.text)
    return await _send(club, user, id, command)


@router.post("/direct" + TABLE + "/slip")
async def enter_slip(
    visit: Visit, director: Director, id: str, round: int, table: int, slip: SignedSlip
) -> Slip:
    """All or nothing. Sending it again changes nothing."""
    reports, no_more = slip.reports, slip.played_no_more
    command = paper.EnterSlip(round, table, director.id, slip.after, reports, no_more)
    try:
        return await _send(visit.club, director, id, command)
    except Malformed as error:
        if line := error.parameters.get("line"):
            raise Malformed("bad_report", line=line, why=explain(error, visit.language)) from None
        raise


@router.post("/direct/tournaments/{id}/rounds/{round}/stop", status_code=204)
async def stop_tables(club: TheClub, director: Director, id: str, round: int) -> None:
    """Every table that is not done played no more."""
    await club.tournaments.execute(id, paper.StopTables(round), director.id)


@router.put("/hands/{id}/record", status_code=204, openapi_extra=TAKES_FILE)
async def put_record(club: TheClub, user: User, id: str, request: Request) -> None:
    """The body is one hand record. For a director, or a player of a hand that has none yet."""
    await attach_record(club, id, user, await request.body())


async def _send(
    club: Club,
    user: Member,
    id: str,
    command: paper.ClaimHand | paper.ConfirmHand | paper.DisputeHand | paper.EnterSlip,
) -> Slip:
    place = command.round, command.table, user
    table_for(await run_in_threadpool(club.tournaments.state, id), *place)
    return slip_of(await club.tournaments.execute(id, command, user.id), *place)
