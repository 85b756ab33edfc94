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
from domain.seats import SEATS
from domain.view import Sight, View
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


class SharedFrame:
    """The public's frame is laid out once, and each viewer's adds to it what they may see."""

    def __init__(self, public: View) -> None:
        self._public = public
        self._frame = frame_of(public)

    def with_sight(self, sight: Sight) -> Frame:
        frame = self._frame
        if sight.table != self._public.table:
            frame = frame_of(replace(self._public, table=sight.table))
        return replace(frame, hands=sight.hands, kitty=sight.kitty)
