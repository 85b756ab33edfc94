"""Bendi's ranks, and tallies: cards counted by rank, since suits do not matter."""

from collections.abc import Iterable

from domain.cards import BIG_JOKER, DECK, JOKERS, LITTLE_JOKER, RANKS, Card, Cards

ACE, TWO, LITTLE, BIG = 11, 12, 13, 14
NATURAL_RANKS = range(LITTLE)
RANK_OF = {card: RANKS.index(card[1]) for card in DECK if card not in JOKERS} | {
    LITTLE_JOKER: LITTLE,
    BIG_JOKER: BIG,
}
RUN_ORDER = (ACE, TWO, *range(TWO))

# One hexadecimal digit a rank, so that tallies add as numbers and are cheap cache keys.
Tally = int
ONE_OF = tuple(1 << 4 * rank for rank in range(BIG + 1))

_TALLY_OF = {card: ONE_OF[rank] for card, rank in RANK_OF.items()}
_DIGIT_OF = {card: 15 * one for card, one in _TALLY_OF.items()}
_COUNT_OF_DIGIT = bytes.maketrans(b"0123456789abcdef", bytes(range(16)))
_PLACE_IN_HAND = {
    card: place for place, card in enumerate(sorted(DECK, key=lambda card: -RANK_OF[card]))
}


def tally(cards: Cards) -> Tally:
    return sum(map(_TALLY_OF.__getitem__, cards))


def counts_of(cards: Tally) -> list[int]:
    return list((b"%015x" % cards).translate(_COUNT_OF_DIGIT)[::-1])


def pick(hand: Cards, wanted: Tally) -> Cards:
    """Cards from the hand that make up the tally, arranged. The hand's order plays no part."""
    picked = []
    for card in arrange([card for card in hand if wanted & _DIGIT_OF[card]]):
        if wanted & _DIGIT_OF[card]:
            wanted -= _TALLY_OF[card]
            picked.append(card)
    return tuple(picked)


def arrange(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_PLACE_IN_HAND.__getitem__))
