"""Given a hand and the rulings so far, when a director rules, then the hand counts so."""

import pytest

from domain.errors import Problem
from domain.ledger import Credit
from tournaments import disputes
from tournaments.disputes import Decision, Objection, Scored
from tournaments.docket import Docket, evolve_docket

PLAYED = (-6, 2, -16, 2)  # Seat 2 won 2 and was fined 18.
HAND = Scored("h1", "anshan", True, ("a", "b", "c", "d"), PLAYED, (0, 0, 18, 0))

DISMISS = {"kind": "dismiss", "case": 1}
CORRECT = {"kind": "correct", "scores": (18, -6, -6, -6)}
VOID = {"kind": "void"}
WAIVE = {"kind": "waive_fine", "seat": 2}
PENALTY = {"kind": "penalty", "seat": 1, "points": 5}


def reverse(number):
    return {"kind": "reverse", "reverses": number}


def when(docket, terms, director="z", hand=HAND):
    decision = Decision(**{"reason": "why", "after": len(docket.rulings)} | terms)
    return disputes.rule(docket, hand, director, decision, 0)


def objecting(docket, player="a"):
    return evolve_docket(docket, disputes.open_case(docket, HAND, player, Objection("no"), 0))


def given(*rulings):
    docket = objecting(Docket())
    for terms in rulings:
        docket = evolve_docket(docket, when(docket, terms))
    return docket


def refusal(call, *arguments, **named):
    with pytest.raises(Problem) as raised:
        call(*arguments, **named)
    return raised.value.code


@pytest.mark.parametrize(
    ("earlier", "ruling", "then"),
    [
        ([], DISMISS, PLAYED),
        ([], CORRECT, (18, -6, -24, -6)),
        ([], VOID, None),
        ([], WAIVE, (-6, 2, 2, 2)),
        ([], PENALTY, (-6, -3, -16, 2)),
        ([PENALTY], PENALTY, (-6, -8, -16, 2)),
        ([WAIVE, PENALTY], CORRECT, (18, -11, -6, -6)),
        ([CORRECT], WAIVE, (18, -6, -6, -6)),
        *(([one], reverse(1), PLAYED) for one in (DISMISS, CORRECT, VOID, WAIVE, PENALTY)),
        ([PENALTY, CORRECT], reverse(1), (18, -6, -24, -6)),
        ([CORRECT, CORRECT | {"scores": (0, 0, 0, 0)}], reverse(2), (18, -6, -24, -6)),
        ([PENALTY, VOID], reverse(2), (-6, -3, -16, 2)),
        ([PENALTY, VOID], reverse(1), None),
        ([VOID, reverse(1)], reverse(2), None),
        ([CORRECT, reverse(1), WAIVE], reverse(2), (18, -6, -6, -6)),
        ([WAIVE, reverse(1), WAIVE], reverse(2), (-6, 2, 2, 2)),
    ],
)
def test_what_the_hand_counts(earlier, ruling, then):
    assert when(given(*earlier), ruling).counted == then


@pytest.mark.parametrize(
    ("earlier", "ruling", "code"),
    [
        ([DISMISS], DISMISS, "no_open_case"),
        ([], {"kind": "dismiss"}, "no_open_case"),
        ([], VOID | {"case": 2}, "not_found"),
        ([], VOID | {"reason": " \0 "}, "text_missing"),
        ([PENALTY], VOID | {"after": 0}, "ruled_meanwhile"),
        *(([VOID], one, "hand_is_void") for one in (CORRECT, VOID, WAIVE, PENALTY)),
        ([], {"kind": "correct"}, "scores_missing"),
        ([], CORRECT | {"scores": (18, 0, 0, 0)}, "scores_do_not_balance"),
        ([], CORRECT | {"scores": (-6, 2, 2, 2)}, "scores_unchanged"),
        ([], WAIVE | {"seat": 0}, "no_fine_to_waive"),
        ([WAIVE], WAIVE, "no_fine_to_waive"),
        ([], PENALTY | {"seat": None}, "seat_missing"),
        ([], PENALTY | {"points": 0}, "points_missing"),
        ([], reverse(1), "ruling_not_in_force"),
        ([VOID, reverse(1)], reverse(1), "ruling_not_in_force"),
    ],
)
def test_what_is_refused(earlier, ruling, code):
    assert refusal(when, given(*earlier), ruling) == code


def test_a_ruling_credits_only_the_difference():
    assert when(given(), WAIVE).credits == (Credit("h1", "c", 18, 0),)
    assert when(given(), DISMISS).credits == ()
    taken_back = [(one.points, one.hands) for one in when(given(), VOID).credits]
    assert taken_back == [(6, -1), (-2, -1), (16, -1), (-2, -1)]


def test_a_case_is_open_while_no_ruling_on_it_is_in_force():
    upheld = CORRECT | {"case": 1}
    assert given(CORRECT).open_cases()
    assert not given(upheld).open_cases()
    assert given(upheld, reverse(1)).open_cases()
    assert not given(upheld, reverse(1), reverse(2)).open_cases()


def test_a_ruling_by_a_player_of_the_hand_is_marked():
    assert when(given(), VOID, director="b").ruling.interested
    assert not when(given(), VOID).ruling.interested


def test_who_may_object_and_how_often():
    assert refusal(objecting, Docket(), "z") == "not_in_hand"
    assert refusal(objecting, given()) == "case_already_open"
    docket = given(DISMISS)
    for number in range(2, disputes.MOST_CASES_EACH + 1):
        docket = objecting(docket)
        docket = evolve_docket(docket, when(docket, DISMISS | {"case": number}))
    assert refusal(objecting, docket) == "too_many_cases"
    assert len(objecting(docket, "b").open_cases()) == 1


def test_one_voice_cannot_crowd_out_the_others():
    docket = given()
    for number in range(disputes.MOST_COMMENTS):
        docket = evolve_docket(docket, disputes.comment(docket, 1, "a", str(number), 0))
    assert refusal(disputes.comment, docket, 1, "a", str(number), 5) == "already_said"
    assert refusal(disputes.comment, docket, 1, "a", "more", 5) == "too_many_comments"
    assert disputes.comment(docket, 1, "b", "mine", 5).comment.text == "mine"
