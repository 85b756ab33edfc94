from functools import reduce
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from domain.bendi.ranks import LITTLE, counts_of, tally
from domain.bots import choose_well
from domain.bots.strong import anshan_deals, bendi_deals
from domain.cards import DECK
from domain.hand import begin, legal_actions
from domain.seats import SEATS
from domain.view import view_of
from tests.rules.playing import act, bot, play_out, random_deal
from tests.rules.strategies import steps

TABLES = [
    ("anshan", {"ladder": "50-70"}),
    ("anshan", {"ladder": "60-80", "kitty_points": True}),
    ("bendi", {"min_triple_run": 2}),
    ("bendi", {"min_triple_run": 3}),
]


def strong(hand):
    return choose_well(view_of(hand, hand.turn), legal_actions(hand, hand.turn))


def positions(game, seeds, every, **rules):
    """Moments of play that random moves have led to."""
    for seed in seeds:
        course = steps(random_deal(game, seed, **rules), Random(seed), escape_chance=0)
        hands = [hand for hand, _, _ in course if hand.turn is not None]
        yield from [hand for hand in hands if hand.phase.name == "playing"][seed % every :: every]


def with_unseen_cards_moved(hand):
    hands = list(hand.phase.hands)
    a, b, _ = (seat for seat in SEATS if seat != hand.turn)
    hands[a], hands[b] = hands[b][:1] + hands[a][1:], hands[a][:1] + hands[b][1:]
    hands[hand.turn] = hands[hand.turn][::-1]
    return replace(hand, phase=replace(hand.phase, hands=tuple(hands)))


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_the_choice_is_listed_and_depends_only_on_the_view(game, rules):
    differs_from_quick = 0
    for hand in positions(game, range(3), 3 if game == "anshan" else 7, **rules):
        choice = strong(hand)
        assert choice in legal_actions(hand, hand.turn)
        if all(hand.phase.hands):
            assert strong(with_unseen_cards_moved(hand)) == choice
        differs_from_quick += choice != bot(hand)
    assert differs_from_quick


def test_anshan_samples_fit_all_that_the_seat_has_seen():
    voids = 0
    for hand in positions("anshan", range(25), 3):
        view, now = view_of(hand, hand.turn), hand.phase
        tricks = [(t.leader, t.cards) for t in now.tricks] + [(view.table.leader, now.trick)]
        gone = [card for _, cards in tricks for card in cards]
        for *hands, buried in islice(anshan_deals.deals(view, Random(0)), 4):
            assert sorted([*gone, *buried, *sum(hands, ())]) == sorted(DECK)
            assert (tuple(map(len, hands)), hands[view.seat]) == (
                view.counts,
                view.hands[view.seat],
            )
            assert buried == (view.table.buried or buried)
            assert set(view.kitty or ()) <= {*gone, *buried, *hands[view.soloist]}
            for leader, cards in tricks:
                for place, card in enumerate(cards):
                    held = (*hands[(leader + place) % 4], card)
                    assert card in now.order.playable(held, cards[:place])
                    voids += now.order.suit_of[card] != now.order.suit_of[cards[0]]
    assert voids > 1000


def test_bendi_samples_fit_all_that_the_seat_has_seen():
    for hand in positions("bendi", range(12), 9):
        view, real = view_of(hand, hand.turn), list(map(tally, hand.phase.hands))
        dealt = list(map(tally, hand.deal.hands))
        for hands in islice(bendi_deals.deals(view, Random(0)), 6):
            assert sum(hands) == sum(real)
            assert hands[view.seat] == real[view.seat]
            assert tuple(sum(counts_of(cards)) for cards in hands) == view.counts
            for seat in SEATS:
                # What the seat would have been dealt, were this what it holds.
                counts = zip(*map(counts_of, (dealt[seat], hands[seat], real[seat])), strict=True)
                supposed = [first + sample - actual for first, sample, actual in counts]
                assert min(supposed) >= 0
                if any(call.seat == seat and call.amount != 3 for call in view.calls):
                    assert sum(supposed[LITTLE:]) <= 1


def score_after(hand, action):
    """The mover's, when quick bots play the rest."""
    hand = act(hand, action)
    while hand.settlement is None:
        hand = act(hand, bot(hand))
    return hand.settlement.scores[action.seat]


@pytest.mark.parametrize(("game", "moves_from_the_end"), [("anshan", (8, 12)), ("bendi", (6, 10))])
def test_where_the_levels_differ_the_strong_choice_more_often_pays(game, moves_from_the_end):
    gains = []
    for seed in range(60):
        deal = random_deal(game, seed)
        actions = play_out(deal, [bot] * 4)[1]
        for back in moves_from_the_end:
            hand = reduce(act, actions[: -back - seed % 4], begin(deal))
            gains.append(score_after(hand, strong(hand)) - score_after(hand, bot(hand)))
    assert sum(gain > 0 for gain in gains) > sum(gain < 0 for gain in gains)
