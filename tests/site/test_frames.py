"""What a frame puts on the table."""

import re

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.anshan.events import CardPlayed
from domain.bendi.combinations import readings
from domain.bendi.events import CardsPlayed
from domain.bendi.ranks import tally
from domain.bendi.table import BendiTable
from domain.events import Passed
from domain.hand import begin, evolve
from domain.view import view_of
from tests.site.showcase import random_events
from web.frames import bendi, frame_of

seeds = st.integers(0, 10_000)


def walk(game, seed, viewer="open"):
    """Each event, the hand before it and the frame after it."""
    deal, *events = random_events(game, seed)
    hand = begin(deal)
    for event in events:
        before, hand = hand, evolve(hand, event)
        yield event, before, frame_of(view_of(hand, viewer))


def lying(frame):
    return {seat: sorted(spot.cards) for seat, spot in enumerate(frame.spots) if spot}


@settings(max_examples=20)
@given(seeds)
def test_a_trick_stays_with_its_winner_until_the_next_lead(seed):
    trick = {}
    for event, _, frame in walk("anshan", seed):
        if isinstance(event, CardPlayed):
            trick = (trick if len(trick) < 4 else {}) | {event.seat: [event.card]}
            won = [(s, spot.points) for s, spot in enumerate(frame.spots) if spot and spot.best]
            assert lying(frame) == trick
            assert won == ([(event.winner, event.points)] if len(trick) == 4 else [])


@settings(max_examples=10)
@given(seeds)
def test_each_seat_shows_its_last_move_since_the_lead(seed):
    expected, best = {}, None
    for event, before, frame in walk("bendi", seed):
        if before.phase.name != "playing":
            continue
        if isinstance(event, CardsPlayed):
            kept = expected if before.phase.to_beat else {}
            expected, best = kept | {event.seat: sorted(event.cards)}, event.seat
        elif isinstance(event, Passed):
            expected[event.seat] = []
        assert lying(frame) == expected
        assert [s for s, spot in enumerate(frame.spots) if spot and spot.best] == [best]


@settings(max_examples=20)
@given(seeds, st.integers(0, 3))
def test_a_seats_frame_names_no_card_that_another_still_hides(seed, seat):
    for event, before, frame in walk("anshan", seed, seat):
        if frame.scores is None:
            hands = evolve(before, event).phase.hands
            hidden = {card for other in range(4) if other != seat for card in hands[other]}
            named = set(re.findall(r'"(\w\w)"', msgspec.json.encode(frame).decode()))
            assert named & hidden <= set(frame.kitty or ())
            assert named >= set(hands[seat])


@pytest.mark.parametrize(
    ("cards", "kind", "reading"),
    [
        ("S3 H3 S4 H4 LJ BJ", "pair_run", "3–5"),
        ("S3 H3 S4 H4 LJ BJ", "triple_run", "3–4"),
        ("SA HA S2 H2 S3 LJ", "pair_run", "A–3"),
        ("ST HT S3 H3 BJ", "triple_pair", "10"),
        ("LJ LJ BJ", "triple", "2"),
        ("LJ BJ", "pair", None),
        ("S9 H9", "pair", None),
    ],
)
def test_a_play_with_wild_cards_says_what_it_counts_as(cards, kind, reading):
    cards = tuple(cards.split())
    (rank,) = [found.rank for found in readings(tally(cards), 2) if found.kind == kind]
    spots, _ = bendi.lay_out(BendiTable((CardsPlayed(1, cards, kind, rank),)))
    assert (spots[1].kind, spots[1].reading) == (kind, reading)


@settings(max_examples=20)
@given(seeds)
def test_the_points_that_the_defenders_need_show_with_the_trumps(seed):
    for _, _, frame in walk("anshan", seed, "public"):
        assert frame.extras.set_at == (105 - frame.bid if frame.extras.trump else None)
