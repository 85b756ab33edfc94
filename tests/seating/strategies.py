"""Hypothesis strategies for histories and wishes."""

from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st

from tests.seating.simulated import pairs
from tournaments.seating import Wishes
from tournaments.seating.model import in_fours


def quick(examples):
    return settings(max_examples=examples, deadline=None, derandomize=True)


def seatings(players):
    return st.permutations(range(players)).map(in_fours)


def histories(players, rounds):
    earlier = st.lists(seatings(players), max_size=rounds)
    return earlier.map(lambda played: Counter(pair for each in played for pair in pairs(each)))


@st.composite
def wishes_for(draw, players, most):
    some = st.integers(0, players - 1)
    pair = st.lists(some, min_size=2, max_size=2, unique=True).map(lambda two: tuple(sorted(two)))
    apart = draw(st.frozensets(pair, max_size=most))
    places = draw(st.permutations(range(players)))
    pinned = {player: places[player] // 4 for player in draw(st.sets(some, max_size=most))}
    return Wishes(apart=apart, pinned=pinned)
