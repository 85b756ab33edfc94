import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.seating.simulated import seated, swiss_event
from tests.seating.strategies import quick
from tournaments.seating import balance_seats, knockout_tables


@quick(30)
@given(count=st.integers(1, 500))
def test_knockout_tables_take_one_seed_from_each_quarter(count):
    tables = knockout_tables(4 * count)
    assert seated(tables) == list(range(4 * count))
    assert all([seed // count for seed in table] == [0, 1, 2, 3] for table in tables)
    assert len(set(map(sum, tables))) == 1


def test_a_knockout_needs_full_tables():
    with pytest.raises(ValueError, match="not 6"):
        knockout_tables(6)


def test_players_who_stay_together_take_each_seat_in_turn():
    sat = {}
    for _ in range(8):
        (table,) = balance_seats([(3, 5, 8, 9)], sat)
        for seat, player in enumerate(table):
            sat.setdefault(player, [0] * 4)[seat] += 1
    assert sat == {player: [2, 2, 2, 2] for player in (3, 5, 8, 9)}


def test_seats_stay_close_to_balanced_in_a_swiss_event():
    sat = {player: [0] * 4 for player in range(200)}
    for _, _, tables in swiss_event(200, 7, seed=1):
        ordered = balance_seats(tables, sat)
        assert list(map(set, ordered)) == list(map(set, tables))
        for table in ordered:
            for seat, player in enumerate(table):
                sat[player][seat] += 1
    gaps = [max(counts) - min(counts) for counts in sat.values()]
    assert max(gaps) <= 2
    assert gaps.count(1) > 160
