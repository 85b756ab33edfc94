"""Bots. Each sees only its own seat's view, and the same view always gives the same choice."""

from collections.abc import Sequence

from domain.actions import Action
from domain.bots import anshan, bendi
from domain.view import View

_BOTS = {"anshan": anshan.choose, "bendi": bendi.choose}


def choose(view: View, legal: Sequence[Action]) -> Action:
    """One of `legal`, for the seat in turn, whose view this is."""
    seat = view.seat
    if seat is None or seat != view.turn:
        raise ValueError("a bot needs the view of the seat in turn")
    return _BOTS[view.game](view, seat, view.hands[seat] or (), legal)
