from functools import reduce
from random import Random

import pytest
from msgspec.structs import replace

from domain.actions import Escape, Pass, Play
from domain.anshan.review import Review
from domain.anshan.solver.solver import Solver
from domain.hand import begin
from domain.notation import parse_action
from domain.reviewing import review
from tests.rules.given import given
from tests.rules.playing import act, bot, play_out, random_deal, random_player
from tests.solver.endings import after_checks, brute_force, random_rules


def played(seed, **rules):
    deal = random_deal("anshan", seed, **random_rules(Random(seed)), **rules)
    hand, actions = play_out(deal, [bot, bot, bot, random_player(seed)])
    return deal, actions, hand.settlement


def after(deal, actions):
    return reduce(act, actions, begin(deal))


def test_values_lead_to_the_real_score_and_change_only_against_the_mover(monkeypatch):
    monkeypatch.setattr("domain.anshan.solver.solver._NODES_BETWEEN_CHECKS", 5_000)
    mistakes = 0
    for seed in range(24):
        deal, actions, settled = played(seed)
        if settled.soloist is None:
            continue
        found = review(deal, actions, after_checks(40))
        values, marked = found.values, {mistake.action: mistake for mistake in found.mistakes}
        assert len(values) == len(actions)
        assert values[-1] == settled.scores[settled.soloist]
        solved = sum(value is not None for value in values)
        assert None not in values[-solved:]
        assert found.exact_from == 13 - (solved - 1) // 4
        for at in range(len(actions) - solved + 1, len(actions)):
            side = 1 if actions[at].seat == settled.soloist else -1
            assert side * values[at] <= side * values[at - 1]
            changed = values[at] != values[at - 1]
            assert (at + 1 in marked) == (changed and type(actions[at]) is Play)
        for mistake in found.mistakes:
            at = mistake.action - 1
            assert (mistake.before, mistake.after) == values[at - 1 : at + 1]
            assert actions[at] == Play(mistake.seat, (mistake.played,))
            better = after(deal, [*actions[:at], Play(mistake.seat, (mistake.better,))]).phase
            assert Solver(better.contract.trump).value(better) == mistake.before
            mistakes += 1
        assert values[-12] == brute_force(after(deal, actions[:-11]))
    assert mistakes > 10


def test_a_whole_hand_is_solved_back_to_the_burial():
    """With all the top trumps in spades, the declarer throws the hand away by naming hearts."""
    best = "BJ LJ S2 H2 C2 D2 SA SK SQ SJ ST S9"
    deal = given("anshan", (best, "H3 H4 H5 H6 H7 H8 H9 HT", "", ""), "C3 C4 C6 D3 D4 D6").deal
    opening = ("0 bid 70", "0 bury C3 C4 C6 D3 D4 D6", "0 trump H")
    actions = [parse_action(text, ()) for text in opening]
    hand = after(deal, actions)
    while not hand.settlement:
        actions.append(bot(hand))
        hand = act(hand, actions[-1])
    found = review(deal, actions, lambda: False)
    assert found.exact_from == 1
    assert found.values[:2] == (None, 45)
    assert found.values[2] < 45


@pytest.mark.parametrize("by_declarer", [True, False])
def test_an_escape_that_is_played_on_changes_no_value(by_declarer):
    deal, actions, settled = played(2, after_escape="play_on")
    escape = Escape((settled.soloist + (not by_declarer)) % 4)
    plain = review(deal, actions, after_checks(20)).values
    escaped = review(deal, [*actions[:-6], escape, *actions[-6:]], after_checks(20)).values
    assert plain[-7] is not None
    assert escaped == (*plain[:-6], plain[-7], *plain[-6:])


def test_a_hand_that_ends_early_is_solved_from_where_it_stood():
    deal, actions, settled = played(2)
    stood = brute_force(after(deal, actions[:-10]))
    stopped = review(deal, actions[:-10], after_checks(20))
    escaped = review(deal, [*actions[:-10], Escape(settled.soloist)], after_checks(20))
    assert stopped.values[-1] == stood != 0
    assert escaped == replace(stopped, values=(*stopped.values, 0))


@pytest.mark.parametrize("actions", [[Pass(seat) for seat in range(4)], [Pass(0), Escape(2)]])
def test_a_hand_without_a_declarer_has_no_values(actions):
    assert review(given("anshan").deal, actions, lambda: False) == Review((None,) * len(actions))
