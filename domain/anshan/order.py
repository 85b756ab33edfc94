"""Which suit each card follows, which card wins a trick, and what cards are worth."""

from msgspec import Struct

from domain.cards import BIG_JOKER, DECK, JOKERS, LITTLE_JOKER, RANKS, SUITS, Card, Cards

TRUMPS = "trumps"
POINTS = {card: {"5": 5, "T": 10, "K": 10}.get(card[1], 0) for card in DECK}

_LOWEST_TRUMP = 100


class Order(Struct, frozen=True):
    """The order of the cards under one trump suit."""

    suit_of: dict[Card, str]
    cards_of: dict[str, frozenset[Card]]
    strength: dict[Card, int]  # Within a suit, and any trump above any plain card.
    place_in_hand: dict[Card, int]

    def playable(self, hand: Cards, trick: Cards) -> Cards:
        if not trick:
            return hand
        led = self.cards_of[self.suit_of[trick[0]]]
        return hand if led.isdisjoint(hand) else tuple([card for card in hand if card in led])

    def winner(self, trick: Cards) -> int:
        """The index of the winning card. Of two equal 2s the first played wins."""
        suit_of, strength = self.suit_of, self.strength
        led, best = suit_of[trick[0]], 0
        for index in range(1, len(trick)):
            card = trick[index]
            if strength[card] > strength[trick[best]] and suit_of[card] in (led, TRUMPS):
                best = index
        return best

    def arrange(self, cards: Cards) -> Cards:
        return tuple(sorted(cards, key=self.place_in_hand.__getitem__))


def points_in(cards: Cards) -> int:
    return sum(map(POINTS.__getitem__, cards))


def _strength(card: Card, trump: str | None) -> int:
    side_two = _LOWEST_TRUMP + RANKS.index("2")
    if card in JOKERS:
        return side_two + {LITTLE_JOKER: 2, BIG_JOKER: 3}[card]
    suit, rank = card[0], card[1]
    if rank == "2":
        return side_two + (suit == trump)
    return RANKS.index(rank) + (_LOWEST_TRUMP if suit == trump else 0)


def _order(trump: str | None) -> Order:
    strength = {card: _strength(card, trump) for card in DECK}
    suit_of = {card: TRUMPS if strength[card] >= _LOWEST_TRUMP else card[0] for card in DECK}
    suits = (TRUMPS, *SUITS)
    held = sorted(DECK, key=lambda card: (suits.index(suit_of[card]), -strength[card]))
    return Order(
        suit_of=suit_of,
        cards_of={suit: frozenset(c for c in DECK if suit_of[c] == suit) for suit in suits},
        strength=strength,
        place_in_hand={card: place for place, card in enumerate(held)},
    )


# Under None, before trumps are named, only the jokers and the 2s are trumps.
ORDERS = {trump: _order(trump) for trump in (*SUITS, None)}
