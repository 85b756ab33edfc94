"""A report as the fields of a form, and back. Empty fields are left for the rules to ask for."""

import re
from collections.abc import Mapping

from domain.errors import Malformed
from domain.events import Facts
from domain.notation import excerpt
from domain.reports import Report, Walkout
from domain.seats import SEATS
from web.inputs import plain
from web.results.slips import Asked

PASSED_OUT = "-"

Fields = Mapping[str, str]


def whole_number(fields: Fields, fact: str) -> int | None:
    typed = plain(fields.get(fact, ""))
    if typed and not re.fullmatch("-?[0-9]{1,6}", typed):
        raise Malformed("fact_not_a_number", fact=fact, text=excerpt(typed))
    return int(typed) if typed else None


def facts_in(fields: Fields, asked: Asked) -> Facts:
    answers = {
        one.name: fields.get(one.name) or None if one.words else whole_number(fields, one.name)
        for one in asked.questions
    }
    return {name: answer for name, answer in answers.items() if answer is not None}


def report_in(fields: Fields, asked: Asked) -> Report:
    """What a form hides once "passed out" is chosen is not read."""
    when = {seat: fields.get(f"escape{seat}") for seat in SEATS}
    escapes = tuple(Walkout(seat, when[seat] == "bidding") for seat in SEATS if when[seat])
    if fields.get("soloist") == PASSED_OUT:
        return Report(escapes=escapes, passed_out=True)
    soloist, bid = whole_number(fields, "soloist"), whole_number(fields, "bid")
    return Report(soloist, bid, facts_in(fields, asked), escapes)


def fields_of(report: Report) -> dict[str, str]:
    given = {"soloist": PASSED_OUT if report.passed_out else report.soloist, "bid": report.bid}
    fields = {
        name: str(value) for name, value in (given | report.facts).items() if value is not None
    }
    return fields | {
        f"escape{e.seat}": "bidding" if e.in_bidding else "play" for e in report.escapes
    }
