"""Who gets to play: registration, check-in, the waiting list, lateness and leaving."""

import pytest
from msgspec.structs import replace

from domain.players import house_bot, player_id
from tests.clock import DAY, HOUR, MINUTE
from tests.tournament_life.given import Desk, P, scoring, won
from tournaments.commands.life import MakeUpForOutage, Replan, Start
from tournaments.commands.roster import CheckIn, Enter, Leave, Reinstate
from tournaments.commands.rounds import CloseRound, EndPlay, PublishRound
from tournaments.plan import Stage


def statuses(desk):
    return [desk.t.entrants[player].status for player in P[1 : len(desk.t.entrants) + 1]]


def test_registration_opens_at_its_time_but_a_director_need_not_wait():
    desk = Desk(registration_minutes=10)
    assert desk.refusal(Enter(P[1], "甲")) == "registration_not_open"
    desk.enter(2, by_director=True)
    desk.step(50 * MINUTE)
    desk.enter(1)
    assert desk.refusal(Enter(P[1], "甲")) == "already_entered"


def test_the_waiting_list_moves_up_in_order():
    desk = Desk(7, start=False, max_players=4)
    assert statuses(desk) == ["registered"] * 4 + ["waiting"] * 3
    desk.do(Leave(P[2]))
    desk.do(Replan(replace(desk.t.plan, max_players=5), desk.t.starts_at))
    assert statuses(desk)[4:] == ["registered", "registered", "waiting"]


def test_those_who_wait_and_turn_up_take_the_places_of_no_shows():
    desk = Desk(6, start=False, max_players=4, check_in_minutes=30)
    assert desk.refusal(CheckIn(P[1])) == "check_in_not_open"
    desk.step(30 * MINUTE)
    for number in (1, 2, 3, 6):
        desk.do(CheckIn(P[number]))
    desk.step(30 * MINUTE)
    assert statuses(desk) == ["playing"] * 3 + ["no_show", "waiting", "playing"]


def test_too_few_players_cancel_the_event_with_the_reason():
    desk = Desk(3, start=False)
    assert desk.refusal(Start()) == "too_few_players"
    desk.step(HOUR)
    assert (desk.t.status, desk.t.cancelled.cause) == ("cancelled", "too_few_players")


@pytest.mark.parametrize("check_in_minutes", [0, 30])
def test_a_start_missed_by_a_long_outage_waits_for_the_director(check_in_minutes):
    desk = Desk(4, start=False, check_in_minutes=check_in_minutes)
    desk.step(DAY)
    assert desk.t.held and not desk.t.rounds
    for player in P[1:5] if check_in_minutes else ():
        desk.do(CheckIn(player))
    desk.do(Start())
    assert desk.refusal(Start()) == "wrong_status"


def test_the_plan_is_frozen_at_the_start():
    desk = Desk(4)
    assert desk.refusal(Replan(replace(desk.t.plan, name="改"), desk.t.starts_at)) == "wrong_status"


def test_substitutes_then_bots_fill_the_last_table_unranked():
    desk = Desk(5, start=False)
    desk.enter(9, by_director=True, substitute=True)
    desk.do(Start())
    desk.step()
    seated = {player for table in desk.live.tables for player in table.seats}
    assert seated == {*P[1:6], P[9], player_id(house_bot(1)), player_id(house_bot(2))}
    assert sorted(desk.rows()) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("format", ["swiss", "fixed"])
@pytest.mark.parametrize("players", [5, 6, 7, 23])
def test_nobody_has_a_second_bye_before_all_have_had_one(format, players):
    desk = Desk(players, odd_players="byes", stages=[Stage(format=format, rounds=9, hands=1)])
    desk.play_out()
    byes = [player for round in desk.t.rounds for player in round.byes]
    assert len(byes) == 9 * (players % 4)
    for upto in range(players % 4, len(byes) + 1, players % 4):
        counts = [byes[:upto].count(player) for player in P[1 : players + 1]]
        assert max(counts) - min(counts) <= 1


def test_a_late_entrant_gets_the_make_up_score_for_each_missed_round():
    desk = Desk(7, make_up_score=-4, stages=[Stage(rounds=3, hands=1)])
    desk.play_round()
    desk.enter(8)
    desk.play_round()
    assert desk.rows()[8].rounds[:2] == (-4, -4)
    assert desk.live.seat_of(P[8])
    assert desk.refusal(Enter(P[9], "太晚")) == "too_late_to_enter"


