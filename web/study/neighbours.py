"""A tournament hand among others: its table's round, and the same board at other tables."""

from itertools import zip_longest

from msgspec import Struct

from application.club import Club
from application.hands import HandHistory
from application.records.identity import in_any_order
from domain.errors import Refused
from domain.record import actions_in
from projections.hands import HandSummary
from tournaments.state import Result


class Neighbour(Struct, frozen=True):
    hand: str
    table: int
    board: int
    outcome: str


class Neighbours(Struct, frozen=True):
    """Open hands only. `round` is the table's, in order, and includes this one. `same_board` are
    those of a duplicate board that can be compared with it."""

    round: list[Neighbour] = []
    previous: str | None = None
    next: str | None = None
    same_board: list[Neighbour] = []


def neighbours_of(club: Club, hand: HandSummary) -> Neighbours:
    if (at := hand.placing) is None:
        return Neighbours()
    round = club.tournaments.state(at.tournament).rounds[at.round - 1]
    opened = [(table.number, result) for table, result in round.results() if result.open]
    own = [_neighbour(table, result) for table, result in opened if table == at.table]
    ids = [None, *(one.hand for one in own), None]
    carded = {r.hand for _, r in opened if r.paper is None or r.paper.record is not None}
    same_board = [
        _neighbour(table, result)
        for table, result in opened
        if round.terms.duplicate and result.board == at.board and result.hand != hand.id
        if {hand.id, result.hand} <= carded
    ]
    return Neighbours(own, ids[ids.index(hand.id) - 1], ids[ids.index(hand.id) + 1], same_board)


def first_difference(one: HandHistory, other: HandHistory) -> int | None:
    """The number of the first move that is not the same in both."""
    deals = [(h.deal.game, h.deal.first, [*map(sorted, h.deal.hands)]) for h in (one, other)]
    if deals[0] != deals[1]:
        raise Refused("deals_differ")
    made = (map(in_any_order, actions_in(e.event for e in h.entries)) for h in (one, other))
    return next((n for n, (a, b) in enumerate(zip_longest(*made), 1) if a != b), None)


def _neighbour(table: int, result: Result) -> Neighbour:
    return Neighbour(result.hand, table, result.board, result.outcome)
