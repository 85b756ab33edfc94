"""The Anshan bot's card play. Hands are arranged best first, so a suit's lowest card is last."""

from collections.abc import Sequence

from domain.anshan.order import ORDERS, POINTS, TRUMPS, points_in
from domain.anshan.table import AnshanTable
from domain.bots.anshan_memory import played_cards, shown_voids
from domain.cards import Card, Cards


def choose_card(hand: Cards, seat: int, declarer: int, table: AnshanTable) -> Card:
    player = _Player(hand, seat, declarer, table)
    if table.trick:
        return player.follow()
    return player.lead_as_declarer() if seat == declarer else player.lead_as_defender()


class _Player:
    def __init__(self, hand: Cards, seat: int, declarer: int, table: AnshanTable) -> None:
        self.hand, self.seat, self.declarer, self.table = hand, seat, declarer, table
        self.order = order = ORDERS[table.trump]
        self.trumps = [card for card in hand if order.suit_of[card] == TRUMPS]
        self.plain = hand[len(self.trumps) :]
        self.seen = played_cards(table).union(hand, table.buried or ())
        self.voids = shown_voids(table)

    def lead_as_declarer(self) -> Card:
        trumps, out = self.trumps, len(self._unseen(TRUMPS))
        # Losers go first, while the defenders must follow suit and cannot throw points on them.
        if losers := [card for card in self.plain if not self._is_master(card)]:
            return self._cheapest(losers)
        if out and len(trumps) > 1:
            can_spare_best = out <= 3 or len(trumps) >= 0.8 * out or self._is_master(trumps[1])
            if can_spare_best and self._is_master(trumps[0]):
                return trumps[0]
            if len(trumps) > max(out / 2, 2):
                return trumps[1]
        return self.plain[0] if self.plain else (trumps[1:] or trumps)[0]

    def lead_as_defender(self) -> Card:
        if not self.plain:
            return self._cheapest(self.trumps[1:] or self.trumps)
        suit_of = self.order.suit_of
        # A suit that the declarer lacks costs them a trump, and so perhaps the last trick.
        forcing = [card for card in self.plain if (self.declarer, suit_of[card]) in self.voids]
        if forcing and (self.declarer, TRUMPS) in self.voids:
            return self._richest(forcing)
        return self._cheapest(forcing or self.plain)

    def follow(self) -> Card:
        order, trick = self.order, self.table.trick
        playable = order.playable(self.hand, trick)
        # The best trump is kept for the last trick, which decides the hand.
        spare = [card for card in playable if card not in self.trumps[:1]] or playable
        best = order.winner(trick)
        winning = (self.seat - len(trick) + best) % 4
        if self.declarer not in (self.seat, winning) and self._holds(trick[best]):
            return self._richest(spare)
        winners = [card for card in spare if order.winner((*trick, card)) == len(trick)]
        if sure := [card for card in winners if self._holds(card)]:
            return min(sure, key=lambda card: order.strength[card] - POINTS[card])
        ruffing = winners and order.suit_of[winners[0]] != order.suit_of[trick[0]]
        if winners and (points_in(trick) or (ruffing and self.seat == self.declarer)):
            return self._cheapest(winners)
        return self._cheapest(spare)

    def _holds(self, card: Card) -> bool:
        """Whether the card, winning now, is likely to stand against the opponents still to play."""
        later = [(self.seat + step) % 4 for step in range(1, 4 - len(self.table.trick))]
        if self.seat != self.declarer:
            later = [seat for seat in later if seat == self.declarer]
        led, suit = self.order.suit_of[self.table.trick[0]], self.order.suit_of[card]
        for seat in later:
            # The declarer buried to make voids, so is not trusted to follow a plain suit.
            follows = (seat, led) not in self.voids and (led == TRUMPS or seat != self.declarer)
            if not follows and (seat, TRUMPS) not in self.voids:
                if suit != TRUMPS or not self._is_master(card):
                    return False
            elif suit == led and (seat, led) not in self.voids and not self._is_master(card):
                return False
        return True

    def _unseen(self, suit: str) -> frozenset[Card]:
        return self.order.cards_of[suit] - self.seen

    def _is_master(self, card: Card) -> bool:
        strength = self.order.strength
        unseen = self._unseen(self.order.suit_of[card])
        return max(map(strength.__getitem__, unseen), default=0) <= strength[card]

    def _cheapest(self, cards: Sequence[Card]) -> Card:
        return min(cards, key=lambda card: self.order.strength[card] + POINTS[card])

    def _richest(self, cards: Sequence[Card]) -> Card:
        return min(cards, key=lambda card: self.order.strength[card] - 3 * POINTS[card])
