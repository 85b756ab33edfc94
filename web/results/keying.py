"""A slip as the desk types it: a line a board, and nothing that a number pad lacks.

A word is its number in the legend. A `-` before the soloist's seat says that the hand was passed
out and dealt again; alone, that it was passed out. A `*` marks an escape during the bidding.
"""

import re

from msgspec import Struct

from domain.errors import Malformed
from domain.events import Settled
from domain.notation import excerpt
from domain.reporting import score_report
from domain.reports import Report, Walkout
from tournaments.state import Tournament
from web.inputs import plain
from web.results.forms import PASSED_OUT, Fields, facts_in, fields_of, whole_number
from web.results.slips import Asked, Slip

_ESCAPE = re.compile(r"([0-9])(\*?)")


class Line(Struct):
    """`settled` is the score of the last of its `reports`."""

    board: int
    cells: dict[str, str]
    reports: list[Report] = []
    settled: Settled | None = None
    problem: Malformed | None = None

    @property
    def is_blank(self) -> bool:
        return not any(self.cells.values())


def columns_of(asked: Asked) -> list[str]:
    return ["soloist", "bid", *(question.name for question in asked.questions), "escapes"]


def waiting_cells(slip: Slip) -> Fields:
    """An entry that nobody has confirmed, as if the desk had typed it."""
    if slip.waiting is None:
        return {}
    report = slip.waiting.report
    cells = fields_of(report)
    for question in slip.asked.questions:
        if cells.get(question.name) in question.words:
            cells[question.name] = str(question.words.index(cells[question.name]) + 1)
    cells["escapes"] = " ".join(f"{one.seat}{'*' * one.in_bidding}" for one in report.escapes)
    return {f"{slip.board}-{name}": text for name, text in cells.items()}


def read_lines(t: Tournament, slip: Slip, typed: Fields) -> list[Line]:
    """One for each board that is still to enter. Each is read alone, so every fault shows."""
    boards = range(slip.board, slip.boards + 1) if slip.board else ()
    lines = [
        Line(board, {n: plain(typed.get(f"{board}-{n}", "")) for n in columns_of(slip.asked)})
        for board in boards
    ]
    last = max((line.board for line in lines if not line.is_blank), default=0)
    for line in (line for line in lines if line.board <= last):
        try:
            if line.is_blank:
                raise Malformed("slip_has_a_gap", fact="soloist")
            scored = [score_report(t.plan.game, t.plan.rules, r) for r in _reports(line, slip)]
            if scored[-1][1].redeal and not slip.duplicate and line.board < last:
                raise Malformed("redeal_missing", fact="soloist")
            line.reports, line.settled = [report for report, _ in scored], scored[-1][1]
        except Malformed as problem:
            line.problem = problem
    return lines


def _reports(line: Line, slip: Slip) -> list[Report]:
    cells, escapes = dict(line.cells), _escapes(line.cells["escapes"])
    passed_out = cells["soloist"].startswith(PASSED_OUT)
    cells["soloist"] = cells["soloist"].removeprefix(PASSED_OUT)
    for question in slip.asked.questions:
        if question.words and cells[question.name]:
            numbered = {str(n): word for n, word in enumerate(question.words, 1)}
            if (text := cells[question.name]) not in numbered:
                told = {"text": excerpt(text), "allowed": ", ".join(numbered)}
                raise Malformed("fact_not_allowed", fact=question.name, **told)
            cells[question.name] = numbered[text]
    soloist, bid = whole_number(cells, "soloist"), whole_number(cells, "bid")
    facts = facts_in(cells, slip.asked)
    if passed_out and soloist is not None and not slip.duplicate:
        return [Report(passed_out=True), Report(soloist, bid, facts, escapes)]
    return [Report(soloist, bid, facts, escapes, passed_out)]


def _escapes(typed: str) -> tuple[Walkout, ...]:
    if _ESCAPE.sub("", typed).strip(" ,.、"):
        raise Malformed("escapes_unreadable", fact="escapes", text=excerpt(typed))
    return tuple(Walkout(int(seat), bool(star)) for seat, star in _ESCAPE.findall(typed))
