"""What a Bendi score turned on, and what else it might have been."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.bendi.events import CardsPlayed
from domain.bendi.rules import BIDS, LARGEST_FIGURE, TOP_BID
from domain.bendi.scoring import FINE_IN_UNITS, settle
from domain.bendi.shedding import Playing
from domain.events import Move, Settled
from domain.reasons import KeyMove, Variation
from domain.seats import NEXT

BOMBS = ("bomb", "joker_bomb")
# A landlord who bid the most, lost to three peasants, and was fined.
MOST_STAKES_LOST = TOP_BID * (3 + FINE_IN_UNITS)


def key_moves(moves: Sequence[Move], settled: Settled) -> Iterator[KeyMove]:
    if "went_out" in settled.facts and isinstance(last := moves[-1], CardsPlayed):
        yield KeyMove(len(moves), "went_out", last.seat, cards=last.cards)


def variations(played: Playing, settled: Settled) -> Iterator[Variation]:
    rules, landlord, bid = played.rules, played.auction.bidder, played.auction.bid
    out = int(settled.facts["went_out"])
    if out == landlord:
        yield Variation("peasant_out", settle(rules, landlord, bid, NEXT[landlord]))
    else:
        yield Variation("landlord_out", settle(rules, landlord, bid, landlord))
    for other in BIDS:
        if other != bid:
            yield Variation("bid", settle(rules, landlord, other, out), other)
    yield Variation("no_cap", settle(replace(rules, cap=LARGEST_FIGURE), landlord, bid, out))
    # No rule here, but players bring it from other kinds of Dou Dizhu.
    bombs = sum(isinstance(move, CardsPlayed) and move.kind in BOMBS for move in played.moves)
    doubled = replace(rules, stake=rules.stake * 2**bombs)
    yield Variation("bombs_double", settle(doubled, landlord, bid, out), bombs)


def stakes_to_try(expected: int) -> Iterator[tuple[str, int]]:
    """Below the cap, every score is a whole number of stakes."""
    for stakes in range(MOST_STAKES_LOST, 0, -1):
        if expected and expected % stakes == 0:
            yield "stake", abs(expected) // stakes
