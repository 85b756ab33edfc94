"""Why a hand scored what it did, and what else would give the score that a player expected."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from domain.actions import Escape
from domain.events import Move
from domain.hand import abandon, decide, fold
from domain.inquiry import key_moves, rejudge, single_changes
from tests.disputes.hearing import first_hand, with_escape
from tests.hands import deal_for, played_out
from web.wording.disputes import KEY_MOVES, change_text


def changes(events, seat, expected):
    found = single_changes(events, seat, expected)
    assert all(change_text("zh", one) != change_text("en", one) for one in found)
    return [(one.rule or one.kind, one.value) for one in found]


@settings(max_examples=25)
@given(st.sampled_from(["anshan", "bendi"]), st.integers())
def test_an_honest_hand_is_upheld_and_its_key_moves_are_its_own(game, label):
    events = played_out(deal_for(game, str(label)))
    moves, settled = [event for event in events if isinstance(event, Move)], events[-1]
    found = rejudge(events)
    assert (found.moves, found.scores, found.differs_at) == (len(moves), settled.scores, None)
    keys = key_moves(events)
    assert all(key.kind in KEY_MOVES for key in keys)
    assert all(key.cards[-1] in moves[key.move - 1].action().cards for key in keys if key.cards)
    if "trick_points" in settled.facts:
        facts = settled.facts
        assert sum(key.points or 0 for key in keys) == 100 - facts["buried_points"]
        assert max(key.opponents_total or 0 for key in keys) == facts["trick_points"]


def test_judging_again_finds_a_wrong_score_and_an_illegal_move():
    events = first_hand("anshan", lambda settled: settled.outcome == "made")
    honest = rejudge(events)
    inflated = rejudge([*events[:-1], replace(events[-1], scores=(18, -6, -6, -6))])
    assert (inflated.differs_at, inflated.scores) == (honest.moves, honest.scores)
    out_of_turn = rejudge([events[0], replace(events[1], seat=2), *events[2:]])
    assert (out_of_turn.differs_at, out_of_turn.scores) == (1, None)


def test_a_stopped_hand_is_upheld_and_has_no_other_score():
    begun = played_out(deal_for("bendi", "stopped"))[:9]
    events = [*begun, *abandon(fold(begun), "director", "misdeal")]
    assert rejudge(events).differs_at is None
    assert changes(events, 0, 3) == []


def test_five_points_the_last_trick_and_another_bid():
    def just_made(settled):
        return settled.outcome == "made" and (settled.bid, settled.facts["trick_points"]) == (
            50,
            50,
        )

    events = first_hand("anshan", just_made)
    declarer = events[-1].soloist
    assert changes(events, declarer, -3) == [("more_points", 55)]
    assert ("last_trick_trump", 0) in changes(events, declarer, -9)
    assert changes(events, declarer, -6) == [("last_trick_plain", 0), ("bid", 55)]
    assert changes(events, declarer, -30) == [("bid", 70)]  # Kang at 50: 3 × 2 × 5.
    assert changes(events, declarer, 18) == changes(events, declarer, 3) == []


def test_the_last_trick_takes_its_points_with_it():
    def dug(settled):
        return settled.outcome.startswith("trump_dig")

    events = first_hand("anshan", dug)
    settled, last = events[-1], key_moves(events)[-1]
    [kept] = [
        one
        for score in range(-45, 46, 3)
        for one in single_changes(events, settled.soloist, score)
        if one.kind == "last_trick_declarer"
    ]
    assert kept.settled.facts["trick_points"] == settled.facts["trick_points"] - last.points


def test_a_fine_and_the_house_rules_about_it():
    events = with_escape("anshan", seat=1)
    settled = events[-1]
    fine, unfined = settled.fines[1], settled.scores[1] + settled.fines[1]
    assert changes(events, 1, unfined) == [("fine_waived", fine)]
    assert ("after_escape", "end") in changes(events, 1, -fine)
    by_bid = settled.escapes[0].times * settled.bid
    assert changes(events, 1, unfined - by_bid) == [("escape_unit", "bid")]


def test_an_escape_that_ended_the_hand():
    deal = deal_for("anshan", "left")
    events = [deal, *decide(fold([deal]), Escape(3))]
    assert [(key.kind, key.figure) for key in key_moves(events)] == [("escape", 45)]
    assert changes(events, 3, 0) == [("fine_waived", 45)]


@pytest.mark.parametrize(
    ("stake", "expected", "then"),
    [
        (1, -9, [("peasant_out", 0)]),
        (1, 6, [("bid", 2)]),
        (1, 45, [("stake", 5)]),
        (1, 10, []),
        (50, 450, [("no_cap", 0)]),
    ],
)
def test_what_is_natural_for_bendi(stake, expected, then):
    def won_at_three(settled):
        return (settled.outcome, settled.bid) == ("landlord_won", 3)

    events = first_hand("bendi", won_at_three, {"stake": stake})
    assert changes(events, events[-1].soloist, expected) == then


def test_a_player_who_thinks_that_bombs_double():
    events = played_out(deal_for("bendi", "1", rules={"cap": 1_000_000}))
    bombs = sum("bomb" in getattr(event, "kind", "") for event in events)
    assert ("bombs_double", bombs) in changes(events, 0, events[-1].scores[0] * 2**bombs)
