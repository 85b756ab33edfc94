"""Random house rules, deals and courses of play, for property tests."""

from random import Random

from hypothesis import settings
from hypothesis import strategies as st

from domain.actions import Escape
from domain.hand import begin, decide, evolve, legal_actions
from domain.seats import SEATS
from tests.rules.playing import random_deal

QUICK = settings(max_examples=60, derandomize=True, deadline=None)

_AFTER_ESCAPE = st.sampled_from(["play_on", "end"])
_HOUSE_RULES = {
    "anshan": {
        "after_escape": _AFTER_ESCAPE,
        "ladder": st.sampled_from(["50-70", "60-80"]),
        "kitty_points": st.booleans(),
        "escape_unit": st.sampled_from(["base", "bid"]),
    },
    "bendi": {
        "after_escape": _AFTER_ESCAPE,
        "stake": st.integers(1, 200),
        "cap": st.integers(3, 600),
        "min_triple_run": st.sampled_from([2, 3]),
    },
}

seeds = st.integers(0, 2**32)
randoms = seeds.map(Random)


@st.composite
def deals(draw, *games):
    game = draw(st.sampled_from(games or list(_HOUSE_RULES)))
    return random_deal(game, draw(seeds), **draw(st.fixed_dictionaries(_HOUSE_RULES[game])))


def steps(deal, rng, escape_chance=0.005):
    """Each position of a random hand, with the action and events that led to it."""
    hand = begin(deal)
    yield hand, None, (deal,)
    while hand.settlement is None:
        present = sorted(set(SEATS) - {escape.seat for escape in hand.escapes})
        if present and rng.random() < escape_chance:
            action = Escape(rng.choice(present))
        else:
            action = rng.choice(legal_actions(hand, hand.turn))
        events = decide(hand, action)
        for event in events:
            hand = evolve(hand, event)
        yield hand, action, events
