from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.seating.simulated import (
    NO_WISHES,
    card_points,
    clashes,
    pairs,
    pins_hold,
    place_points,
    repeats,
    score_range,
    seated,
    swiss_event,
)
from tests.seating.strategies import histories, quick, wishes_for
from tournaments.seating import Wishes, fixed_schedule, meetings, swiss_tables


def score_lists(players):
    score = st.integers(-300, 300) | st.integers(0, 3) | st.fractions(0, 9, max_denominator=7)
    scores = st.lists(score, min_size=players, max_size=players)
    return scores.map(lambda each: sorted(each, reverse=True))


def partitions(players):
    if not players:
        yield []
        return
    for mates in combinations(players[1:], 3):
        for rest in partitions([player for player in players[1:] if player not in mates]):
            yield [(players[0], *mates), *rest]


def brute_force(scores, met, wishes):
    costs = {}
    for table in combinations(range(len(scores)), 4):
        numbers = {wishes.pinned[player] for player in table if player in wishes.pinned}
        pinned_here = {player for player, number in wishes.pinned.items() if number in numbers}
        if len(numbers) <= 1 and pinned_here <= set(table):
            costs[table] = cost([table], scores, met, wishes)
    return min(
        tuple(map(sum, zip(*(costs[table] for table in tables), strict=True)))
        for tables in partitions(list(range(len(scores))))
        if all(table in costs for table in tables)
    )


def cost(tables, scores, met, wishes):
    return clashes(tables, wishes), repeats(tables, met), score_range(tables, scores)


@pytest.mark.parametrize("most_wishes", [0, 6])
@pytest.mark.parametrize("players", [4, 8, 12])
@quick(30)
@given(data=st.data())
def test_small_fields_equal_brute_force(players, most_wishes, data):
    scores, met = data.draw(score_lists(players)), data.draw(histories(players, 6))
    wishes = data.draw(wishes_for(players, most_wishes))
    tables = swiss_tables(scores, met, wishes, seed=1)
    assert seated(tables) == list(range(players))
    assert pins_hold(tables, wishes)
    assert cost(tables, scores, met, wishes) == brute_force(scores, met, wishes)


@pytest.mark.parametrize("players", [16, 28])
def test_finds_the_only_repeat_free_round(players):
    *played, last = fixed_schedule(players, (players - 1) // 3)
    tables = swiss_tables(range(players, 0, -1), meetings(played), NO_WISHES, seed=1)
    assert sorted(pairs(tables)) == sorted(pairs(last))


@pytest.mark.parametrize("points", [card_points, place_points])
@pytest.mark.parametrize("players", [64, 68, 100, 400])
def test_seven_rounds_have_no_repeat(players, points):
    for scores, met, tables in swiss_event(players, 7, seed=players, points=points):
        assert seated(tables) == list(range(players))
        assert repeats(tables, met) == 0
        tops = [max(scores[player] for player in table) for table in tables]
        assert tops == sorted(tops, reverse=True)


def test_the_largest_field_is_seated_without_repeats():
    *_, (_, met, tables) = swiss_event(2000, 3, seed=1)
    assert seated(tables) == list(range(2000))
    assert repeats(tables, met) == 0


def test_bottom_players_who_have_all_met_are_spread_out():
    met = dict.fromkeys(combinations(range(188, 200), 2), 1)
    assert repeats(swiss_tables(range(200, 0, -1), met, NO_WISHES, seed=1), met) == 0


def test_neighbours_sit_together_when_nobody_has_met():
    scores = [Fraction(1, place) for place in range(1, 101)]
    tables = swiss_tables(scores, {}, NO_WISHES, seed=1)
    assert [player for table in tables for player in table] == list(range(100))


@quick(20)
@given(data=st.data(), players=st.sampled_from([24, 48, 80]))
def test_wishes_hold_in_larger_fields(data, players):
    scores, met = data.draw(score_lists(players)), data.draw(histories(players, 3))
    wishes = data.draw(wishes_for(players, 16))
    tables = swiss_tables(scores, met, wishes, seed=1)
    assert seated(tables) == list(range(players))
    assert pins_hold(tables, wishes)
    pinned_together = {
        (one, other)
        for one, other in wishes.apart
        if one in wishes.pinned and wishes.pinned[one] == wishes.pinned.get(other)
    }
    assert wishes.apart.intersection(pairs(tables)) == pinned_together


def test_a_player_pinned_to_the_first_table_takes_their_neighbours_along():
    tables = swiss_tables(range(40, 0, -1), {}, Wishes(pinned={39: 0}), seed=1)
    assert tables[:2] == [(36, 37, 38, 39), (0, 1, 2, 3)]


def test_the_first_round_is_a_fair_draw():
    draws = [swiss_tables([0] * 8, {}, NO_WISHES, seed) for seed in range(1400)]
    assert len({frozenset(tables[0]) for tables in draws}) == 70
    assert all(520 < count < 680 for count in meetings(draws).values())  # 600 expected
    at_first_table = Counter(player for tables in draws for player in tables[0])
    assert all(620 < count < 780 for count in at_first_table.values())  # 700 expected


def test_the_order_of_the_history_does_not_matter():
    *_, (scores, met, tables) = swiss_event(24, 6, seed=0, points=place_points)
    assert swiss_tables(scores, dict(reversed(met.items())), NO_WISHES, seed=5) == tables


def test_a_seed_gives_the_same_draw_on_every_python():
    assert swiss_tables([0] * 8, {}, NO_WISHES, seed=1) == [(0, 3, 5, 4), (6, 2, 7, 1)]


@pytest.mark.parametrize(
    ("players", "pinned", "message"),
    [
        (0, {}, "multiple of 4"),
        (10, {}, "not 10"),
        (2004, {}, "to 2000"),
        (8, {0: 2}, "table 2"),
        (8, dict.fromkeys(range(5), 1), "5 players"),
    ],
)
def test_impossible_requests_are_refused(players, pinned, message):
    with pytest.raises(ValueError, match=message):
        swiss_tables([0] * players, {}, Wishes(pinned=pinned), seed=1)
