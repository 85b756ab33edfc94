"""Bots. Each sees only its own seat's view, and the same view always gives the same choice."""

from collections.abc import Sequence

from domain.actions import Action
from domain.view import View


def choose(view: View, legal: Sequence[Action]) -> Action:
    return legal[-1]
