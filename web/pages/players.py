"""The leaderboards, and each player's totals and ledger."""

from fastapi import APIRouter, Response

from domain.games import GAMES
from domain.titles import TITLES_FROM
from web.listings import GameFilter, known_game, totals_of
from web.study.charts import career_chart
from web.tournaments.parts import NameFilter
from web.visit import PageNumber, Visit, found, see_other
from web.wording.hands import OPPONENTS, SOLOISTS

router = APIRouter()

RIVALS_SHOWN = 10

_TITLE_STARTS = {title: points for points, title in TITLES_FROM.items()}


@router.get("/leaderboard")
async def first_leaderboard() -> Response:
    return see_other(f"/leaderboard/{next(iter(GAMES))}")


@router.get("/leaderboard/{game}")
def leaderboard(visit: Visit, game: str, page: PageNumber = 1) -> Response:
    ranks = visit.club.reads.ledger.leaderboard(known_game(game), page)
    return visit.page("leaderboard.html", game=game, games=GAMES, ranks=ranks)


@router.get("/players")
def search(visit: Visit, name: NameFilter = "", page: PageNumber = 1) -> Response:
    players = visit.club.reads.players.search(name, page)
    return visit.page("players.html", name=name, players=players)


@router.get("/players/{id}")
def player(visit: Visit, id: str, game: GameFilter = None, page: PageNumber = 1) -> Response:
    reads = visit.club.reads
    shown = found(reads.players.get(id))
    totals = totals_of(visit.club, id)
    game = game or max(totals, key=lambda total: total.hands).game
    lines = reads.statements.lines(id, game, page)
    hands = reads.hands.by_id(line.hand for line in lines.items)
    career = reads.careers.of(id, game, size=RIVALS_SHOWN) if page == 1 else None
    return visit.page(
        "player.html",
        player=shown,
        totals=totals,
        title_starts=_TITLE_STARTS,
        soloists=SOLOISTS,
        game=game,
        lines=lines,
        career=career,
        chart=career_chart(visit, career) if career and career.curve else None,
        rivals=reads.players.by_id(career.rivals) if career else {},
        opponents=OPPONENTS,
        hands=hands,
        events=reads.tournaments.by_id({h.placing.tournament for h in hands.values() if h.placing}),
    )
