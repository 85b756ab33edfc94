"""One player's rated hands of a game, added up as they count now: a ruling rewrites the past."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct
from sqlalchemy import select

from domain.titles import next_title
from projections.base import Queries
from projections.catalogue import (
    ROLES,
    HandCard,
    SeatRole,
    catalogue,
    index,
    read_card,
    role_of,
    role_scope,
)

MOST_POINTS = 200  # On the curve.


class Results(Struct):
    """A hand is `won` if it scored above zero."""

    hands: int = 0
    won: int = 0
    points: int = 0

    def add(self, points: int) -> None:
        self.hands += 1
        self.won += points > 0
        self.points += points


class RunningTotal(Struct, frozen=True):
    hands: int
    at: int
    total: int


class TitlePassed(RunningTotal, frozen=True):
    """The first hand that took the total to the title's `figure`."""

    title: str
    figure: int
    hand: str


class BidResults(Struct, frozen=True):
    bid: int
    soloist: Results
    opponent: Results


class Career(Struct, frozen=True):
    """`rivals` are the player's results against each player on the other side, most met first."""

    game: str
    overall: Results
    curve: list[RunningTotal]
    titles: list[TitlePassed]
    roles: dict[SeatRole, Results]
    bids: list[BidResults]
    escapes: Results
    rivals: dict[str, Results]


class CareerQueries(Queries):
    def of(self, player: str, game: str) -> Career:
        overall, escapes, roles = Results(), Results(), {role: Results() for role in ROLES}
        bids = defaultdict[int, dict[str, Results]](lambda: {r: Results() for r in ROLES[:2]})
        rivals = defaultdict[str, Results](Results)
        curve: list[RunningTotal] = []
        titles: list[TitlePassed] = []
        above = next_title(0)
        for card in self._cards(player, game):
            if (hand := card.hand) is None or not hand.rated:
                continue
            seat = hand.players.index(player)
            role, points = role_of(hand, seat), card.points[seat]
            overall.add(points)
            roles[role].add(points)
            if seat in card.escapers:
                escapes.add(points)
            if hand.soloist is not None:
                bids[hand.bid or 0][role].add(points)
                for other in hand.players if role == "soloist" else [hand.players[hand.soloist]]:
                    rivals[other].add(points)
            curve.append(RunningTotal(overall.hands, hand.at, overall.points))
            while above and overall.points >= above[0]:
                figure, title = above
                titles.append(
                    TitlePassed(overall.hands, hand.at, overall.points, title, figure, hand.id)
                )
                above = next_title(figure)
        rivals.pop(player, None)
        return Career(
            game=game,
            overall=overall,
            curve=_thinned(curve),
            titles=titles,
            roles=roles,
            bids=[BidResults(bid, **by_role) for bid, by_role in sorted(bids.items())],
            escapes=escapes,
            rivals=dict(sorted(rivals.items(), key=lambda rival: (-rival[1].hands, rival[0]))),
        )

    def _cards(self, player: str, game: str) -> Iterator[HandCard]:
        query = (
            select(catalogue.c.card)
            .join_from(index, catalogue, catalogue.c.position == index.c.position)
            .where(index.c.scope.in_([role_scope(player, role) for role in ROLES]))
            .where(index.c.kind > f"{game} ", index.c.kind < f"{game}!")  # Those that begin so.
            .order_by(index.c.at, index.c.position)
        )
        return (read_card(row.card) for row in self._rows(query))


def _thinned(curve: list[RunningTotal]) -> list[RunningTotal]:
    """Keeps the lowest and the highest point of each stretch, so that no peak is lost."""
    if len(curve) <= MOST_POINTS:
        return curve
    width = -(-len(curve) // (MOST_POINTS // 2 - 1))
    kept = {curve[0], curve[-1]}
    for start in range(0, len(curve), width):
        by_total = sorted(curve[start : start + width], key=lambda point: point.total)
        kept |= {by_total[0], by_total[-1]}
    return sorted(kept, key=lambda point: point.hands)
