"""Scoring a reported hand, and checking a record of its cards against the report."""

from typing import cast

from domain.auction import Auction
from domain.errors import Refused
from domain.events import HouseRules, Settled
from domain.games import GAMES
from domain.hand import with_fines
from domain.record import Record
from domain.reports import Report
from domain.verdict import judge


def score_report(game: str, rules: HouseRules, told: Report) -> tuple[Report, Settled]:
    """The report in its checked form and its settlement, or `Malformed`."""
    sheet = GAMES[game].scoresheet(rules)
    report, auction = sheet.checked(told), None
    if report.soloist is None or report.bid is None:
        settled = cast(Settled, sheet.passed_out)
    else:
        auction = Auction(bidder=report.soloist, bid=report.bid)
        settled = sheet.settle(report.soloist, report.bid, report.facts)
    escapes = (
        sheet.escape(one.seat, None if one.in_bidding else auction) for one in report.escapes
    )
    return report, with_fines(settled, tuple(escapes))


def check_record(record: Record, report: Report) -> None:
    """Refuses a record that is illegal, unfinished, or not of the hand that was reported."""
    verdict = judge(record)
    if verdict.refusal:
        raise verdict.refusal
    if verdict.hand.settlement is None:
        raise Refused("record_stops_early")
    played = GAMES[record.deal.game].scoresheet(record.deal.rules).report_of(verdict.events)
    entered = _by_name(report)
    for fact, value in _by_name(played).items():
        if value != entered.get(fact):
            raise Refused("record_differs", fact=fact, played=value, entered=entered.get(fact, "–"))


def _by_name(report: Report) -> dict[str, str]:
    escapes = " ".join(f"{one.seat}{'*' * one.in_bidding}" for one in report.escapes) or None
    named = {"soloist": report.soloist, "bid": report.bid, **report.facts, "escapes": escapes}
    return {name: "–" if value is None else str(value) for name, value in named.items()}
