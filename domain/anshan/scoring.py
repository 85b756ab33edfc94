"""Anshan's score table and escape fines."""

from typing import Literal

from domain.anshan.rules import LADDERS, AnshanRules
from domain.auction import Auction
from domain.events import NO_SCORES, Escaped, Facts, Settled, one_against_three

# Who won the last trick: the declarer, or a defender with a trump or with a plain card.
LastTrick = Literal["declarer", "trump", "plain"]

# What each defender scores, in base scores.
MULTIPLES = {
    "trump_dig_kang": 5,
    "plain_dig_kang": 4,
    "trump_dig": 3,
    "plain_dig": 2,
    "kang": 2,
    "set": 1,
    "shutout": -3,
    "made": -1,
}
PASSED_OUT = Settled("passed_out", NO_SCORES, redeal=True)

DEFENDER_FINE = 9
DECLARER_FINE = 18
_TOP_BASE_SCORE = 5


def points_to_set(bid: int) -> int:
    return 105 - bid


def settle(
    rules: AnshanRules,
    declarer: int,
    bid: int,
    trick_points: int,
    buried_points: int,
    last_trick: LastTrick,
) -> Settled:
    ladder = LADDERS[rules.ladder]
    dug = last_trick != "declarer"
    points = trick_points + (buried_points if dug and rules.kitty_points else 0)
    set_at, kang_at = points_to_set(bid), ladder.kang_at(bid)
    if dug:
        outcome = f"{last_trick}_dig_kang" if points >= kang_at else f"{last_trick}_dig"
    elif points >= kang_at:
        outcome = "kang"
    elif points >= set_at:
        outcome = "set"
    else:
        outcome = "made" if points else "shutout"
    facts: Facts = {
        "defender_points": points,
        "trick_points": trick_points,
        "buried_points": buried_points,
        "last_trick": last_trick,
        "set_at": set_at,
        "kang_at": kang_at,
    }
    base = ladder.base_score(bid)
    return one_against_three(outcome, declarer, bid, MULTIPLES[outcome], base, facts)


def escape_in_bidding(seat: int) -> Escaped:
    return Escaped(seat, DEFENDER_FINE, _TOP_BASE_SCORE)


def escape_after_bidding(rules: AnshanRules, auction: Auction, seat: int) -> Escaped:
    bid = auction.bid
    unit = bid if rules.escape_unit == "bid" else LADDERS[rules.ladder].base_score(bid)
    return Escaped(seat, DECLARER_FINE if seat == auction.bidder else DEFENDER_FINE, unit)
