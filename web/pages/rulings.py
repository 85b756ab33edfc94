"""Making a ruling: choose its terms, see what would change, give the reason, confirm.

The terms travel in the address, so a preview is a link and the back button is safe.
"""

from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Depends, Query, Response
from fastapi.concurrency import run_in_threadpool

from application.disputes import files
from application.disputes.casebooks import tournament_casebook
from application.disputes.rulings import Confirmation, Rulings, Terms
from domain.errors import Malformed, Problem
from domain.ids import is_id
from domain.reports import Report
from domain.seats import SEATS
from tournaments.docket import RulingKind
from web.access import Director
from web.disputing import typed_score
from web.forms import Text, form_page
from web.listings import handles_by_seat
from web.visit import PageVisit, Visit, found, see_other

router = APIRouter()


@dataclass
class TypedTerms:
    kind: RulingKind | None = None
    case: int | None = None
    scores: Annotated[list[str] | None, Query()] = None
    seat: Annotated[int | None, Query(ge=0, le=3)] = None
    player: str = ""
    points: str = ""
    reverses: int | None = None
    report: str = ""  # As JSON.

    def read(self) -> Terms:
        if self.kind is None:
            raise Malformed("bad_parameter", name="kind")
        if self.scores and (len(self.scores) != len(SEATS) or "" in self.scores):
            raise Malformed("scores_missing")
        figures = {
            "scores": [typed_score(score) for score in self.scores] if self.scores else None,
            "points": abs(typed_score(self.points or "0")),  # A penalty of 5 is often written -5.
        }
        try:
            report = msgspec.json.decode(self.report, type=Report) if self.report else None
        except msgspec.DecodeError, UnicodeError:
            raise Malformed("bad_parameter", name="report") from None
        return msgspec.convert(vars(self) | figures | {"report": report}, Terms)


Typed = Annotated[TypedTerms, Depends()]


@router.get("/hands/{subject}/ruling")
@router.get("/tournaments/{subject}/ruling")
def ruling_page(visit: Visit, director: Director, subject: str, typed: Typed) -> Response:
    return _page(visit, director.id, subject, typed)


@router.post("/hands/{subject}/ruling")
@router.post("/tournaments/{subject}/ruling")
async def confirm(
    visit: Visit, director: Director, subject: str, typed: Typed, reason: Text = "", seen: Text = ""
) -> Response:
    try:
        confirmation = Confirmation(typed.read(), reason, seen)
        made = await Rulings(visit.club).confirm(subject, director.id, confirmation)
    except Problem as problem:
        return await run_in_threadpool(_page, visit, director.id, subject, typed, problem, reason)
    ruling = made.ruling
    if ruling.case:
        return see_other(f"/cases/{made.docket}/{ruling.case}")
    if ruling.hand:
        return see_other(f"/hands/{ruling.hand}#settlement")
    return see_other(f"/tournaments/{made.docket}/rulings#ruling-{ruling.number}")


def _page(
    visit: PageVisit,
    director: str,
    subject: str,
    typed: TypedTerms,
    problem: Problem | None = None,
    reason: str = "",
) -> Response:
    context = _about(visit, subject) | {"subject": subject, "typed": typed}
    if typed.kind:
        try:
            preview = Rulings(visit.club).preview(subject, director, typed.read())
        except Problem as refusal:
            problem = problem or refusal
        else:
            context |= {"preview": preview, "reason": reason}
            return form_page(visit, "disputes/preview.html", problem, **context)
    return form_page(visit, "disputes/rule.html", problem, **context)


def _about(visit: PageVisit, subject: str) -> dict[str, Any]:
    club = visit.club
    if is_id("t", subject):
        return {
            "hand": None,
            "tournament": found(club.reads.tournaments.get(subject)),
            "standings": sorted(club.reads.standings.all(subject), key=lambda row: row.number),
            "docket": files.docket_file(club, tournament_casebook(club, subject)),
        }
    history = club.history(subject)
    account = files.score_account(club, history)
    return {
        "hand": history.summary,
        "tournament": club.reads.tournaments.get(account.disputes.docket),
        "names": handles_by_seat(club, history.summary),
        "account": account,
        "paper": history.paper,
        "docket": account.disputes,
    }
