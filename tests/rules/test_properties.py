"""What holds in every hand of either game, whatever the house rules."""

import json
from collections import Counter
from datetime import UTC, datetime

import msgspec
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from domain.actions import Bid, Bury, NameTrump, Play
from domain.cards import without
from domain.games import GAMES
from domain.hand import begin, fold, legal_actions
from domain.record import Record, actions_in, parse_record, write_record
from domain.seats import SEATS
from domain.verdict import judge
from domain.view import view_of
from tests.rules.playing import act
from tests.rules.strategies import QUICK, deals, randoms, steps


@QUICK
@given(deals(), randoms)
def test_cards_are_conserved(deal, rng):
    gone = ()
    for hand, action, _ in steps(deal, rng):
        gone += getattr(action, "cards", ())
        kitty = deal.kitty if hand.phase.name == "bidding" else ()
        assert Counter(sum(hand.phase.hands, gone + kitty)) == Counter(GAMES[deal.game].deck)


@settings(QUICK, max_examples=200)
@given(deals(), randoms)
def test_scores_sum_to_zero_but_for_fines_and_stay_within_the_cap(deal, rng):
    *_, (hand, _, _) = steps(deal, rng)
    settled = hand.settlement
    assert sum(settled.scores) == -sum(settled.fines)
    assert {seat for seat in SEATS if settled.fines[seat]} <= {one.seat for one in hand.escapes}
    assert min(settled.fines) >= 0
    if "cap" in deal.rules:
        assert max(map(abs, settled.scores)) <= deal.rules["cap"]


@QUICK
@given(deals(), randoms, st.integers(1, 200), st.booleans())
def test_a_record_round_trips_and_its_events_fold_to_the_same_hand(deal, rng, length, rated):
    course = list(steps(replace(deal, rated=rated), rng))[:length]
    hand, events = course[-1][0], [event for _, _, some in course for event in some]
    actions = tuple(action for _, action, _ in course[1:])
    assert actions_in(events) == actions
    players, moment = ("王芳", "王芳#2", "李强", "Ann"), datetime(2027, 1, 9, tzinfo=UTC)
    record = Record(hand.deal, actions, players, moment, "one")
    read = parse_record(json.loads(json.dumps(write_record(record))))
    assert read == record
    assert judge(read).events == events[1:]
    assert fold(events) == judge(read).hand == hand


def secret_piles(hand, actions, viewer):
    """The cards that the rules still hide from the viewer, by where they were dealt."""
    deal, auction = hand.deal, hand.phase.auction
    piles = dict(enumerate(deal.hands)) | {"kitty": deal.kitty}
    soloist = None if hand.phase.name == "bidding" else auction.bidder
    if soloist is not None and (deal.game == "bendi" or auction.bid < 70 or viewer == soloist):
        del piles["kitty"]
    piles.pop(viewer, None)
    for action in actions:
        for card in action.cards if isinstance(action, Play) else ():
            for place in (action.seat, "kitty") if action.seat == soloist else (action.seat,):
                if card in piles.get(place, ()):
                    piles[place] = without(piles[place], [card])
                    break
    return piles


def with_a_swap(deal, actions, piles, rng):
    """Two hidden cards change places. A buried card's replacement is buried in its stead."""
    one, other = rng.sample([place for place in piles if piles[place]], 2)
    first, second = rng.choice(piles[one]), rng.choice(piles[other])
    dealt = dict(enumerate(deal.hands)) | {"kitty": deal.kitty}
    for place, out, new in ((one, first, second), (other, second, first)):
        cards = (*without(dealt[place], [out]), new)
        dealt[place] = tuple(rng.sample(cards, len(cards)))
    swap = {first: second, second: first}
    actions = [
        Bury(action.seat, tuple(swap.get(card, card) for card in action.cards))
        if isinstance(action, Bury)
        else action
        for action in actions
    ]
    return replace(deal, hands=tuple(dealt[seat] for seat in SEATS), kitty=dealt["kitty"]), actions


def seen_by(viewer, deal, actions):
    """All that the viewer is sent at each step."""
    hand, seen = begin(deal), []
    for action in (*actions, None):
        legal = legal_actions(hand, viewer) if viewer in SEATS else ()
        seen.append((msgspec.json.encode(view_of(hand, viewer)), len(legal), list(legal[:20])))
        hand = act(hand, action) if action else hand
    return seen


@settings(QUICK, max_examples=300)
@given(deals(), randoms, st.sampled_from([*SEATS, "public"]))
def test_deals_that_differ_only_in_hidden_cards_look_the_same(deal, rng, viewer):
    unfinished = list(steps(deal, rng))[:-1]
    course = unfinished[: rng.randint(1, len(unfinished))]
    hand, actions = course[-1][0], [action for _, action, _ in course[1:]]
    piles, seen = secret_piles(hand, actions, viewer), seen_by(viewer, deal, actions)
    assume(sum(map(bool, piles.values())) > 1)
    twins = [with_a_swap(deal, actions, piles, rng) for _ in range(6)]
    # A swap can make the same play illegal, by giving a seat a suit it did not follow.
    twins = [twin for twin in twins if not judge(Record(twin[0], tuple(twin[1]))).refusal]
    assume(twins)
    for twin in twins[:3]:
        assert seen_by(viewer, *twin) == seen


@QUICK
@given(deals("anshan"), randoms)
def test_nobody_else_can_tell_what_the_declarer_buried(deal, rng):
    hand = begin(deal)
    while hand.phase.name == "bidding":
        legal = legal_actions(hand, hand.turn)
        bids = [bid for bid in legal if isinstance(bid, Bid)]
        hand = act(hand, legal[0] if hand.phase.auction.bid else rng.choice(bids))
    declarer = hand.turn
    twins = [act(hand, burial) for burial in rng.sample(legal_actions(hand, declarer), 2)]
    assert view_of(twins[0], declarer) != view_of(twins[1], declarer)
    shared = [NameTrump(declarer, "H")]
    while shared:
        for viewer in {*SEATS, "public"} - {declarer}:
            assert view_of(twins[0], viewer) == view_of(twins[1], viewer)
        action = rng.choice(shared)
        twins = [act(twin, action) for twin in twins]
        first, second = (legal_actions(twin, twin.phase.turn) for twin in twins)
        shared = [action for action in first if action in second]
