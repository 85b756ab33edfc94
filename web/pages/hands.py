"""The replay of a hand, with the account of its score."""

from fastapi import APIRouter, Response

from application.disputes.files import score_account
from web.access import MaybeUser
from web.replays import AskedViewpoint, replay_context
from web.study.notes import study_of
from web.visit import Visit

router = APIRouter()


@router.get("/hands/{id}")
def replay(visit: Visit, user: MaybeUser, id: str, view: AskedViewpoint) -> Response:
    """One who played the hand sees it from their own seat."""
    history = visit.club.history(id)
    players = history.summary.players
    own = players.index(user.id) if user and user.id in players else None
    return visit.page(
        "hand.html",
        **replay_context(visit, history, view, seat=own),
        rules=history.rules,
        study=study_of(visit, history),
        account=score_account(visit.club, history),
    )
