"""The rules as tables of numbers, and the memory that the search works in.

A card is its place in an arranged hand, so trumps come first and a suit's best card is its lowest
bit. A set of cards is a bit mask. Seats count from the declarer, who is seat 0.
"""

from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import Any

import numpy as np

from domain.anshan.order import ORDERS, POINTS, TRUMPS
from domain.cards import DECK, Card, Cards

Board = Any  # One record of `BOARD`.

# What each feature in `search._weigh` is worth to the declarer leading, following and void, then
# to a defender. Found by hill climbing on the size of the search; no exact answer depends on them.
_PROMISE = (
    (17, 3, 5, -8, 11, -14, 9, -17, -13, 8, -11, 6, -5, 14),
    (19, 11, 15, -12, 6, 1, -10, -20, -6, -21, -5, -7, 4, -4),
    (24, 14, 13, 14, 5, 6, 8, -22, 7, -3, -4, -13, 13, 1),
    (11, 5, 12, 1, -3, -1, -21, -22, -3, -10, 1, -13, -11, -11),
    (5, 20, 14, -15, 7, -2, 8, -2, 7, 6, -11, -13, 4, 7),
    (-3, 28, 28, -18, 4, 2, -2, -9, 19, 8, -12, 3, -16, -13),
)

_BY_CARD = (np.int64, len(DECK))
_MEMORY = 1 << 20
BOARD = np.dtype(
    [
        ("strength", *_BY_CARD),
        ("points", *_BY_CARD),
        ("suit", *_BY_CARD),  # The cards that follow the same suit.
        ("top", *_BY_CARD),  # Those of them that are at least as strong.
        ("beaten_by", *_BY_CARD),
        ("alike", *_BY_CARD),  # Those of the suit that differ from it in rank at most.
        ("sort", *_BY_CARD),  # Which of its suit's sets of alike cards it is in, from 0 to 3.
        ("weight", *_BY_CARD),  # A hand's weights add up to its count of each such set.
        ("trumps", np.int64),
        ("scoring", np.int64),
        ("worth", np.int64, np.shape(_PROMISE)),
        ("hands", np.int64, 4),
        ("exact_from", np.int64),  # With more cards in play, only the likeliest one is tried.
        ("nodes_left", np.int64),
        ("chosen", np.int64),  # The card that settled the last search.
        ("promise", np.int64, (len(DECK), len(DECK))),  # By cards in play, then by card.
        ("position", np.int64, (len(DECK), 6)),  # By cards in play.
        ("stored", np.int64),
        ("newest", np.int64, _MEMORY),
        ("memory", np.int64, (_MEMORY, 9)),
    ],
    align=True,
)


def new_board(trump: str) -> Board:
    board = np.zeros(1, BOARD)[0]  # The system supplies the memory only as it is used.
    for name, table in _tables(trump).items():
        board[name] = table
    board["worth"] = _PROMISE
    return board


def mask_of(cards: Cards, trump: str) -> int:
    place = ORDERS[trump].place_in_hand
    return sum([1 << place[card] for card in cards])


@cache
def _tables(trump: str) -> dict[str, int | list[int]]:
    order = ORDERS[trump]
    cards, suit_of, strength = order.arrange(DECK), order.suit_of, order.strength

    def related(holds: Callable[[Card, Card], bool]) -> list[int]:
        return [mask_of(tuple(c for c in cards if holds(card, c)), trump) for card in cards]

    def traits(card: Card) -> tuple[str, int, bool]:
        equals = [c for c in order.cards_of[suit_of[card]] if strength[c] == strength[card]]
        return suit_of[card], POINTS[card], len(equals) > 1

    traits_of = {card: traits(card) for card in cards}
    sorts = sorted({trait[1:] for trait in traits_of.values()})
    weights, shift = {}, 0
    for trait, alike in groupby(sorted(traits_of.values())):
        weights[trait] = 1 << shift
        shift += len(list(alike)).bit_length()
    return {
        "strength": [strength[card] for card in cards],
        "points": [POINTS[card] for card in cards],
        "suit": related(lambda a, b: suit_of[a] == suit_of[b]),
        "top": related(lambda a, b: suit_of[a] == suit_of[b] and strength[b] >= strength[a]),
        "beaten_by": related(lambda a, b: order.winner((a, b)) == 1),
        "alike": related(lambda a, b: traits_of[a] == traits_of[b]),
        "sort": [sorts.index(traits_of[card][1:]) for card in cards],
        "weight": [weights[traits_of[card]] for card in cards],
        "trumps": mask_of(tuple(order.cards_of[TRUMPS]), trump),
        "scoring": mask_of(tuple(card for card in cards if POINTS[card]), trump),
    }
