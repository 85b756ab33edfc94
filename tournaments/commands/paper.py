"""Entering the hands of a hall event, from a player's phone or at the desk.

`after` is how many hands the table had when the sender looked, so no hand is ever entered twice.
"""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from domain.errors import Malformed, Refused
from domain.events import Event, Placing
from domain.fair_deal import seed_for
from domain.ids import derived_id
from domain.reporting import score_report
from domain.reports import Report
from domain.text import clean_text
from tournaments.commands.base import Command, live_round
from tournaments.commands.play import finished_boards, opened_by_result
from tournaments.disputes import LONGEST_REMARK
from tournaments.docket import Remark
from tournaments.evolve import after, evolve
from tournaments.paper import (
    Claim,
    Dissent,
    HandClaimed,
    HandEntered,
    TablesStopped,
)
from tournaments.state import Round, Table, Tournament

MOST_CHANGES = 10  # To one waiting entry.
MOST_HANDS = 200  # At one table in one round, counting those passed out.

Count = Annotated[int, Meta(ge=0)]
Reports = Annotated[tuple[Report, ...], Meta(max_length=MOST_HANDS)]


def checked_report(t: Tournament, report: Report) -> Report:
    return score_report(t.plan.game, t.plan.rules, report)[0]


def may_confirm(claim: Claim, player: str) -> bool:
    """Only the other side, who lose what the author wins."""
    soloist = claim.report.soloist
    opposed = soloist is None or claim.players[soloist] in (claim.author, player)
    return opposed and player != claim.author and player in claim.players


def desk_may_add(live: Round, table: Table) -> bool:
    """Even after it said that the table had stopped, unless the next board's results are out."""
    return not live.closed and live.boards_open <= table.boards_done < live.terms.hands


class ClaimHand(Command, frozen=True):
    """If the other side has just entered the same facts, this confirms them."""

    round: int
    table: int
    player: str
    after: Count
    report: Report

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        live, table = _hall_table(t, self.round, self.table)
        if self.player not in table.seats:
            raise Refused("not_at_table")
        report, claim = checked_report(t, self.report), table.claim
        if not _new_of(table, self.after, [report]):
            return []
        if live.is_done(table) or len(table.results) >= MOST_HANDS:
            raise Refused("no_hand_left", table=table.number)
        if claim is None:
            return [HandClaimed(table.number, Claim(1, self.player, table.seats, report))]
        if claim.report == report:
            confirm = ConfirmHand(self.round, self.table, self.player, self.after, claim.number)
            return confirm.decide(t, now) if may_confirm(claim, self.player) else []
        if claim.author != self.player:
            raise Refused("entered_meanwhile")
        if claim.number > MOST_CHANGES:
            raise Refused("changed_too_often", most=MOST_CHANGES)
        return [HandClaimed(table.number, replace(claim, number=claim.number + 1, report=report))]


class ConfirmHand(Command, frozen=True):
    """`claim` is the number of the entry that the player saw."""

    round: int
    table: int
    player: str
    after: Count
    claim: int

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        table, claim = _waiting(t, self)
        if not may_confirm(claim, self.player):
            raise Refused("other_side_confirms")
        return _entering(t, table, claim.players, claim.report, now, claim.author, self.player)


class DisputeHand(Command, frozen=True):
    """The first version counts until a ruling, so that the table and the round can go on."""

    round: int
    table: int
    player: str
    after: Count
    claim: int
    report: Report
    text: str = ""

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        table, claim = _waiting(t, self)
        if self.player == claim.author:
            raise Refused("other_side_confirms")
        if (report := checked_report(t, self.report)) == claim.report:
            raise Refused("versions_agree")
        text = clean_text(self.text, "objection", LONGEST_REMARK, needed=False)
        dissent = Dissent(report, Remark(self.player, text, now))
        return _entering(t, table, claim.players, claim.report, now, claim.author, None, dissent)


