"""Players, their totals and their ledgers."""

from msgspec import Struct

from projections.base import Page
from projections.ledger import Rank
from projections.players import Player
from projections.statements import StatementLine
from web.listings import Total, known_game, totals_of
from web.structs import api_router
from web.tournaments.parts import NameFilter
from web.visit import PageNumber, TheClub, found

router = api_router("players")


class PlayerDetail(Struct, frozen=True):
    player: Player
    totals: list[Total]


@router.get("/players")
def list_players(club: TheClub, name: NameFilter = "", page: PageNumber = 1) -> Page[Player]:
    """Those whose name contains `name`."""
    return club.reads.players.search(name, page)


@router.get("/players/{id}")
def get_player(club: TheClub, id: str) -> PlayerDetail:
    return PlayerDetail(found(club.reads.players.get(id)), totals_of(club, id))


@router.get("/players/{id}/ledger/{game}")
def get_ledger(club: TheClub, id: str, game: str, page: PageNumber = 1) -> Page[StatementLine]:
    """Newest first. The rated lines add up to the player's total."""
    return club.reads.statements.lines(found(club.reads.players.get(id)).id, known_game(game), page)


@router.get("/leaderboard/{game}")
def get_leaderboard(club: TheClub, game: str, page: PageNumber = 1) -> Page[Rank]:
    """Everyone with a rated hand of the game, best first."""
    return club.reads.ledger.leaderboard(known_game(game), page)
