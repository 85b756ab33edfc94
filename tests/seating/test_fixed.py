from collections import Counter
from itertools import combinations

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.seating.simulated import pairs, seated
from tests.seating.strategies import quick
from tournaments.seating import fixed_schedule

PUBLISHED_MAXIMA = {16: 5, 20: 5, 24: 7, 28: 9, 32: 10, 36: 11, 40: 13, 52: 17}
CONSTRUCTED = {44: 11, 48: 12, 56: 12, 60: 16, 64: 21, 80: 25, 100: 29, 108: 34, 128: 42, 160: 50}


def assert_repeat_free(players, rounds):
    schedule = fixed_schedule(players, rounds)
    assert len(schedule) == rounds
    assert all(len(set(seated(tables))) == players - players % 4 for tables in schedule)
    met = [pair for tables in schedule for pair in pairs(tables)]
    assert len(set(met)) == len(met), f"{players} players repeat within {rounds} rounds"


def meeting_counts(players, rounds):
    met = Counter(pair for tables in fixed_schedule(players, rounds) for pair in pairs(tables))
    return {met[pair] for pair in combinations(range(players), 2)}


@pytest.mark.parametrize(("players", "rounds"), [*PUBLISHED_MAXIMA.items(), *CONSTRUCTED.items()])
def test_reaches_the_stated_number_of_repeat_free_rounds(players, rounds):
    assert_repeat_free(players, rounds)


def test_every_full_field_from_44_has_many_repeat_free_rounds():
    for players in range(44, 2001, 4):
        assert_repeat_free(players, 11 if players <= 400 else 7)


def test_every_head_count_from_27_to_400_has_7_repeat_free_rounds():
    for players in range(27, 401):
        assert_repeat_free(players, 7)


@pytest.mark.parametrize("players", [172, 184, 200, 216, 324, 512, 1999, 2000])
def test_large_fields_never_repeat(players):
    assert_repeat_free(players, 50)


@pytest.mark.parametrize(
    ("players", "rounds", "counts"),
    [
        (4, 50, {50}),
        (5, 5, {3}),
        (8, 6, {2, 3}),
        (8, 7, {3}),
        (8, 50, {21, 22}),
        (12, 2, {0, 1, 2}),
        (12, 11, {3}),
        (16, 7, {1, 2}),
        (16, 10, {2}),
        (28, 20, {2, 3}),
    ],
)
def test_repeats_are_as_even_as_can_be(players, rounds, counts):
    assert meeting_counts(players, rounds) == counts


@pytest.mark.parametrize(("players", "rounds"), [(20, 10), (24, 14), (44, 22)])
def test_nobody_meets_a_third_time_in_twice_the_repeat_free_rounds(players, rounds):
    assert max(meeting_counts(players, rounds)) == 2


@quick(20)
@given(players=st.integers(4, 30) | st.integers(4, 250), rounds=st.integers(1, 50))
@example(players=7, rounds=50)
@example(players=203, rounds=50)
def test_byes_and_seats_are_fair_after_every_round(players, rounds):
    schedule = fixed_schedule(players, rounds)
    assert len(schedule) == rounds
    sat = [[0] * 4 for _ in range(players)]
    for tables in schedule:
        assert len(tables) == players // 4
        assert len(set(seated(tables))) == 4 * len(tables)
        for table in tables:
            for seat, player in enumerate(table):
                sat[player][seat] += 1
        assert all(max(counts) - min(counts) <= 1 for counts in sat)
        assert max(map(sum, sat)) - min(map(sum, sat)) <= 1


def test_changing_a_schedule_does_not_change_the_next():
    fixed_schedule(16, 2)[0].clear()
    assert len(fixed_schedule(16, 2)[0]) == 4


@pytest.mark.parametrize(
    ("players", "rounds", "message"),
    [(3, 1, "players.*not 3"), (2001, 1, "to 2000"), (8, 0, "rounds.*not 0"), (8, 51, "to 50")],
)
def test_sizes_past_the_limits_are_refused(players, rounds, message):
    with pytest.raises(ValueError, match=message):
        fixed_schedule(players, rounds)
