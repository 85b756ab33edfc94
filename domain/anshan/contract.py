"""What the declarer has settled on so far, and what every phase after the bidding shares."""

from collections.abc import Container

from msgspec import Struct

from domain.anshan.order import ORDERS, Order
from domain.anshan.rules import KITTY_HIDDEN_FROM, AnshanRules
from domain.anshan.scoring import escape_after_bidding
from domain.auction import Auction
from domain.cards import Cards
from domain.events import Escaped


class Contract(Struct, frozen=True):
    rules: AnshanRules
    auction: Auction
    buried: Cards = ()
    trump: str | None = None

    def buried_for(self, seats: Container[int]) -> Cards | None:
        if self.buried and self.auction.bidder in seats:
            return ORDERS[self.trump].arrange(self.buried)
        return None


class UnderContract(Struct, frozen=True, gc=False):
    contract: Contract
    hands: tuple[Cards, ...]
    turn: int

    @property
    def auction(self) -> Auction:
        return self.contract.auction

    @property
    def order(self) -> Order:
        return ORDERS[self.contract.trump]

    def escape(self, seat: int) -> Escaped:
        return escape_after_bidding(self.contract.rules, self.auction, seat)

    def arrange(self, cards: Cards) -> Cards:
        return self.order.arrange(cards)

    def shows_kitty_to(self, seats: Container[int]) -> bool:
        return self.auction.bid < KITTY_HIDDEN_FROM or self.auction.bidder in seats
