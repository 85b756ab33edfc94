from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.seating.simulated import clashes, pairs, pins_hold, repeats, seated
from tests.seating.strategies import histories, quick, seatings, wishes_for
from tournaments.seating import Wishes, honour, knockout_tables
from tournaments.seating.model import in_fours


def grouping(tables):
    return tuple(map(frozenset, tables))


def swaps_from(tables):
    """The fewest swaps that reach each other seating, by breadth-first search."""
    distance = {grouping(tables): 0}
    queue = list(distance)
    for seating in queue:
        for one, other in combinations(seated(tables), 2):
            two = {one, other}
            after = tuple(table ^ two if len(table & two) == 1 else table for table in seating)
            if after not in distance:
                distance[after] = distance[seating] + 1
                queue.append(after)
    return distance


@quick(100)
@given(tables=seatings(8), met=histories(8, 3), wishes=wishes_for(8, 8))
def test_equals_brute_force(tables, met, wishes):
    distance = swaps_from(tables)

    def cost(seating):
        return clashes(seating, wishes), distance[grouping(seating)], repeats(seating, met)

    result = honour(tables, met, wishes)
    assert pins_hold(result, wishes)
    assert cost(result) == min(cost(each) for each in distance if pins_hold(each, wishes))


@quick(25)
@given(data=st.data(), players=st.sampled_from([16, 40]))
def test_pins_hold_and_a_second_pass_changes_nothing(data, players):
    tables, wishes = data.draw(seatings(players)), data.draw(wishes_for(players, 12))
    result = honour(tables, {}, wishes)
    assert seated(result) == list(range(players))
    assert pins_hold(result, wishes)
    assert honour(result, {}, wishes) == result


def test_one_swap_parts_two_couples_and_everyone_else_keeps_their_seat():
    tables = in_fours(range(40))
    result = honour(tables, {}, Wishes(apart=frozenset({(0, 1), (38, 39)})))
    before, after = ([player for table in each for player in table] for each in (tables, result))
    moved = [player for player, now in zip(before, after, strict=True) if player != now]
    assert moved[0] in (0, 1)
    assert moved[1:] in ([38], [39])


def test_prefers_the_swap_that_adds_no_repeat():
    met = {(1, 4): 1, (2, 5): 1, (3, 7): 1}
    assert honour(in_fours(range(8)), met, Wishes(pinned={0: 1})) == [(6, 1, 2, 3), (4, 5, 0, 7)]


def test_wishes_about_absent_players_are_ignored():
    tables = [(9, 30, 2, 7), (11, 5, 40, 8)]
    wishes = Wishes(apart=frozenset({(2, 3), (5, 9)}), pinned={6: 5, 40: 1})
    assert honour(tables, {(2, 99): 1}, wishes) == tables


def test_a_hundred_families_are_parted():
    tables = in_fours(range(400))
    wishes = Wishes(apart=frozenset(pairs(tables)), pinned={n: 99 - n for n in range(100)})
    result = honour(tables, {}, wishes)
    assert pins_hold(result, wishes)
    assert clashes(result, wishes) == 0


def test_a_pin_to_a_missing_table_is_refused():
    with pytest.raises(ValueError, match="table 2"):
        honour(knockout_tables(8), {}, Wishes(pinned={0: 2}))
