"""Recent hands, and the replay of one with the account of its score."""

from fastapi import APIRouter, Response

from application.disputes.files import score_account
from domain.games import GAMES
from web.listings import GameFilter, recent_hands
from web.replays import AskedViewpoint, replay_context
from web.visit import PageNumber, Visit

router = APIRouter()


@router.get("/hands")
def hands(visit: Visit, game: GameFilter = None, page: PageNumber = 1) -> Response:
    listed = recent_hands(visit.club, page, game)
    return visit.page("hands.html", hands=listed, game=game, games=GAMES)


@router.get("/hands/{id}")
def replay(visit: Visit, id: str, view: AskedViewpoint) -> Response:
    history = visit.club.history(id)
    return visit.page(
        "hand.html",
        **replay_context(visit, history, view),
        rules=history.rules,
        account=score_account(visit.club, history),
    )
