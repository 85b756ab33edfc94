"""Cards, spelled as suit then rank (`SA`, `HT`), with the jokers `LJ` and `BJ`."""

from collections.abc import Iterable

from domain.errors import Refused

Card = str
Cards = tuple[Card, ...]

SUITS = ("S", "H", "C", "D")
RANKS = tuple("3456789TJQKA2")
LITTLE_JOKER = "LJ"
BIG_JOKER = "BJ"
JOKERS = (LITTLE_JOKER, BIG_JOKER)
DECK: Cards = (*(suit + rank for suit in SUITS for rank in RANKS), *JOKERS)


def taken_from(hands: tuple[Cards, ...], seat: int, cards: Iterable[Card]) -> tuple[Cards, ...]:
    """The hands, with the seat's less one copy of each card. Refused if it lacks one."""
    changed, left = [*hands], [*hands[seat]]
    for card in cards:
        try:
            left.remove(card)
        except ValueError:
            raise Refused("card_not_held", card=card) from None
    changed[seat] = tuple(left)
    return tuple(changed)


def without(hand: Cards, cards: Iterable[Card]) -> Cards:
    return taken_from((hand,), 0, cards)[0]
