"""The Anshan bot: what it bids, buries and names as trumps."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import cast

from domain.actions import Action, Bury, NameTrump, Play
from domain.anshan.order import ORDERS, POINTS, TRUMPS
from domain.anshan.rules import KITTY_SIZE, LADDERS
from domain.anshan.table import AnshanTable
from domain.bots.anshan_tricks import choose_card
from domain.bots.bidding import bid_up_to
from domain.cards import BIG_JOKER, DECK, LITTLE_JOKER, SUITS, Card, Cards
from domain.view import View

# The strength that each rung of a ladder takes, found by letting the bots play each other.
_STRENGTH_NEEDED = {"50-70": (62, 78, 88, 96, 102), "60-80": (66, 86, 98, 108, 116)}


def _weight(card: Card, trump: str) -> int:
    if ORDERS[trump].suit_of[card] != TRUMPS:
        return 3 if card[1] == "A" else 0
    top_cards = {BIG_JOKER: 24, LITTLE_JOKER: 20, f"{trump}2": 17, f"{trump}A": 12}
    return top_cards.get(card, 15 if card[1] == "2" else 10)


_WEIGHTS = {trump: {card: _weight(card, trump) for card in DECK} for trump in SUITS}


def choose(view: View, seat: int, hand: Cards, legal: Sequence[Action]) -> Action:
    if view.phase == "playing":
        if len(legal) == 1:
            return legal[0]
        table = cast(AnshanTable, view.table)
        return Play(seat, (choose_card(hand, seat, cast(int, view.soloist), table),))
    trump = max(SUITS, key=lambda suit: strength(hand, suit))
    if view.phase == "naming_trump":
        return NameTrump(seat, trump)
    if view.phase == "burying":
        return Bury(seat, _burial(hand, trump))
    ladder = str(view.rules["ladder"])
    rungs = bisect_right(_STRENGTH_NEEDED[ladder], strength(hand, trump))
    return bid_up_to(LADDERS[ladder].bids[rungs - 1] if rungs else 0, legal)


def strength(hand: Cards, trump: str) -> int:
    return sum(map(_WEIGHTS[trump].__getitem__, hand))


def _burial(hand: Cards, trump: str) -> Cards:
    """Keeps trumps and sure winners. The shortest suits go first, which leaves voids."""
    order = ORDERS[trump]
    losers = []
    for suit in SUITS:
        held = [card for card in hand if order.suit_of[card] == suit]
        winners = sum(card[1] == top for card, top in zip(held, "AKQJ", strict=False))
        losers.append(held[winners:])
    losers.sort(key=lambda cards: len(cards) - sum(POINTS[card] for card in cards) / 20)
    first = [card for cards in losers for card in sorted(cards, key=POINTS.__getitem__)[::-1]]
    rest = sorted((card for card in hand if card not in first), key=order.strength.__getitem__)
    buried = (first + rest)[:KITTY_SIZE]
    return tuple(card for card in hand if card in buried)
