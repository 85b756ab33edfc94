"""Stages, seating wishes, the order of bidding, and a round's time."""

from collections import Counter

import pytest

from domain.errors import Malformed
from domain.events import NO_SCORES, Settled
from domain.ledger import Crediting
from tests.clock import MINUTE
from tests.events import plan_for
from tests.tournament_life.given import Desk, P, lowest_number_wins, won
from tournaments.commands.life import Cancel, MakeUpForOutage, Pause, Resume, Start
from tournaments.commands.play import AddTime, CorrectSeats, StartHand
from tournaments.commands.rounds import KeepApart, Pin, PublishRound, SwapInDraft
from tournaments.dealing import deal_for
from tournaments.plan import Stage, checked
from tournaments.seating import meetings

PASSED_OUT = Settled("passed_out", NO_SCORES, redeal=True)


def field(desk, round):
    return sorted(P.index(p) for seats in (*round.drawn, round.byes) for p in seats if p in P)


def dealt(desk, table):
    desk.deal(table)
    own = desk.live.table(table)
    return deal_for(desk.t, desk.live, own, own.in_play, "")


def test_a_fixed_schedule_for_sixteen_has_five_rounds_without_a_repeat():
    desk = Desk(16, stages=[Stage(format="fixed", rounds=5, hands=1)])
    desk.play_out()
    met = meetings([[desk.numbers(seats) for seats in r.drawn] for r in desk.t.rounds])
    assert (len(met), max(met.values())) == (120, 1)


def test_swiss_puts_the_winners_together_and_moves_everyone_round_the_seats():
    desk = Desk(16, stages=[Stage(rounds=4, hands=1)])
    desk.play_round(lowest_number_wins)
    assert [desk.rows()[n].score for n in desk.numbers(desk.live.tables[0].seats)] == [3] * 4
    desk.play_out(lowest_number_wins)
    had = Counter(seat for r in desk.t.rounds for seats in r.drawn for seat in enumerate(seats))
    assert max(had.values()) <= 2


def test_the_same_log_gives_the_same_draw_and_another_secret_another():
    first, again, other = (Desk(24, secret=secret * 32).live.drawn for secret in ("01", "01", "02"))
    assert first == again != other


@pytest.mark.parametrize("odd_players", ["fill", "byes"])
@pytest.mark.parametrize("players", [4, 5, 6, 7, 9, 16, 27])
def test_a_knockout_takes_the_top_two_of_each_table_down_to_one_table(players, odd_players):
    desk = Desk(players, odd_players=odd_players, stages=[Stage(format="knockout", hands=1)])
    desk.play_out(lowest_number_wins)
    for round, following in zip(desk.t.rounds, desk.t.rounds[1:], strict=False):
        tops = [sorted(P.index(p) for p in seats if p in P)[:2] for seats in round.drawn]
        through = [n for top in tops for n in top] + desk.numbers(round.byes)
        assert field(desk, following) == sorted(through)
    assert len(desk.t.rounds[-1].tables) == 1
    assert [desk.rows()[number].place for number in (1, 2)] == [1, 2]


@pytest.mark.parametrize("carry_over", [False, True])
def test_a_cut_takes_the_best_and_they_stay_ahead_of_the_rest(carry_over):
    final = Stage(rounds=1, hands=1, cut=4, carry_over=carry_over)
    desk = Desk(12, stages=[Stage(rounds=1, hands=1), final])
    desk.play_round(lambda table: won(0, table.number))
    before = desk.rows()
    desk.play_round(lambda table: won(0, 100))
    rows = desk.rows()
    finalists = field(desk, desk.t.rounds[1])
    assert [before[n].rounds[0] for n in finalists].count(-1) == 1
    assert sorted(n for n, row in rows.items() if row.place <= 4) == finalists
    assert all(rows[n].score == sum(rows[n].rounds[not carry_over :]) for n in finalists)


def test_the_director_can_part_pin_and_swap_before_publishing():
    desk = Desk(12, automatic=False)
    relatives = desk.t.draft.tables[0][:2]
    desk.do(KeepApart(relatives))
    desk.do(Pin(relatives[0], 3))
    desk.step()
    tables = desk.t.draft.tables
    assert relatives[0] in tables[2] and relatives[1] not in tables[2]
    swap = SwapInDraft(desk.t.revision, (tables[0][0], tables[1][3]))
    desk.do(swap)
    assert desk.refusal(swap) == "draft_changed"
    desk.do(PublishRound(desk.t.revision))
    assert desk.live.tables[0].seats[0] == tables[1][3]


