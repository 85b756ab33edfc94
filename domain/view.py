"""What one viewer may see of a hand. Views list what is visible; nothing is erased."""

from typing import Literal

from msgspec import Struct

from domain.auction import Call
from domain.cards import Cards
from domain.events import Escaped, HouseRules, Settled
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


class Sight(Struct, frozen=True):
    """The part of a view that depends on who is looking."""

    seat: int | None
    hands: tuple[Cards | None, ...]
    kitty: Cards | None
    table: Struct


def sight_of(hand: Hand, viewer: Viewer) -> Sight:
    phase = hand.phase
    seat = viewer if isinstance(viewer, int) else None
    face_up = viewer == "open" or hand.settlement is not None
    seen = SEATS if face_up else () if seat is None else (seat,)
    hands: list[Cards | None] = [None] * len(SEATS)
    for shown in seen:
        hands[shown] = phase.arrange(phase.hands[shown])
    kitty = phase.arrange(hand.deal.kitty) if face_up or phase.shows_kitty_to(seen) else None
    return Sight(seat, tuple(hands), kitty, phase.table_for(seen))


def view_of(hand: Hand, viewer: Viewer) -> View:
    phase, deal, sight = hand.phase, hand.deal, sight_of(hand, viewer)
    auction = phase.auction
    return View(
        game=deal.game,
        rules=deal.rules,
        seat=sight.seat,
        phase="finished" if hand.settlement else phase.name,
        turn=hand.turn,
        first=deal.first,
        hands=sight.hands,
        counts=tuple(map(len, phase.hands)),
        calls=auction.calls,
        soloist=None if phase.name == "bidding" else auction.bidder,
        bid=auction.bid or None,
        kitty=sight.kitty,
        table=sight.table,
        escapes=hand.escapes,
        settlement=hand.settlement,
    )
