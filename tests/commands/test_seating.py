import json

import pytest

from tests.commands.running import run
from tournaments.seating import meetings


def test_players_are_numbered_from_one():
    schedule = json.loads(run("seating", "--players", 16, "--rounds", 5, "--json").stdout)
    assert [sorted(sum(tables, [])) for tables in schedule] == [list(range(1, 17))] * 5  # noqa: RUF017
    assert set(meetings(schedule).values()) == {1}


def test_the_table_says_who_sits_out():
    title, _, table, out, *_ = run("seating", "--players", 5, "--rounds", 1).stdout.splitlines()
    assert title == "Round 1"
    assert sorted([*table.split()[1:], out.removeprefix("Sitting out: ")]) == list("12345")


@pytest.mark.parametrize(("players", "rounds"), [(3, 1), (8, 0), (10**6, 1), ("[/x]", 1)])
def test_impossible_sizes_are_refused(players, rounds):
    result = run("seating", "--players", players, "--rounds", rounds)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Invalid value" in result.stderr
