"""The replay of a hand, with the account of its score."""

from fastapi import APIRouter, Response

from application.disputes.files import score_account
from web.replays import AskedViewpoint, replay_context
from web.study.notes import study_of
from web.visit import Visit

router = APIRouter()


@router.get("/hands/{id}")
def replay(visit: Visit, id: str, view: AskedViewpoint) -> Response:
    history = visit.club.history(id)
    return visit.page(
        "hand.html",
        **replay_context(visit, history, view),
        rules=history.rules,
        study=study_of(visit, history),
        account=score_account(visit.club, history),
    )
