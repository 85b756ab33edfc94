"""The strong bots deal the unseen cards many ways, and try each choice in every such deal."""

from random import Random

import msgspec

from domain.actions import Action
from domain.bots.strong import anshan, bendi
from domain.view import View

_BOTS = {"anshan": anshan.improve, "bendi": bendi.improve}


def improve(view: View, quick: Action) -> Action:
    """The quick bot's play, unless another does better."""
    chance = Random(msgspec.json.encode((view.hands, view.table)))
    return _BOTS[view.game](view, quick, chance)
