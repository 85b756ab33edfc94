"""A frame is one picture of the table. It is made from a view alone, so it can leak nothing.

`static/table/table.js` draws it. A game adds a module here, and one of its look there.
"""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from domain.auction import Call
from domain.cards import Cards
from domain.events import Scores
from domain.hand import Hand
from domain.seats import SEATS
from domain.view import View, Viewer, hands_of, view_of
from web.frames import anshan, bendi
from web.frames.spot import Spot

Extras = anshan.AnshanExtras | bendi.BendiExtras

_LAYOUTS: dict[str, Callable[[Any], tuple[dict[int, Spot], Extras]]] = {
    "anshan": anshan.lay_out,
    "bendi": bendi.lay_out,
}


class Frame(Struct, frozen=True):
    """`hands`, `counts`, `spots` and `scores` are by seat. Hidden cards are null."""

    phase: str
    turn: int | None
    hands: tuple[Cards | None, ...]
    counts: tuple[int, ...]
    calls: tuple[Call, ...]
    soloist: int | None
    bid: int | None
    kitty: Cards | None
    spots: tuple[Spot | None, ...]
    extras: Extras
    escaped: tuple[int, ...]
    scores: Scores | None


def frame_of(view: View) -> Frame:
    spots, extras = _LAYOUTS[view.game](view.table)
    return Frame(
        phase=view.phase,
        turn=view.turn,
        hands=view.hands,
        counts=view.counts,
        calls=view.calls,
        soloist=view.soloist,
        bid=view.bid,
        kitty=view.kitty,
        spots=tuple(map(spots.get, SEATS)),
        extras=extras,
        escaped=tuple([escape.seat for escape in view.escapes]),
        scores=view.settlement.scores if view.settlement else None,
    )


class LiveFrames:
    """The public's frame is laid out once. A seat's adds to it what that seat may see."""

    def __init__(self, hand: Hand) -> None:
        self._hand = hand
        self._public = view_of(hand, "public")
        self._frame = frame_of(self._public)

    def seen_by(self, viewer: Viewer) -> Frame:
        hand, public = self._hand, self._public
        if viewer == "public" or hand.settlement:
            return self._frame
        if viewer == "open" or viewer == public.soloist:  # Nobody else has secrets on the table.
            view = view_of(hand, viewer)
            if view.table != public.table or view.kitty != public.kitty:
                return frame_of(view)
            return replace(self._frame, hands=view.hands)
        return replace(self._frame, hands=hands_of(hand.phase, (viewer,)))
