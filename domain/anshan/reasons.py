"""What an Anshan score turned on, and what else it might have been."""

from collections.abc import Iterator, Sequence
from typing import cast, get_args

from domain.anshan.events import CardPlayed
from domain.anshan.rules import LADDERS
from domain.anshan.scoring import LastTrick, settle
from domain.anshan.tricks import Playing
from domain.events import Move, Settled
from domain.reasons import KeyMove, Variation

ALL_POINTS = 100
SMALLEST_COUNTER = 5
TRICKS = 12


def key_moves(moves: Sequence[Move], settled: Settled) -> Iterator[KeyMove]:
    """The tricks with points in them, and the last, which can decide the hand without any."""
    plays = [(number, m) for number, m in enumerate(moves, 1) if isinstance(m, CardPlayed)]
    total = 0
    for count, (number, play) in enumerate(plays, 1):
        trick = count // 4
        if play.winner is not None and (play.points or trick == TRICKS):
            defended = play.winner != settled.soloist
            total += play.points * defended
            yield KeyMove(
                move=number,
                kind="last_trick" if trick == TRICKS else "trick",
                seat=play.winner,
                figure=trick,
                cards=tuple(one.card for _, one in plays[count - 4 : count]),
                points=play.points,
                opponents_total=total if defended else None,
            )


def variations(played: Playing, settled: Settled) -> Iterator[Variation]:
    rules, auction, facts = played.contract.rules, played.auction, settled.facts
    points, buried = int(facts["trick_points"]), int(facts["buried_points"])
    last = cast(LastTrick, facts["last_trick"])

    def settled_with(bid: int = auction.bid, won: int = points, by: LastTrick = last) -> Settled:
        return settle(rules, auction.bidder, bid, won, buried, by)

    for kind, other in (
        ("more_points", points + SMALLEST_COUNTER),
        ("fewer_points", points - SMALLEST_COUNTER),
    ):
        if 0 <= other <= ALL_POINTS - buried:
            yield Variation(kind, settled_with(won=other), other)
    for winner in get_args(LastTrick):
        if winner != last:
            # The trick's points go with it.
            moved = played.tricks[-1].points * ((last == "declarer") - (winner == "declarer"))
            yield Variation(f"last_trick_{winner}", settled_with(won=points + moved, by=winner))
    for bid in LADDERS[rules.ladder].bids:
        if bid != auction.bid:
            yield Variation("bid", settled_with(bid), bid)
