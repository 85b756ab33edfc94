"""Objections, cases, rulings, and standings as they were known."""

from typing import Annotated

from fastapi import Query
from msgspec import Struct

from application.disputes import files
from application.disputes.casebooks import tournament_casebook
from application.disputes.files import CaseFile, DocketFile, QueuedCase, ScoreAccount
from application.disputes.history import Hindsight, hindsight
from application.disputes.objections import CaseId, Objections
from application.disputes.rulings import Confirmation, RulingMade, RulingPreview, Rulings, Terms
from projections.base import Page
from tournaments.disputes import Objection
from tournaments.docket import Remark
from web.access import Director, User
from web.structs import api_router
from web.visit import PageNumber, TheClub

router = api_router("disputes")


class NewComment(Struct, frozen=True, forbid_unknown_fields=True):
    text: str


@router.get("/hands/{id}/account")
def get_account(club: TheClub, id: str) -> ScoreAccount:
    """The moves that the score turned on, the hand's cases and rulings, and what it now counts."""
    return files.score_account(club, club.history(id))


@router.post("/hands/{id}/dispute", status_code=201)
async def object_to_hand(club: TheClub, user: User, id: str, objection: Objection) -> CaseId:
    """For a player of the hand."""
    return await Objections(club).object(id, user, objection)


@router.get("/cases")
def list_cases(
    club: TheClub, user: User, decided: bool = False, page: PageNumber = 1
) -> Page[QueuedCase]:
    """Open cases, oldest first: all of them for a director, else those about one's own hands."""
    return files.queue(club, user, not decided, page)


@router.get("/cases/{docket}/{number}")
def get_case(club: TheClub, docket: str, number: int) -> CaseFile:
    """With the hand judged again, and each single change that would give the expected score."""
    return files.case_file(club, docket, number)[0]


@router.post("/cases/{docket}/{number}/comments", status_code=201)
async def comment(club: TheClub, user: User, docket: str, number: int, new: NewComment) -> Remark:
    """For directors, and for the hand's players while the case is open."""
    return await Objections(club).comment(CaseId(docket, number), user, new.text)


@router.post("/hands/{id}/rulings/preview")
@router.post("/tournaments/{id}/rulings/preview")
def preview_ruling(club: TheClub, director: Director, id: str, terms: Terms) -> RulingPreview:
    """What would change. Nothing is stored."""
    return Rulings(club).preview(id, director.id, terms)


@router.post("/hands/{id}/rulings", status_code=201)
@router.post("/tournaments/{id}/rulings", status_code=201)
async def confirm_ruling(
    club: TheClub, director: Director, id: str, confirmation: Confirmation
) -> RulingMade:
    """Refused with `preview_outdated` unless `seen` is from a preview that still holds."""
    return await Rulings(club).confirm(id, director.id, confirmation)


@router.get("/tournaments/{id}/rulings")
def list_rulings(club: TheClub, id: str) -> DocketFile:
    return files.docket_file(club, tournament_casebook(club, id))


@router.get("/tournaments/{id}/history")
def get_history(
    club: TheClub,
    id: str,
    version: Annotated[int | None, Query(description="One of the `moments`, or any other.")] = None,
    at: Annotated[int | None, Query(description="Milliseconds from 1970.")] = None,
) -> Hindsight:
    """The standings as known then, and as later rulings correct them."""
    return hindsight(club, id, version, at)
