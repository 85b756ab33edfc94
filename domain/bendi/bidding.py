"""Bendi's bidding: the first speaker must bid, and two jokers must bid 3."""

from collections.abc import Container, Sequence
from typing import ClassVar

from msgspec import Struct, convert

from domain.actions import Action, Bid, Pass
from domain.auction import Auction
from domain.bendi.ranks import arrange
from domain.bendi.rules import BIDS, TOP_BID, BendiRules
from domain.bendi.scoring import escape_at
from domain.bendi.shedding import Playing
from domain.bendi.table import BendiTable
from domain.cards import JOKERS, Cards
from domain.errors import Refused
from domain.events import BiddingEnded, BidMade, Dealt, Escaped, Event, Passed
from domain.game import Phase, unexpected
from domain.seats import NEXT, at_seat


class Bidding(Struct, frozen=True):
    name: ClassVar[str] = "bidding"
    rules: BendiRules
    hands: tuple[Cards, ...]
    kitty: Cards
    turn: int
    auction: Auction

    def least_bid(self) -> int:
        """What the seat in turn must bid at least; 0 if it may pass."""
        if sum(map(self.hands[self.turn].count, JOKERS)) >= 2:
            return TOP_BID
        return 0 if self.auction.calls else BIDS[0]

    def decide(self, action: Action) -> tuple[Event, ...]:
        call: BidMade | Passed
        if type(action) is Bid:
            higher = BIDS[self.auction.bid :]
            if action.amount not in higher:
                raise Refused("bid_not_allowed", allowed=", ".join(map(str, higher)))
            call, amount = BidMade(action.seat, action.amount), action.amount
        elif type(action) is Pass:
            call, amount = Passed(action.seat), 0
        else:
            raise Refused("wrong_phase", phase=self.name)
        if amount < (least := self.least_bid()):
            raise Refused("must_bid", least=least)
        return self.auction.hear(call, TOP_BID)

    def evolve(self, event: Event) -> Phase:
        if type(event) is Passed or type(event) is BidMade:
            auction = self.auction.after(event)
            return Bidding(self.rules, self.hands, self.kitty, NEXT[event.seat], auction)
        if isinstance(event, BiddingEnded):
            landlord = event.soloist
            hands = at_seat(self.hands, landlord, self.hands[landlord] + self.kitty)
            return Playing(self.rules, self.auction, hands, landlord)
        raise unexpected(event, self)

    def legal(self) -> Sequence[Action]:
        least = self.least_bid()
        bids = [Bid(self.turn, bid) for bid in BIDS[self.auction.bid :] if bid >= least]
        return bids if least else [Pass(self.turn), *bids]

    def escape(self, seat: int) -> Escaped:
        return escape_at(self.rules, TOP_BID, seat)

    def arrange(self, cards: Cards) -> Cards:
        return arrange(cards)

    def shows_kitty_to(self, seats: Container[int]) -> bool:
        return False

    def table_for(self, seats: Container[int]) -> BendiTable:
        return BendiTable()


def start(deal: Dealt) -> Phase:
    return Bidding(convert(deal.rules, BendiRules), deal.hands, deal.kitty, deal.first, Auction())
