"""A hall's round, without a store."""

import pytest

from domain.errors import Malformed
from tests.clock import MINUTE
from tests.hall_results.facts import MADE, PASSED_OUT, SET, anshan
from tests.tournament_life.given import Desk, P
from tournaments.commands.disputes import RuleOnHand
from tournaments.commands.life import Cancel
from tournaments.commands.paper import (
    MOST_CHANGES,
    ClaimHand,
    ConfirmHand,
    DisputeHand,
    EnterSlip,
    StopTables,
)
from tournaments.commands.play import CorrectSeats, StartHand
from tournaments.commands.roster import Leave
from tournaments.disputes import Decision
from tournaments.plan import Stage


def hall(players=8, scoring="points", **plan):
    stages = [Stage(rounds=2, hands=2, scoring=scoring)]
    desk = Desk(players, venue="hall", stages=stages, min_players=min(players, 8), **plan)
    return desk, desk.live.table(1).seats


def slip(table, *reports, after=0, no_more=False):
    return EnterSlip(1, table, P[0], after, reports, no_more)


def results(desk, table=1):
    return desk.t.rounds[0].table(table).results


def rule(desk, hand, kind, **terms):
    return RuleOnHand(hand, P[0], Decision(kind, "看了记分单", len(desk.t.docket.rulings), **terms))


def test_only_the_other_side_confirms():
    desk, seats = hall()
    desk.do(ClaimHand(1, 1, seats[1], 0, MADE))

    assert results(desk) == ()
    for defender in seats[1:]:
        assert desk.refusal(ConfirmHand(1, 1, defender, 0, 1)) == "other_side_confirms"
    assert desk.refusal(ConfirmHand(1, 1, desk.live.table(2).seats[0], 0, 1)) == "not_at_table"
    desk.do(ConfirmHand(1, 1, seats[0], 0, 1))
    assert [(r.counted, r.paper.entered.source) for r in results(desk)] == [
        ((3, -1, -1, -1), "confirmed")
    ]


def test_two_people_entering_one_hand_count_it_once():
    desk, seats = hall()
    for player in (seats[1], seats[1], seats[2], seats[0], seats[3]):
        desk.do(ClaimHand(1, 1, player, 0, MADE))
    assert desk.do(slip(1, MADE)) == []
    assert [r.paper.entered.witness for r in results(desk)] == [seats[0]]

    assert desk.refusal(ClaimHand(1, 1, seats[3], 0, SET)) == "entered_meanwhile"
    assert desk.refusal(slip(1, SET, MADE)) == "entered_meanwhile"
    assert desk.refusal(slip(1, no_more=True)) == "entered_meanwhile"
    desk.do(slip(1, MADE, SET))
    assert [r.paper.report for r in results(desk)] == [MADE, SET]
    assert desk.refusal(slip(1, MADE, after=2)) == "no_hand_left"


def test_nobody_confirms_an_entry_that_changed_after_they_saw_it():
    desk, seats = hall()
    desk.do(ClaimHand(1, 1, seats[0], 0, SET))
    assert desk.refusal(ClaimHand(1, 1, seats[1], 0, MADE)) == "entered_meanwhile"
    for points in range(MOST_CHANGES):
        desk.do(ClaimHand(1, 1, seats[0], 0, anshan(points=5 * points)))

    assert desk.refusal(ConfirmHand(1, 1, seats[1], 0, 1)) == "entered_meanwhile"
    assert desk.refusal(ClaimHand(1, 1, seats[0], 0, SET)) == "changed_too_often"
    assert desk.refusal(StopTables(1)) == "entries_waiting"
    desk.do(slip(1, SET))
    assert desk.live.table(1).claim is None and results(desk)[0].paper.entered.source == "desk"


def test_a_slip_is_all_or_nothing_and_names_its_faulty_line():
    desk, _ = hall()
    with pytest.raises(Malformed) as refusal:
        desk.do(slip(1, MADE, anshan(points=7)))
    assert refusal.value.parameters["line"] == 2
    assert desk.refusal(slip(1, MADE, MADE, MADE)) == "no_hand_left"


@pytest.mark.parametrize(("scoring", "boards"), [("points", [1, 1]), ("mean", [1, 2])])
def test_a_passed_out_board_is_dealt_again_except_in_duplicate(scoring, boards):
    desk, _ = hall(scoring=scoring)
    desk.do(slip(1, PASSED_OUT, MADE))
    assert [result.board for result in results(desk)] == boards


def test_nothing_is_dealt_and_the_end_of_time_loses_nothing():
    desk, seats = hall(round_minutes=10)
    assert desk.refusal(StartHand(1, 1, "h" + "0" * 24)) == "not_due"
    desk.step(60 * MINUTE)
    assert all(table.time_called for table in desk.live.tables)

    desk.do(ClaimHand(1, 1, seats[0], 0, MADE))
    desk.do(ConfirmHand(1, 1, seats[2], 0, 1))
    desk.do(slip(2, no_more=True))
    desk.do(slip(2, SET))  # The slip turned up after all.
    desk.step()
    assert [table.number for table in desk.live.unfinished()] == [1]
    desk.do(StopTables(1))
    desk.step()
    assert desk.live.number == 2 and len(list(desk.t.rounds[0].results())) == 2


