"""The club at a glance."""

from fastapi import APIRouter, Response

from domain.games import GAMES
from projections.tournaments import Period
from web.listings import recent_hands
from web.visit import Visit

router = APIRouter()

SHOWN = 5
SHOWN_TOURNAMENTS: dict[Period, int] = {"running": 4, "coming": 2, "past": 2}


@router.get("/")
def home(visit: Visit) -> Response:
    reads = visit.club.reads
    tournaments = [
        tournament
        for period, most in SHOWN_TOURNAMENTS.items()
        for tournament in reads.tournaments.in_period(period, size=most).items
    ]
    return visit.page(
        "home.html",
        tournaments=tournaments,
        leaders={game: reads.ledger.leaderboard(game, size=SHOWN).items for game in GAMES},
        hands=recent_hands(visit.club),
        shown=SHOWN,
    )
