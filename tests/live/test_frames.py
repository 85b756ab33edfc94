"""Sharing the public's frame between viewers changes nothing that any of them is shown."""

from random import Random

import pytest

from domain.games import GAMES
from domain.hand import begin, decide, evolve, legal_actions
from domain.seats import SEATS
from domain.view import view_of
from tests.hands import deal_for
from web.frames import LiveFrames, frame_of


def random_positions(game, seed):
    luck, hand = Random(seed), begin(deal_for(game, str(seed)))
    while not hand.settlement:
        yield hand
        for event in decide(hand, luck.choice(legal_actions(hand, hand.turn))):
            hand = evolve(hand, event)
    yield hand


@pytest.mark.parametrize("game", GAMES)
def test_a_live_frame_is_the_frame_of_the_viewers_own_view(game):
    for seed in range(30):
        for hand in random_positions(game, seed):
            frames = LiveFrames(hand)
            for viewer in (*SEATS, "public", "open"):
                assert frames.seen_by(viewer) == frame_of(view_of(hand, viewer))