def test_a_cancelled_event_takes_its_last_slips():
    desk, _ = hall()
    desk.do(Cancel("停电"))
    desk.do(slip(1, MADE))
    desk.do(StopTables(1))
    desk.step()
    assert desk.t.is_over and results(desk)[0].open


def test_a_disagreement_on_a_sealed_board_becomes_a_case_when_it_opens():
    desk, seats = hall(scoring="matchpoints")
    desk.do(ClaimHand(1, 1, seats[0], 0, MADE))
    assert desk.refusal(DisputeHand(1, 1, seats[1], 0, 1, MADE)) == "versions_agree"
    desk.do(DisputeHand(1, 1, seats[1], 0, 1, SET))
    desk.do(slip(1, MADE, after=1))
    assert desk.t.docket.cases == () and not any(r.open for r in results(desk))

    desk.do(slip(2, MADE, no_more=True))
    (case,) = desk.t.docket.open_cases()
    assert (case.report, case.expected, case.objection.author) == (SET, 1, seats[1])
    assert desk.refusal(slip(2, MADE, after=1)) == "no_hand_left"
    desk.do(rule(desk, case.hand, "correct", case=1, report=SET))
    assert not desk.t.docket.open_cases() and results(desk)[0].counted == (-3, 1, 1, 1)


def test_new_facts_bring_their_own_fines_and_can_be_reversed():
    desk, _ = hall()
    desk.do(slip(1, anshan(escapes=[(1, False)])))
    hand = results(desk)[0].hand

    desk.do(rule(desk, hand, "correct", report=anshan(escapes=[(2, True)])))
    assert results(desk)[0].counted == (3, -1, -46, -1)
    assert [results(desk)[0].escaped(seat) for seat in (1, 2)] == [False, True]
    same = anshan(escapes=[(2, True)])
    assert desk.refusal(rule(desk, hand, "correct", report=same)) == "facts_unchanged"
    desk.do(rule(desk, hand, "reverse", reverses=1))
    assert results(desk)[0].counted == (3, -10, -1, -1) and results(desk)[0].escaped(1)


def test_stand_ins_take_empty_seats_once_the_leavers_hands_are_in():
    desk, _ = hall(7)
    table = next(one for one in desk.live.tables if set(one.seats) <= set(P))
    number, seats = table.number, table.seats
    desk.do(ClaimHand(1, number, seats[0], 0, MADE))
    assert desk.refusal(Leave(seats[3], played=0)) == "entries_waiting"
    desk.do(slip(number, MADE))
    for stale in (Leave(seats[3], "no_show"), Leave(seats[3], "disqualified", "看牌", played=2)):
        assert desk.refusal(stale) == "hands_played_differ"
    desk.do(Leave(seats[3], played=1))
    desk.do(slip(number, SET, after=1))

    others = [(e.handle, e.bot) for e in desk.t.entrants.values() if not e.ranked]
    assert others == [("替补·1", False), ("替补·2", False)]
    assert [seats[3] in result.players for result in results(desk, number)] == [True, False]


def test_a_substitute_who_leaves_counts_only_their_own_hands():
    desk = Desk(4, venue="hall", stages=[Stage(rounds=1, hands=4)])
    desk.enter(9, substitute=True)
    desk.do(slip(1, MADE))
    desk.do(Leave(P[1], played=1))

    assert desk.refusal(Leave(P[9], played=1)) == "hands_played_differ"  # Theirs is not in yet.
    desk.do(slip(1, PASSED_OUT, SET, after=1))
    desk.do(Leave(P[9], played=1))
    assert P[9] in results(desk)[-1].players and P[9] not in desk.live.table(1).seats


def test_whoever_changed_places_with_a_stand_in_stays_in_the_knockout():
    desk = Desk(16, venue="hall", stages=[Stage(format="knockout", hands=1)])
    for table in range(1, 5):
        desk.do(slip(table, MADE))
    desk.step()
    player, absent = (table.seats[0] for table in desk.live.tables)
    desk.do(Leave(absent, "no_show"))
    desk.do(CorrectSeats(2, (player, desk.live.table(2).seats[0]), "坐错了"))
    for table in (1, 2):
        desk.do(EnterSlip(2, table, P[0], 0, (MADE,)))
    desk.step()

    assert desk.rows()[P.index(player)].rounds[1] > 0
    assert player in desk.live.table(1).seats


def test_wrong_seats_are_corrected_in_duplicate_too():
    desk, seats = hall(scoring="mean")
    other = desk.live.table(2).seats[0]
    desk.do(slip(1, MADE, MADE))
    desk.do(slip(2, SET))
    desk.do(CorrectSeats(1, (seats[0], other), "坐错了"))
    desk.do(slip(2, SET, after=1))

    assert [desk.rows()[P.index(player)].score for player in (other, seats[0])] == [6, -6]