def test_a_player_who_leaves_keeps_the_hand_in_play_and_gives_up_the_seat():
    desk = Desk(4)
    seat = desk.live.seat_of(P[1])[1]
    desk.deal(1)
    desk.do(Leave(P[1]))
    desk.finish(1, won(seat, 10))
    desk.play_out()
    assert desk.t.rounds[0].tables[0].results[1].players[seat] == player_id(house_bot(1))
    assert (desk.rows()[1].score, desk.rows()[1].place) == (30, 4)


def test_disqualification_takes_the_place_away_even_after_the_final_result():
    desk = Desk(4, protest_minutes=0, prizes=("奖杯",))
    desk.play_out()
    winner = next(number for number, row in desk.rows().items() if row.place == 1)
    desk.do(Leave(P[winner], "disqualified", "串通"))
    assert desk.t.status == "amended"
    assert (desk.rows()[winner].place, desk.rows()[winner].prize) == (None, None)
    assert "奖杯" in [row.prize for row in desk.rows().values()]
    desk.do(Reinstate(P[winner]))
    assert desk.rows()[winner].prize == "奖杯"


def test_a_roster_change_after_the_draft_draws_again_and_outdates_the_page():
    desk = Desk(8, automatic=False)
    seen = desk.t.revision
    desk.do(Leave(P[3]))
    desk.step()
    assert desk.refusal(PublishRound(seen)) == "draft_changed"
    desk.do(PublishRound(desk.t.revision))
    assert desk.live.seat_of(P[3]) is None
    assert desk.refusal(CloseRound(1)) == "results_missing"


def test_an_event_that_everyone_leaves_still_ends():
    desk = Desk(4)
    for player in P[1:5]:
        desk.do(Leave(player))
    desk.play_round()
    assert desk.t.status == "provisional"


def test_starting_before_check_in_opens_counts_nobody_absent():
    assert statuses(Desk(4, check_in_minutes=30)) == ["playing"] * 4


@pytest.mark.parametrize("up_until", [0, 31 * MINUTE])
def test_an_outage_that_took_most_of_the_check_in_leaves_the_start_to_the_director(up_until):
    desk = Desk(8, start=False, check_in_minutes=30)
    desk.step(up_until)
    since, desk.now = desk.now, desk.t.starts_at - MINUTE
    desk.do(MakeUpForOutage(since))
    desk.step()
    desk.step(MINUTE)
    assert (desk.t.status, desk.t.held) == ("check_in", True)


def after_a_cut(**plan):
    stages = [Stage(rounds=1, hands=1), Stage(rounds=1, hands=1, cut=4)]
    desk = Desk(8, stages=stages, **plan)
    desk.play_round(lambda table: scoring(*(n * table.number for n in (5, 2, -3, -4))))
    return desk, {row.place: number for number, row in desk.rows().items()}


def test_going_home_after_missing_the_cut_costs_no_place():
    desk, placed = after_a_cut(break_seconds=60)
    desk.step(MINUTE)
    before = desk.rows()
    desk.do(Leave(P[placed[5]]))
    desk.do(Leave(P[placed[1]]))
    after = desk.rows()
    assert [after[placed[place]].place for place in (1, 5, 6)] == [4, 5, 6]
    assert all(after[n].qualifies_from == row.qualifies_from for n, row in before.items())


def test_the_next_in_line_replaces_a_qualifier_who_leaves_before_the_final():
    desk, placed = after_a_cut(break_seconds=60)
    desk.do(Leave(P[placed[1]]))
    desk.step(MINUTE)
    assert desk.live.seat_of(P[placed[5]])
    assert desk.rows()[placed[1]].place == 5


def test_a_winner_may_go_home_while_other_tables_finish():
    desk = Desk(8, stages=[Stage(rounds=1, hands=1)])
    winner = desk.live.tables[0].seats[0]
    desk.finish(1, won(0, 5))
    desk.do(Leave(winner))
    desk.play_out()
    assert desk.rows()[P.index(winner)].place == 1


def test_only_a_director_brings_back_someone_who_left_even_in_the_last_round():
    desk = Desk(4, stages=[Stage(rounds=1, hands=2)])
    desk.do(Leave(P[1], "no_show"))
    assert desk.refusal(Enter(P[1], "选手1")) == "return_needs_director"
    desk.enter(1, by_director=True)
    assert desk.rows()[1].status == "playing"


def test_lifting_a_disqualification_leaves_an_earlier_withdrawal():
    desk = Desk(4)
    for command in (Leave(P[1]), Leave(P[1], "disqualified", "误判"), Reinstate(P[1])):
        desk.do(command)
    assert desk.rows()[1].status == "withdrawn"


def test_someone_who_never_sat_down_is_placed_last():
    desk = Desk(4, break_seconds=60)
    desk.play_round()
    desk.enter(5)
    desk.do(EndPlay(1))
    assert desk.rows()[5].place == 5
