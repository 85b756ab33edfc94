"""From facts to a score."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from domain.actions import Escape
from domain.errors import Malformed, Refused
from domain.games import GAMES
from domain.hand import begin, decide, evolve, legal_actions
from domain.record import Record, actions_in
from domain.reporting import check_record, score_report
from domain.reports import Report, Walkout
from tests.hall_results.facts import PASSED_OUT, anshan
from tests.hands import deal_for, played_out
from tests.rules.playing import bot, random_deal
from web.wording import explain

KITTY = {"kitty_points": True}
RULES = {
    "anshan": {
        "ladder": st.sampled_from(["50-70", "60-80"]),
        "kitty_points": st.booleans(),
        "escape_unit": st.sampled_from(["base", "bid"]),
    },
    "bendi": {"stake": st.integers(1, 120), "cap": st.integers(3, 400)},
}


def scored(report, game="anshan", **rules):
    return score_report(game, GAMES[game].house_rules(rules), report)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=120)
@given(data=st.data())
def test_the_facts_of_a_played_hand_score_as_the_play_did(game, data):
    rules, seed = data.draw(st.fixed_dictionaries(RULES[game])), data.draw(st.integers(0, 10**6))
    escapes = data.draw(st.dictionaries(st.integers(0, 3), st.integers(0, 8), max_size=2))
    deal, luck = random_deal(game, seed, after_escape="play_on", **rules), Random(seed)
    hand, events, turns = begin(deal), [], 0
    while hand.settlement is None:
        bidding = hand.phase.name == "bidding"
        move = luck.choice(legal_actions(hand, hand.turn)[:2]) if bidding else bot(hand)
        for action in [*(Escape(seat) for seat in escapes if escapes[seat] == turns), move]:
            for event in decide(hand, action):
                hand = evolve(hand, event)
                events.append(event)
        turns += 1

    report = GAMES[game].scoresheet(deal.rules).report_of(events)
    settled, played = score_report(game, deal.rules, report)[1], hand.settlement

    unasked = {} if "buried_points" in report.facts else {"buried_points": 0}
    facts = {name: unasked.get(name, value) for name, value in played.facts.items()}
    by_seat = tuple(sorted(played.escapes, key=lambda one: one.seat))
    assert settled == replace(played, facts=facts, escapes=by_seat)


@pytest.mark.parametrize(
    ("report", "rules", "scores"),
    [
        (anshan(1, 60, 40), {}, (-3, 9, -3, -3)),
        (anshan(1, 60, 45), {}, (3, -9, 3, 3)),
        (anshan(2, 70, 0), {}, (-15, -15, 45, -15)),
        (anshan(0, 50, 0, "trump"), {}, (-9, 3, 3, 3)),
        (anshan(0, 50, 60, "plain", buried_points=10), KITTY, (-12, 4, 4, 4)),
        (anshan(0, 55, escapes=[(0, False), (2, True)]), {}, (6 - 36, -2, -2 - 45, -2)),
        (Report(escapes=(Walkout(3, True),), passed_out=True), {}, (0, 0, 0, -45)),
    ],
)
def test_anshan_scores(report, rules, scores):
    assert scored(report, **rules)[1].scores == scores


@pytest.mark.parametrize(
    ("report", "rules", "words"),
    [
        (anshan(points=42), {}, "Defenders' points cannot be 42"),
        (anshan(points=105), {}, "Defenders' points must be from 0 to 100"),
        (anshan(points=-5), {}, "from 0 to 100"),
        (anshan(points="many"), {}, "Still to fill in: Defenders' points"),
        (anshan(bid=75), {}, "“75” is not possible. The choices are 50, 55, 60, 65, 70"),
        (anshan(bid=50), {"ladder": "60-80"}, "60, 65, 70, 75, 80"),
        (anshan(soloist=4), {}, "“4” is not possible"),
        (anshan(last="nobody"), {}, "declarer, plain, trump"),
        (anshan(buried_points=5), {}, "not for “buried_points”"),
        (anshan(last="trump"), KITTY, "Still to fill in: Points buried"),
        (anshan(last="trump", buried_points=65), KITTY, "from 0 to 60"),
        (anshan(points=80, last="trump", buried_points=25), KITTY, "105 points"),
        (anshan(escapes=[(1, True), (1, False)]), {}, "at most once"),
        (anshan(escapes=[(-1, True)]), {}, "“-1” is not possible"),
        (Report(), {}, "Still to fill in: Declarer"),
        (replace(PASSED_OUT, bid=50), {}, "has no bid"),
        (replace(PASSED_OUT, escapes=(Walkout(0),)), {}, "was in the bidding"),
        (PASSED_OUT, {"game": "bendi"}, "first speaker must bid"),
        (Report(0, 4, {"went_out": 1}), {"game": "bendi"}, "1, 2, 3"),
        (Report(0, 3), {"game": "bendi"}, "Still to fill in: Went out first"),
    ],
)
def test_impossible_facts_are_refused_with_the_cause(report, rules, words):
    with pytest.raises(Malformed) as refusal:
        scored(report, **rules)
    assert words in explain(refusal.value, "en")


def test_facts_that_do_not_matter_cannot_make_two_reports_differ():
    assert scored(anshan(buried_points=15), **KITTY)[0] == anshan()


def test_a_record_must_be_legal_finished_and_of_the_reported_hand():
    deal, *events = played_out(deal_for("bendi", "1"))
    actions, report = actions_in(events), GAMES["bendi"].scoresheet(deal.rules).report_of(events)

    def refusal(actions, report):
        with pytest.raises(Refused) as refused:
            check_record(Record(deal, actions), report)
        return refused.value.code, refused.value.parameters.get("fact")

    check_record(Record(deal, actions), report)
    assert refusal(actions[:-1], report) == ("record_stops_early", None)
    assert refusal(actions[1:], report) == ("not_your_turn", None)
    other = {"went_out": (report.facts["went_out"] + 1) % 4}
    assert refusal(actions, replace(report, facts=other)) == ("record_differs", "went_out")
    assert refusal(actions, replace(report, escapes=(Walkout(1),))) == ("record_differs", "escapes")
