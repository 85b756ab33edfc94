"""Anshan's bidding: each seat speaks once."""

from collections.abc import Container, Sequence
from typing import ClassVar

from msgspec import Struct, convert

from domain.actions import Action, Bid, Pass
from domain.anshan.contract import Contract
from domain.anshan.kitty import Burying
from domain.anshan.order import ORDERS
from domain.anshan.rules import LADDERS, AnshanRules
from domain.anshan.scoring import PASSED_OUT, escape_in_bidding
from domain.anshan.table import AnshanTable
from domain.auction import Auction
from domain.cards import Cards
from domain.errors import Refused
from domain.events import BiddingEnded, BidMade, Dealt, Escaped, Event, Passed
from domain.game import Phase, unexpected
from domain.seats import NEXT, at_seat


class Bidding(Struct, frozen=True):
    name: ClassVar[str] = "bidding"
    rules: AnshanRules
    hands: tuple[Cards, ...]
    kitty: Cards
    turn: int
    auction: Auction

    def allowed_bids(self) -> list[int]:
        ladder, auction = LADDERS[self.rules.ladder], self.auction
        lowest = auction.bid + 1 if auction.bid else ladder.lowest_opening[len(auction.calls)]
        return [bid for bid in ladder.bids if bid >= lowest]

    def decide(self, action: Action) -> tuple[Event, ...]:
        top_bid = LADDERS[self.rules.ladder].bids[-1]
        if type(action) is Bid:
            allowed = self.allowed_bids()
            if action.amount not in allowed:
                raise Refused("bid_not_allowed", allowed=", ".join(map(str, allowed)))
            return self.auction.hear(BidMade(action.seat, action.amount), top_bid)
        if type(action) is Pass:
            if len(self.auction.calls) == 3 and not self.auction.bid:
                return Passed(action.seat), PASSED_OUT
            return self.auction.hear(Passed(action.seat), top_bid)
        raise Refused("wrong_phase", phase=self.name)

    def evolve(self, event: Event) -> Phase:
        if type(event) is Passed or type(event) is BidMade:
            auction = self.auction.after(event)
            return Bidding(self.rules, self.hands, self.kitty, NEXT[event.seat], auction)
        if isinstance(event, BiddingEnded):
            declarer = event.soloist
            hands = at_seat(self.hands, declarer, self.hands[declarer] + self.kitty)
            return Burying(Contract(self.rules, self.auction), hands, declarer)
        raise unexpected(event, self)

    def legal(self) -> Sequence[Action]:
        return [Pass(self.turn), *(Bid(self.turn, bid) for bid in self.allowed_bids())]

    def escape(self, seat: int) -> Escaped:
        return escape_in_bidding(seat)

    def arrange(self, cards: Cards) -> Cards:
        return ORDERS[None].arrange(cards)

    def shows_kitty_to(self, seats: Container[int]) -> bool:
        return False

    def table_for(self, seats: Container[int]) -> AnshanTable:
        return AnshanTable()


def start(deal: Dealt) -> Phase:
    return Bidding(convert(deal.rules, AnshanRules), deal.hands, deal.kitty, deal.first, Auction())
