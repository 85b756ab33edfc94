"""What a Bendi table shows."""

from functools import lru_cache

from msgspec import Struct

from domain.bendi.events import CardsPlayed
from domain.bendi.ranks import BIG, LITTLE, RANK_OF, RUN_ORDER, arrange
from domain.bendi.table import BendiTable
from domain.cards import JOKERS, RANKS
from web.frames.spot import Spot

_RUN_WIDTHS = {"pair_run": 2, "triple_run": 3}
_RANK_NAMES = [rank.replace("T", "10") for rank in RANKS]


class BendiExtras(Struct, frozen=True, tag="bendi", tag_field="game"):
    alarms: tuple[int, ...]


def lay_out(table: BendiTable) -> tuple[dict[int, Spot], BendiExtras]:
    """Each seat's last move. A fresh lead clears the table."""
    lying: dict[int, CardsPlayed | None] = {}
    best = None
    for move in table.moves[-8:]:  # Enough to see whether any of the last four was a lead.
        if isinstance(move, CardsPlayed):
            if move.seat == best:
                lying.clear()
            best = move.seat
            lying[best] = move
        else:
            lying[move.seat] = None
    spots = {seat: _played(play, seat == best) if play else Spot() for seat, play in lying.items()}
    return spots, BendiExtras(table.alarms)


@lru_cache(maxsize=1 << 13)  # A play lies on the table for several moves.
def _played(play: CardsPlayed, best: bool) -> Spot:
    cards = arrange(play.cards)
    if play.kind == "triple_pair":
        cards = tuple(sorted(cards, key=lambda card: RANK_OF[card] != play.rank))
    elif play.kind in _RUN_WIDTHS:
        rising = [*RUN_ORDER[play.rank :], LITTLE, BIG]
        cards = tuple(sorted(cards, key=lambda card: rising.index(RANK_OF[card])))
    return Spot(cards, best, kind=play.kind, reading=_reading(play))


def _reading(play: CardsPlayed) -> str | None:
    if play.kind in _RUN_WIDTHS:
        end = play.rank + len(play.cards) // _RUN_WIDTHS[play.kind] - 1
        reading = f"{_RANK_NAMES[RUN_ORDER[play.rank]]}–{_RANK_NAMES[RUN_ORDER[end]]}"
    elif play.rank < LITTLE:
        reading = _RANK_NAMES[play.rank]
    else:
        return None
    return reading if any(card in JOKERS for card in play.cards) else None
