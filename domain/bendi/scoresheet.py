"""What people report of a Bendi hand played with real cards."""

from msgspec import convert

from domain.bendi.rules import BIDS, TOP_BID, BendiRules
from domain.bendi.scoring import escape_at, settle
from domain.events import HouseRules
from domain.reports import Question, Scoresheet


def scoresheet(house_rules: HouseRules) -> Scoresheet:
    rules = convert(house_rules, BendiRules)
    return Scoresheet(
        bids=BIDS,
        questions=(Question("went_out", "seat"),),
        passed_out=None,  # The first speaker must bid.
        settle=lambda landlord, bid, facts: settle(rules, landlord, bid, int(facts["went_out"])),
        escape=lambda seat, auction: escape_at(rules, auction.bid if auction else TOP_BID, seat),
    )
