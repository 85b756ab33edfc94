"""The club at a glance."""

from fastapi import APIRouter, Response

from domain.games import GAMES
from web.listings import recent_hands
from web.visit import Visit

router = APIRouter()

SHOWN = 5


@router.get("/")
def home(visit: Visit) -> Response:
    reads = visit.club.reads
    return visit.page(
        "home.html",
        leaders={game: reads.ledger.leaderboard(game, size=SHOWN).items for game in GAMES},
        hands=recent_hands(visit.club),
        shown=SHOWN,
    )
