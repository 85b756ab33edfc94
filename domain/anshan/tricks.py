"""The play of Anshan's twelve tricks."""

from collections.abc import Container, Sequence
from typing import ClassVar

from domain.actions import Action, Play
from domain.anshan.contract import UnderContract
from domain.anshan.events import CardPlayed
from domain.anshan.order import ORDERS, TRUMPS, points_in
from domain.anshan.scoring import LastTrick, points_to_set, settle
from domain.anshan.table import AnshanTable, Trick
from domain.cards import DECK, Card, Cards, taken_from, without
from domain.errors import Refused
from domain.events import Event, Settled
from domain.game import Phase, unexpected
from domain.seats import NEXT, SEATS

# Built once, since they are frozen and every hand needs dozens.
_PLAYS = [{card: Play(seat, (card,)) for card in DECK} for seat in SEATS]
_PLAYED = [{card: (CardPlayed(seat, card),) for card in DECK} for seat in SEATS]


class Playing(UnderContract, frozen=True):
    name: ClassVar[str] = "playing"
    trick: Cards = ()
    tricks: tuple[Trick, ...] = ()

    @property
    def defender_points(self) -> int:
        declarer = self.auction.bidder
        return sum([trick.points for trick in self.tricks if trick.winner != declarer])

    def decide(self, action: Action) -> tuple[Event, ...]:
        if type(action) is not Play:
            raise Refused("wrong_phase", phase=self.name)
        seat, cards, trick = action.seat, action.cards, self.trick
        hand = self.hands[seat]
        if len(cards) != 1 or cards[0] not in hand:
            without(hand, cards)
            raise Refused("wrong_card_count", needed=1, given=len(cards))
        card, order = cards[0], ORDERS[self.contract.trump]
        if trick:
            follows = card in order.followers[trick[0]]
            if not follows and card not in order.playable(hand, trick):
                raise Refused("must_follow_suit", suit=order.suit_of[trick[0]])
        if len(trick) < 3:
            return _PLAYED[seat][card]
        trick += cards
        best = order.winner(trick)
        winner, points = (NEXT[seat] + best) % 4, points_in(trick)
        played = CardPlayed(seat, card, winner, points)
        if len(hand) > 1:
            return (played,)
        return played, self._settle(winner, trick[best], points)

    def evolve(self, event: Event) -> Phase:
        if type(event) is not CardPlayed:
            raise unexpected(event, self)
        seat, played = event.seat, (event.card,)
        hands = taken_from(self.hands, seat, played)
        trick = self.trick + played
        if event.winner is None:
            return Playing(self.contract, hands, NEXT[seat], trick, self.tricks)
        won = Trick(NEXT[seat], trick, event.winner, event.points)
        return Playing(self.contract, hands, event.winner, (), (*self.tricks, won))

    def legal(self) -> Sequence[Action]:
        plays, order = _PLAYS[self.turn], ORDERS[self.contract.trump]
        return [plays[card] for card in order.playable(self.hands[self.turn], self.trick)]

    def table_for(self, seats: Container[int]) -> AnshanTable:
        return AnshanTable(
            trump=self.contract.trump,
            buried=self.contract.buried_for(seats),
            leader=(self.turn - len(self.trick)) % 4,
            trick=self.trick,
            tricks=self.tricks,
            defender_points=self.defender_points,
            set_at=points_to_set(self.auction.bid),
        )

    def _settle(self, last_winner: int, last_card: Card, last_points: int) -> Settled:
        declarer, points = self.auction.bidder, self.defender_points
        last_trick: LastTrick = "declarer"
        if last_winner != declarer:
            last_trick = "trump" if self.order.suit_of[last_card] == TRUMPS else "plain"
            points += last_points
        buried = points_in(self.contract.buried)
        return settle(self.contract.rules, declarer, self.auction.bid, points, buried, last_trick)
