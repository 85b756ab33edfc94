"""Duplicate scoring, places and tie-breaks."""

from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from domain.events import Settled
from domain.ledger import Crediting
from tests.tournament_life.given import Desk, P, scoring, won
from tournaments.commands.disputes import RuleOnHand
from tournaments.commands.play import CallTime
from tournaments.disputes import Decision
from tournaments.plan import Stage
from tournaments.scoring import compared


def duplicate(tables, hands, scoring="matchpoints", **terms):
    stages = [Stage(rounds=1, hands=hands, scoring=scoring)]
    return Desk(4 * tables + terms.pop("extra", 0), min_players=8, stages=stages, **terms)


def first_seats(desk):
    return [desk.rows()[P.index(table.seats[0])].score for table in desk.t.rounds[0].tables]


def by_seat(desk, field, table=0):
    return [getattr(desk.rows()[n], field) for n in desk.numbers(desk.t.rounds[0].drawn[table])]


def test_matchpoints_are_two_for_a_score_beaten_and_one_for_a_tie():
    assert compared("matchpoints", [90, 0, -50, -50], 4) == [6, 4, 1, 1]


def test_neubergs_formula_scales_a_board_with_fewer_results():
    assert compared("matchpoints", [1, 2, 3, 4, 5, 6], 7)[2] == Fraction(29, 6)


@given(st.lists(st.integers(-75, 75), min_size=1, max_size=30), st.integers(0, 5))
def test_a_board_is_worth_par_on_average(scores, missing):
    tables = len(scores) + missing
    assert sum(compared("matchpoints", scores, tables)) == len(scores) * (tables - 1)
    assert sum(compared("mean", scores, tables)) == 0


def test_a_board_counts_nowhere_until_every_table_has_finished_it():
    desk = duplicate(2, 2)
    desk.finish(1, won(0, 5))
    desk.finish(1, won(0, 5))
    assert {row.score for row in desk.rows().values()} == {0}
    assert not any(isinstance(event, Crediting) for event in desk.events)
    desk.finish(2, won(1))
    assert first_seats(desk) == [2, 0]
    assert [result.open for result in desk.live.tables[0].results] == [True, False]


def test_a_void_result_is_left_out_and_its_players_get_their_own_average():
    desk = duplicate(3, 2)
    hands = [desk.finish(table, won(0, 4 - table)) for _ in range(2) for table in (1, 2, 3)]
    assert first_seats(desk) == [8, 4, 0]
    desk.do(RuleOnHand(hands[0], P[0], Decision("void", "亮牌", 0)))
    assert first_seats(desk) == [4 + 4, Fraction(7, 2) + 2, Fraction(1, 2) + 0]


def test_a_dropped_board_opens_for_the_others_and_earns_the_slow_table_par_at_most():
    desk = duplicate(3, 2, scoring="mean")
    for table in (1, 2, 3, 1, 2):
        desk.finish(table, won(0, table))
    desk.do(CallTime(1, 3))
    assert first_seats(desk) == [-3 - Fraction(3, 2), 0 + Fraction(3, 2), 3 + 0]


def test_a_fine_is_part_of_the_escapers_score_on_the_board():
    desk = duplicate(2, 1)
    desk.finish(1, Settled("made", (-15, -1, -1, -1), fines=(18, 0, 0, 0)))
    desk.finish(2, won(1))
    assert first_seats(desk) == [0, 2]


def test_a_bye_at_duplicate_is_worth_the_average():
    desk = duplicate(3, 4, extra=1, odd_players="byes")
    desk.play_out()
    assert desk.rows()[P.index(desk.t.rounds[0].byes[0])].score == 4 * 2


def test_a_true_tie_shares_the_place_and_its_prize():
    desk = Desk(4, prizes=("金", "银", "铜"), stages=[Stage(rounds=1, hands=1)])
    desk.play_out(lambda table: scoring(2, 2, -1, -3))
    assert by_seat(desk, "place") == [1, 1, 3, 4]
    assert by_seat(desk, "prize") == ["金", "金", "铜", None]
    assert by_seat(desk, "shared") == [True, True, False, False]
    assert by_seat(desk, "decided_by") == [None] * 4


def test_the_standings_name_the_tie_break_that_decided():
    desk = Desk(4, stages=[Stage(rounds=1, hands=2)])
    desk.finish(1, scoring(1, 3, -1, -3))
    desk.finish(1, scoring(1, -1, 0, 0))
    assert by_seat(desk, "place") == [1, 2, 3, 4]
    assert by_seat(desk, "decided_by") == ["hands_won", "hands_won", None, None]


def test_stronger_opponents_break_a_tie():
    desk = Desk(8, tie_breaks=("opponents",), stages=[Stage(rounds=2, hands=1)])
    desk.play_round(lambda table: won(0))
    desk.play_round(lambda table: won(3, table.number))
    rows = desk.rows()
    for number, row in rows.items():
        tables = [seats for r in desk.t.rounds for seats in r.drawn if P[number] in seats]
        met = [other for seats in tables for other in desk.numbers(seats) if other != number]
        assert row.tie_breaks == (sum(rows[other].score for other in met),)
    ranked = sorted(rows.values(), key=lambda row: row.place)
    assert ranked == sorted(ranked, key=lambda row: (row.score, row.tie_breaks), reverse=True)