def test_the_first_bid_goes_round_and_a_passed_out_hand_is_dealt_again():
    desk, deals = Desk(4, stages=[Stage(rounds=1, hands=5)]), []
    for settled in (won(0), PASSED_OUT, won(0), won(0), won(0), won(0)):
        deals.append(dealt(desk, 1))
        desk.finish(1, settled)
    assert [deal.first for deal in deals] == [0, 1, 1, 2, 3, 0]
    assert len({deal.hands for deal in deals}) == 6
    assert {deal.rules["after_escape"] for deal in deals} == {"play_on"}


def test_every_table_gets_the_same_duplicate_board_and_a_pass_out_stands():
    desk = Desk(8, min_players=8, stages=[Stage(hands=2, scoring="mean")])
    one, other = dealt(desk, 1), dealt(desk, 2)
    assert (one.hands, one.kitty, one.first) == (other.hands, other.kitty, other.first)
    desk.finish(1, PASSED_OUT)
    assert dealt(desk, 1).placing.board == 2


def test_a_players_words_change_the_cards():
    deals = []
    for words in ("发财", "好运"):
        desk = Desk(3, start=False)
        desk.enter(4, words=words)
        desk.do(Start())
        desk.step()
        deals.append(dealt(desk, 1).hands)
    assert deals[0] != deals[1]


def test_when_time_is_up_tables_finish_their_hand_unless_given_more():
    desk = Desk(8, round_minutes=10, stages=[Stage(hands=8)])
    desk.deal(1)
    more = AddTime(1, 2, 5)
    desk.do(more)
    assert desk.refusal(more) == "time_added_meanwhile"
    desk.step(10 * MINUTE)
    desk.finish(1, won(0))
    assert desk.refusal(StartHand(1, 1, "h")) == "not_due"
    desk.finish(2, won(0))
    desk.step(5 * MINUTE)
    assert desk.live.number == 2
    assert [table.boards_done for table in desk.t.rounds[0].tables] == [1, 1]


def test_pauses_and_outages_do_not_use_up_the_rounds_time():
    desk = Desk(4, round_minutes=10)
    desk.step(4 * MINUTE)
    desk.do(Pause())
    desk.step(60 * MINUTE)
    desk.do(Resume())
    desk.now += 30 * MINUTE
    desk.do(MakeUpForOutage(desk.now - 30 * MINUTE))
    assert desk.live.ends_at == desk.now + 6 * MINUTE


def test_hands_played_in_the_wrong_seats_go_to_those_who_played_them():
    desk = Desk(8)
    listed, really = desk.live.tables[0].seats[0], desk.live.tables[1].seats[1]
    desk.finish(1, won(0, 5))
    correction = CorrectSeats(1, (listed, really), "坐错了")
    desk.do(correction)
    assert desk.refusal(correction) == "seats_corrected_meanwhile"
    credits = [c for e in desk.events if isinstance(e, Crediting) for c in e.credits]
    for player, points in ((listed, 0), (really, 15)):
        assert desk.rows()[P.index(player)].score == points
        assert sum(credit.points for credit in credits if credit.player == player) == points


def test_cancelling_lets_hands_finish_and_keeps_the_secret_until_then():
    desk = Desk(4)
    desk.deal(1)
    desk.do(Cancel("停电"))
    desk.step()
    assert desk.t.revealed_secret is None
    desk.finish(1, won(0))
    desk.step()
    assert desk.t.is_over and desk.t.revealed_secret
    assert desk.t.rounds[0].tables[0].results[0].open


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ({"name": " "}, "text_missing"),
        ({"rules": {"stake": 2}}, "unknown_rule"),
        ({"rules": {"after_escape": "end"}}, "tournaments_play_on"),
        ({"stages": [Stage(rounds=0)]}, "bad_plan"),
        ({"stages": [Stage(), Stage()]}, "stage_needs_cut"),
        ({"stages": [Stage(scoring="mean")]}, "duplicate_needs_two_tables"),
        ({"min_players": 9, "max_players": 8}, "minimum_above_limit"),
    ],
)
def test_a_plan_that_cannot_work_is_refused(terms, code):
    with pytest.raises(Malformed, match=code):
        checked(plan_for(**terms))
