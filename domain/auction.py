"""The course of the bidding. Which bids are allowed is each game's own business."""

from msgspec import Struct

from domain.events import BiddingEnded, BidMade, Event, Passed


class Call(Struct, frozen=True):
    seat: int
    amount: int | None  # None is a pass.


class Auction(Struct, frozen=True):
    calls: tuple[Call, ...] = ()
    bidder: int = -1
    bid: int = 0  # 0 until someone bids.

    def after(self, call: BidMade | Passed) -> Auction:
        if isinstance(call, BidMade):
            return Auction((*self.calls, Call(call.seat, call.amount)), call.seat, call.amount)
        return Auction((*self.calls, Call(call.seat, None)), self.bidder, self.bid)

    def hear(self, call: BidMade | Passed, top_bid: int) -> tuple[Event, ...]:
        """The call, then the end of the bidding if it leaves a soloist."""
        auction = self.after(call)
        if auction.bid == top_bid or (auction.bid and len(auction.calls) == 4):
            return call, BiddingEnded(auction.bidder, auction.bid)
        return (call,)
