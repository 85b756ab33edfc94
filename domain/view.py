"""What one viewer may see of a hand. Views list what is visible; nothing is erased."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from domain.auction import Call
from domain.cards import Cards
from domain.events import Escaped, HouseRules, Settled
from domain.game import Phase
from domain.hand import Hand
from domain.seats import SEATS

# A seat, a spectator, or someone studying a finished hand with every card face up.
Viewer = int | Literal["public", "open"]


class View(Struct, frozen=True):
    game: str
    rules: HouseRules
    seat: int | None
    phase: str
    turn: int | None
    first: int
    hands: tuple[Cards | None, ...]
    counts: tuple[int, ...]
    calls: tuple[Call, ...]
    soloist: int | None
    bid: int | None
    kitty: Cards | None
    table: Struct
    escapes: tuple[Escaped, ...]
    settlement: Settled | None


def view_of(hand: Hand, viewer: Viewer) -> View:
    phase, deal = hand.phase, hand.deal
    seat = viewer if isinstance(viewer, int) else None
    face_up = viewer == "open" or hand.settlement is not None
    seen = SEATS if face_up else () if seat is None else (seat,)
    auction = phase.auction
    return View(
        game=deal.game,
        rules=deal.rules,
        seat=seat,
        phase="finished" if hand.settlement else phase.name,
        turn=hand.turn,
        first=deal.first,
        hands=hands_of(phase, seen),
        counts=tuple(map(len, phase.hands)),
        calls=auction.calls,
        soloist=None if phase.name == "bidding" else auction.bidder,
        bid=auction.bid or None,
        kitty=phase.arrange(deal.kitty) if face_up or phase.shows_kitty_to(seen) else None,
        table=phase.table_for(seen),
        escapes=hand.escapes,
        settlement=hand.settlement,
    )


def hands_of(phase: Phase, seats: Iterable[int]) -> tuple[Cards | None, ...]:
    """Those seats' cards, and None for the others'."""
    hands: list[Cards | None] = [None] * len(SEATS)
    for seat in seats:
        hands[seat] = phase.arrange(phase.hands[seat])
    return tuple(hands)
