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
    followers: dict[Card, frozenset[Card]]  # By the card led.
    strength: dict[Card, int]  # Within a suit, and any trump above any plain card.
    force_after: dict[Card, dict[Card, int]]  # By the card led: strength, or -1 for a discard.
    place_in_hand: dict[Card, int]

    def playable(self, hand: Cards, trick: Cards) -> Cards:
        if not trick:
            return hand
        led = self.followers[trick[0]]
        return hand if led.isdisjoint(hand) else tuple([card for card in hand if card in led])

    def winner(self, trick: Cards) -> int:
        """The index of the winning card. Of two equal 2s the first played wins."""
        force, best = self.force_after[trick[0]], trick[0]
        for card in trick:
            if force[card] > force[best]:
                best = card
        return trick.index(best)

    def arrange(self, cards: Cards) -> Cards:
        return tuple(sorted(cards, key=self.place_in_hand.__getitem__))


def points_in(cards: Cards) -> int:
    points = 0
    for card in cards:  # Quicker than `sum` for so few.
        points += POINTS[card]
    return points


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
    cards_of = {suit: frozenset(c for c in DECK if suit_of[c] == suit) for suit in suits}
    force = {
        led: {card: strength[card] if suit_of[card] in (led, TRUMPS) else -1 for card in DECK}
        for led in suits
    }
    return Order(
        suit_of=suit_of,
        cards_of=cards_of,
        followers={card: cards_of[suit_of[card]] for card in DECK},
        strength=strength,
        force_after={card: force[suit_of[card]] for card in DECK},
        place_in_hand={card: place for place, card in enumerate(held)},
    )


# Under None, before trumps are named, only the jokers and the 2s are trumps.
ORDERS = {trump: _order(trump) for trump in (*SUITS, None)}
