"""Bots. Each sees only its own seat's view, and the same view always gives the same choice."""

from collections.abc import Sequence

from domain.actions import Action
from domain.bots import anshan, bendi
from domain.view import View
lazy from domain.bots.strong import improve

_BOTS = {"anshan": anshan.choose, "bendi": bendi.choose}


def choose(view: View, legal: Sequence[Action]) -> Action:
    """One of `legal`, for the seat in turn, whose view this is."""
    seat = view.seat
    if seat is None or seat != view.turn:
        raise ValueError("a bot needs the view of the seat in turn")
    return _BOTS[view.game](view, seat, view.hands[seat] or (), legal)


def choose_well(view: View, legal: Sequence[Action]) -> Action:
    """The strong level: a thousand times the work, and its first call loads compiled code."""
    quick = choose(view, legal)
    return think_over(view, quick) if takes_thought(view, legal) else quick


def takes_thought(view: View, legal: Sequence[Action]) -> bool:
    """The two levels differ only in the play of the cards."""
    return view.phase == "playing" and len(legal) > 1


def think_over(view: View, quick: Action) -> Action:
    """The strong choice, given the quick one."""
    return improve(view, quick)
