"""Random endings, and their values by brute force over the game's own rules."""

from random import Random

from domain.actions import Bid
from domain.anshan.tricks import Playing
from domain.hand import begin, legal_actions
from domain.seats import SEATS
from tests.rules.playing import act, bot, random_deal


def random_rules(rng):
    return {"ladder": rng.choice(["50-70", "60-80"]), "kitty_points": rng.random() < 0.5}


def ending(seed, cards_left):
    """Any bid, then a mix of sound and random play, so that all outcomes are within reach."""
    rng = Random(seed)
    hand = begin(random_deal("anshan", seed, **random_rules(rng)))
    hand = act(hand, rng.choice([a for a in legal_actions(hand, hand.turn) if type(a) is Bid]))
    care = [rng.choice([0, 0.9, 1]) for _ in SEATS]
    while type(hand.phase) is not Playing or sum(map(len, hand.phase.hands)) > cards_left:
        careful = rng.random() < care[hand.turn]
        hand = act(hand, bot(hand) if careful else rng.choice(legal_actions(hand, hand.turn)))
    return hand


def brute_force(hand, known=None):
    """Tries every legal card. Only positions that are the very same share an answer."""
    if settled := hand.settlement:
        return settled.scores[settled.soloist] + settled.fines[settled.soloist]
    known, now = {} if known is None else known, hand.phase
    key = (now.hands, now.turn, now.trick, now.defender_points)
    if key not in known:
        values = [brute_force(act(hand, card), known) for card in legal_actions(hand, now.turn)]
        known[key] = max(values) if now.turn == now.auction.bidder else min(values)
    return known[key]


def after_checks(count):
    """A stop check that does not depend on the machine's speed."""
    asked = iter(range(count))
    return lambda: next(asked, None) is None
