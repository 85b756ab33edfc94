"""Every listed action is accepted, and no other."""

from itertools import product
from math import comb

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from domain.actions import Bid, Bury, NameTrump, Pass, Play
from domain.bendi.combinations import KINDS
from domain.cards import DECK, JOKERS, RANKS, SUITS
from domain.errors import Refused
from domain.hand import begin, decide, legal_actions
from domain.seats import SEATS, at_seat
from tests.rules import bendi_oracle as oracle
from tests.rules.playing import act, random_deal
from tests.rules.strategies import QUICK, deals, randoms, steps

CARD_OF = {rank: f"S{rank}" for rank in RANKS} | {"l": "LJ", "b": "BJ"}


def accepted(hand, action):
    try:
        return decide(hand, action)[0]
    except Refused:
        return None


def small_actions(seat):
    """Every action of either game that names at most one card."""
    return [
        Pass(seat),
        *(Bid(seat, amount) for amount in (*range(-1, 6), *range(45, 90, 5), 51)),
        *(NameTrump(seat, suit) for suit in SUITS),
        *(Play(seat, (card,)) for card in DECK),
        Bury(seat, ("S3",)),
    ]


def without_suits(action):
    return (action.seat, oracle.spelled(action.cards)) if isinstance(action, Play) else action


@settings(QUICK, max_examples=40)
@given(deals("anshan"), randoms)
def test_anshan_accepts_exactly_what_it_lists(deal, rng):
    for hand, _, _ in steps(deal, rng):
        for seat in {hand.phase.turn, rng.choice(SEATS)}:
            legal = legal_actions(hand, seat)
            allowed = {action for action in small_actions(seat) if accepted(hand, action)}
            assert allowed == (set() if hand.phase.name == "burying" else set(legal))
            held = hand.phase.hands[seat]
            if len(held) > 1:
                assert not accepted(hand, Play(seat, held[:2]))


@settings(QUICK, max_examples=3)
@given(deals("anshan"), randoms)
def test_anshan_lists_every_six_of_the_declarers_cards_once(deal, rng):
    hand = begin(deal)
    hand = act(hand, legal_actions(hand, hand.turn)[-1])
    seat, held = hand.turn, hand.phase.hands[hand.turn]
    legal = legal_actions(hand, seat)
    burials = {frozenset(burial.cards) for burial in legal}
    assert len(burials) == len(legal) == comb(18, 6)
    assert all(accepted(hand, burial) for burial in legal)
    for _ in range(500):
        cards = tuple(rng.choices((*held, *DECK[:3]), k=rng.randint(5, 7)))
        listed = len(cards) == 6 and frozenset(cards) in burials
        assert bool(accepted(hand, Bury(seat, cards))) == listed


@settings(QUICK, max_examples=15)
@given(deals("bendi"), randoms)
def test_bendi_accepts_exactly_the_small_actions_that_it_lists(deal, rng):
    for hand, _, _ in steps(deal, rng):
        seat = rng.choice((hand.phase.turn, *SEATS))
        legal = legal_actions(hand, seat)
        listed = {without_suits(one) for one in legal if len(getattr(one, "cards", ())) < 2}
        assert listed == {without_suits(one) for one in small_actions(seat) if accepted(hand, one)}


def check_plays(hand, candidates):
    """The game's list and its judgement both agree with the oracle on the candidates."""
    seat, shortest = hand.turn, hand.deal.rules["min_triple_run"]
    last = hand.phase.to_beat and shape_of(hand.phase.to_beat)
    plays = [action for action in legal_actions(hand, seat) if isinstance(action, Play)]
    listed = {(oracle.spelled(play.cards), shape_of(decide(hand, play)[0])) for play in plays}
    assert len(listed) == len(plays)
    for ranks in candidates:
        shapes = [(kind, len(ranks), top) for kind, top in oracle.read(ranks, shortest).items()]
        expected = {shape[0]: shape for shape in shapes if not last or oracle.beats(shape, last)}
        assert {shape for cards, shape in listed if cards == ranks} == set(expected.values())
        cards = cards_for(ranks, hand.phase.hands[seat])
        unnamed = expected.get("triple_run") or next(iter(expected.values()), None)
        for kind, shape in [(None, unnamed), *((kind, expected.get(kind)) for kind in KINDS)]:
            played = accepted(hand, Play(seat, cards, kind))
            assert (played and shape_of(played)) == shape
    return listed


def shape_of(played):
    return played.kind, len(played.cards), played.rank


def cards_for(ranks, held):
    left, cards = list(held), []
    for rank in ranks:
        cards.append(next(card for card in left if oracle.spelled([card]) == rank))
        left.remove(cards[-1])
    return tuple(cards)


@st.composite
def close_cards(draw):
    """A few neighbouring ranks and any jokers, which is where readings are hardest."""
    start = draw(st.integers(0, 12))
    ranks = [RANKS[(start + step) % 13] * draw(st.integers(0, 4)) for step in range(4)]
    jokers = "l" * draw(st.integers(0, 2)) + "b" * draw(st.integers(0, 2))
    return tuple(CARD_OF[rank] for rank in "".join(ranks)[:8] + jokers or "3")


@settings(QUICK, max_examples=300)
@given(close_cards(), st.sampled_from([2, 3]), randoms)
def test_bendi_agrees_with_the_oracle_on_all_of_a_small_hand(cards, shortest, rng):
    hand = begin(random_deal("bendi", 0, min_triple_run=shortest))
    hand = act(hand, Bid(hand.turn, 3))
    hands = at_seat((cards,) * 4, hand.turn, (*cards, "S9"))
    hand = replace(hand, phase=replace(hand.phase, hands=hands))
    leads = [play for play in legal_actions(hand, hand.turn) if len(play.cards) <= len(cards)]
    leading = replace(hand, phase=replace(hand.phase, hands=(cards,) * 4))
    candidates = list(oracle.selections(oracle.spelled(cards)))
    for position in (leading, act(hand, rng.choice(leads))):
        assert {ranks for ranks, _ in check_plays(position, candidates)} <= set(candidates)


@settings(QUICK, max_examples=40)
@given(deals("bendi"), randoms)
def test_bendi_agrees_with_the_oracle_on_parts_of_whole_hands(deal, rng):
    for hand, _, _ in steps(deal, rng):
        if hand.phase.name == "playing" and hand.turn is not None:
            check_plays(hand, likely_plays(hand.phase.hands[hand.turn], rng))


def likely_plays(held, rng):
    """Random cards are seldom a play, so these are stretches of ranks with some jokers."""
    ranks = oracle.spelled(held)
    jokers = [card for card in held if card in JOKERS]
    for width, _ in product((2, 3, 8), range(2)):
        start = rng.randrange(len(oracle.RUN))
        stretch = sorted(set(oracle.RUN[start : start + rng.randint(1, 6)]))
        naturals = "".join(rank * min(width, ranks.count(rank)) for rank in stretch)
        if play := naturals + oracle.spelled(rng.sample(jokers, rng.randint(0, len(jokers)))):
            yield play