class EnterSlip(Command, frozen=True):
    """A table's further hands, all or none. A signed slip overrides an entry that is waiting.

    A refusal that is about one report names its `line`, from 1.
    """

    round: int
    table: int
    director: str
    after: Count
    reports: Reports = ()
    played_no_more: bool = False

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        live, table = _hall_table(t, self.round, self.table)
        if not self.reports and not self.played_no_more:
            raise Malformed("slip_is_empty")
        reports = [_on_line(t, report, line) for line, report in enumerate(self.reports, 1)]
        events: list[Event] = []
        for report in _new_of(table, self.after, reports):
            if not desk_may_add(live, table) or len(table.results) >= MOST_HANDS:
                raise Refused("no_hand_left", table=table.number)
            players = table.claim.players if table.claim else table.seats
            entered = _entering(t, table, players, report, now, self.director)
            t, events = after(t, entered), events + entered
            live, table = _hall_table(t, self.round, self.table)
        if self.played_no_more and len(table.results) != self.after + len(reports):
            raise Refused("entered_meanwhile")
        return events + (tables_stopped(t, [table.number]) if self.played_no_more else [])


class StopTables(Command, frozen=True):
    """Every table that is not done played no more."""

    round: int

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        unfinished = _hall_table(t, self.round, 1)[0].unfinished()
        if waiting := [str(table.number) for table in unfinished if table.claim]:
            raise Refused("entries_waiting", tables=", ".join(waiting))
        if not unfinished:
            raise Refused("nothing_changes")
        return tables_stopped(t, [table.number for table in unfinished])


def tables_stopped(t: Tournament, numbers: Sequence[int]) -> list[Event]:
    live = _hall_table(t, len(t.rounds), 1)[0]
    playing = tuple(number for number in numbers if not live.is_done(live.table(number)))
    if not playing:
        return []
    stopped = TablesStopped(playing)
    return [stopped, *(finished_boards(evolve(t, stopped)) if live.terms.duplicate else ())]


def _hall_table(t: Tournament, round: int, table: int) -> tuple[Round, Table]:
    if t.plan.venue != "hall":
        raise Refused("not_a_hall_event")
    live = live_round(t, round)
    return live, live.table(table)


def _waiting(t: Tournament, answer: ConfirmHand | DisputeHand) -> tuple[Table, Claim]:
    _, table = _hall_table(t, answer.round, answer.table)
    claim = table.claim
    if answer.player not in (claim.players if claim else table.seats):
        raise Refused("not_at_table")
    if claim is None or (len(table.results), claim.number) != (answer.after, answer.claim):
        raise Refused("entered_meanwhile")
    return table, claim


def _on_line(t: Tournament, report: Report, line: int) -> Report:
    try:
        return checked_report(t, report)
    except Malformed as error:
        raise Malformed(error.code, **error.parameters, line=line) from None


def _new_of(table: Table, seen: int, reports: list[Report]) -> list[Report]:
    """Hands that someone else has entered since are passed over, if the facts are the same."""
    since = [result.paper.report for result in table.results[seen:] if result.paper]
    if seen > len(table.results) or since[: len(reports)] != reports[: len(since)]:
        raise Refused("entered_meanwhile")
    return reports[len(since) :]


def _entering(
    t: Tournament,
    table: Table,
    players: tuple[str, ...],
    told: Report,
    now: int,
    author: str,
    witness: str | None = None,
    dissent: Dissent | None = None,
) -> list[Event]:
    live = t.rounds[-1]
    report, settled = score_report(t.plan.game, t.plan.rules, told)
    label = f"round {live.number} table {table.number} entry {len(table.results) + 1}"
    entered = HandEntered(
        # From the secret, so that no imported record can take the id first.
        hand=derived_id("h", f"{t.id} {seed_for(t.secret, label)}"),
        game=t.plan.game,
        placing=Placing(t.id, live.number, table.number, table.boards_done + 1),
        players=players,
        report=report,
        settled=settled,
        again=settled.redeal and not live.terms.duplicate,
        at=now,
        author=author,
        witness=witness,
        dissent=dissent,
    )
    return [entered, *opened_by_result(evolve(t, entered), table.number)]
