from functools import cache
from itertools import pairwise

import pytest

from domain.actions import Play
from domain.anshan.rules import LADDERS, AnshanRules
from domain.anshan.scoring import MULTIPLES, settle
from domain.anshan.solver import solver as solver_module
from domain.anshan.solver.solver import Solver, Stopped
from domain.cards import SUITS
from domain.hand import legal_actions
from tests.rules.given import given, holding, when
from tests.rules.playing import act
from tests.solver.endings import brute_force, ending


@pytest.fixture(scope="module")
def solver_for():
    """Shared, so that what one deal left in the memory is tried on all the others."""
    shared = cache(Solver)
    return lambda hand: shared(hand.phase.contract.trump)


def test_the_solver_agrees_with_brute_force_on_every_card(solver_for):
    multiples, choices_that_matter = set(), 0
    for seed in range(400):
        hand, known = ending(seed, 16 if seed % 20 == 0 else 7 + seed % 7), {}
        position, solver = hand.phase, solver_for(hand)
        plays = legal_actions(hand, hand.turn)
        expected = [brute_force(act(hand, play), known) for play in plays]
        assert solver.values_after(position, [play.cards[0] for play in plays]) == expected, seed
        assert solver.value(position) == brute_force(hand, known), seed
        base = LADDERS[position.contract.rules.ladder].base_score(position.auction.bid)
        multiples.update(value // (-3 * base) for value in expected)
        choices_that_matter += len(set(expected)) > 1
    assert multiples == set(MULTIPLES.values())
    assert choices_that_matter > 30


def test_longer_endings_are_worth_their_best_card_whatever_is_in_the_memory(solver_for):
    for seed in range(100):
        hand = ending(seed, 25 + seed % 4)
        fresh = Solver(hand.phase.contract.trump)
        after = [fresh.value(act(hand, play).phase) for play in legal_actions(hand, hand.turn)]
        best = max if hand.turn == hand.phase.auction.bidder else min
        assert solver_for(hand).value(hand.phase) == best(after), seed


@pytest.mark.parametrize("trump", SUITS)
def test_of_two_side_twos_the_first_played_wins(trump):
    start = when(given("anshan"), f"0 bid 70; 0 bury S3 S4 S6 S7 S8 S9; 0 trump {trump}")
    a, b, c = (suit for suit in SUITS if suit != trump)
    hand = holding(start, f"{a}2 {a}A", f"{b}2 {b}3", f"{c}4 {c}3", f"{c}7 {c}6")
    # Whichever is led, the declarer's 2 meets the other only when it is played first.
    expected = [brute_force(act(hand, Play(0, (card,)))) for card in (f"{a}2", f"{a}A")]
    assert Solver(trump).values_after(hand.phase, (f"{a}2", f"{a}A")) == expected == [45, 45]


@pytest.mark.parametrize("ladder", LADDERS)
@pytest.mark.parametrize("last_trick", ["declarer", "plain", "trump"])
def test_more_points_never_hurt_the_defenders_as_the_search_assumes(ladder, last_trick):
    rules = AnshanRules(ladder=ladder, kitty_points=True)
    for bid in LADDERS[ladder].bids:
        scores = [settle(rules, 0, bid, points, 20, last_trick).scores[0] for points in range(101)]
        assert all(more >= less for more, less in pairwise(scores))


def test_a_search_that_is_often_interrupted_gives_the_same_answers(monkeypatch):
    positions = [ending(seed, 28).phase for seed in range(20)]
    whole = [Solver(position.contract.trump).value(position) for position in positions]
    monkeypatch.setattr(solver_module, "_NODES_BETWEEN_CHECKS", 2_000)
    assert [Solver(position.contract.trump).value(position) for position in positions] == whole


def test_the_solver_stops_when_told():
    position = ending(1, 48).phase
    with pytest.raises(Stopped):
        Solver(position.contract.trump, lambda: True).value(position)
