"""The cards of a hall's duplicate boards, for whoever lays them out."""

from msgspec import Struct

from domain.cards import Cards
from domain.errors import Refused
from domain.games import GAMES
from tournaments.dealing import board_deal
from tournaments.state import Tournament


class Board(Struct, frozen=True):
    number: int
    first: int
    hands: list[Cards]
    kitty: Cards


def boards_of(t: Tournament, number: int, director: str) -> list[Board]:
    """Refuses anyone who ever entered, since someone who has left can come back."""
    if director in t.entrants:
        raise Refused("deal_sheets_not_for_entrants")
    if not 1 <= number <= len(t.rounds):
        raise Refused("round_not_seated")
    round = t.rounds[number - 1]
    if t.plan.venue != "hall" or not round.terms.duplicate:
        raise Refused("deal_sheets_hall_only")
    if not round.closed and any(renewal.round == number for renewal in t.renewals):
        raise Refused("deal_sheets_from_before_restore")
    boards = []
    for board in range(1, round.terms.hands + 1):
        deal = board_deal(t, round, board)
        arrange = GAMES[deal.game].start(deal).arrange
        boards.append(Board(board, deal.first, list(map(arrange, deal.hands)), arrange(deal.kitty)))
    return boards
