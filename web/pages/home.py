"""The club at a glance."""

from fastapi import APIRouter, Response

from domain.games import GAMES
from projections.finding import HandSearch
from projections.tournaments import Period
from web.access import MaybeUser
from web.study.finding import hands_found
from web.tournaments.lists import listed
from web.visit import Visit

router = APIRouter()

SHOWN = 5
SHOWN_TOURNAMENTS: dict[Period, int] = {"running": 4, "coming": 2, "past": 2}


@router.get("/")
def home(visit: Visit, user: MaybeUser) -> Response:
    reads, reader = visit.club.reads, user.id if user else ""
    tournaments = [
        tournament
        for period, most in SHOWN_TOURNAMENTS.items()
        for tournament in listed(
            visit.club, reads.tournaments.in_period(period, size=most), reader
        ).items
    ]
    return visit.page(
        "home.html",
        tournaments=tournaments,
        leaders={game: reads.ledger.leaderboard(game, size=SHOWN).items for game in GAMES},
        hands=hands_found(visit.club, HandSearch(), size=SHOWN),
    )
