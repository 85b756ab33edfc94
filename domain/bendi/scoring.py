"""Bendi's score and escape fine."""

from domain.bendi.rules import BendiRules
from domain.events import Escaped, Facts, Settled, one_against_three

FINE_IN_UNITS = 3


def unit_for(rules: BendiRules, bid: int) -> int:
    return min(bid * rules.stake, rules.cap // 3)


def settle(rules: BendiRules, landlord: int, bid: int, went_out: int) -> Settled:
    outcome, multiple = ("landlord_won", -1) if went_out == landlord else ("landlord_lost", 1)
    facts: Facts = {"went_out": went_out, "stake": rules.stake, "cap": rules.cap}
    return one_against_three(outcome, landlord, bid, multiple, unit_for(rules, bid), facts)


def escape_at(rules: BendiRules, bid: int, seat: int) -> Escaped:
    return Escaped(seat, FINE_IN_UNITS, unit_for(rules, bid), -rules.cap)
