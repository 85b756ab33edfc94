"""A round in play: its hands, its results and its time."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta

from domain.errors import Refused
from domain.events import Event, Settled
from domain.ledger import Credit, HandStatus, by_player, credits_between
from domain.reporting import score_report
from domain.text import clean_text
from tournaments import events as e
from tournaments.commands.base import LONGEST_REASON, Command, live_round
from tournaments.docket import Case, CaseOpened
from tournaments.evolve import evolve
from tournaments.evolve_round import swapped
from tournaments.state import Result, Round, Table, Tournament


def holding_cards(live: Round) -> set[str]:
    return {p for table in live.tables if table.in_play for p in table.in_play.dealt_to}


class StartHand(Command, frozen=True):
    round: int
    table: int
    hand: str

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        live = live_round(t, self.round)
        table = live.table(self.table)
        if live.in_hall or t.paused_at is not None or table.in_play or not live.deals_more(table):
            raise Refused("not_due")
        # After seats were corrected, a player may still be finishing a hand elsewhere.
        if live.corrected and not holding_cards(live).isdisjoint(table.seats):
            raise Refused("not_due")
        return [e.HandStarted(self.table, self.hand)]


class RecordResult(Command, frozen=True):
    round: int
    table: int
    hand: str
    settled: Settled
    last_hash: str

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        live, settled = live_round(t, self.round), self.settled
        in_play = live.table(self.table).in_play
        if in_play is None or in_play.hand != self.hand:
            raise Refused("hand_not_in_play")
        recorded = e.ResultRecorded(
            table=self.table,
            hand=self.hand,
            outcome=settled.outcome,
            scores=settled.scores,
            fines=settled.fines,
            last_hash=self.last_hash,
            again=settled.redeal and not live.terms.duplicate,
            at=now,
        )
        return [recorded, *opened_by_result(evolve(t, recorded), self.table)]


class AddTime(Command, frozen=True):
    """`on_top_of` is the extra time that the table had when the director looked."""

    round: int
    table: int
    minutes: Annotated[int, Meta(ge=1, le=240)]
    on_top_of: int = 0

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        live = live_round(t, self.round)
        table = live.table(self.table)
        if live.ends_at is None:
            raise Refused("round_not_timed")
        if table.time_called or live.is_done(table):
            raise Refused("table_has_stopped", table=self.table)
        if table.extra_minutes != self.on_top_of:
            raise Refused("time_added_meanwhile", minutes=table.extra_minutes)
        return [e.TimeAdded(self.table, self.minutes)]


class CallTime(Command, frozen=True):
    """Tells one table, or all of them, to finish this hand and start no other."""

    round: int
    table: int | None = None

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        live = live_round(t, self.round)
        tables = live.tables if self.table is None else [live.table(self.table)]
        if not (events := time_called(t, live, tables)):
            raise Refused("nothing_changes")
        return events


class CallTimeWhenUp(Command, frozen=True):
    round: int

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        live = live_round(t, self.round)
        late = [one for one in live.tables if (ends := live.deadline(one)) and ends <= now]
        return [] if t.paused_at is not None else time_called(t, live, late)


class CorrectSeats(Command, frozen=True):
    """The two have sat in each other's seats since the round began, and stay where they are.

    `after` is how many such corrections the round had when the director looked.
    """

    round: int
    players: tuple[str, str]
    reason: str
    after: int = 0

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        live, pair = live_round(t, self.round), self.players
        if self.after != live.corrected:
            raise Refused("seats_corrected_meanwhile")
        if pair[0] == pair[1]:
            raise Refused("same_player")
        first, second = live.seat_of(pair[0]), live.seat_of(pair[1])
        if first is None or second is None:
            raise Refused("not_seated")
        # In a hall they hold the cards of the seats they are in, whatever the seating says.
        dealt_by_seating = live.terms.duplicate and not live.in_hall
        if dealt_by_seating and _boards_seen(first[0]) != _boards_seen(second[0]):
            raise Refused("boards_seen")
        statuses: list[HandStatus] = []
        credits: list[Credit] = []
        for _, result in live.results():
            if result.open and (players := swapped(result.players, pair)) != result.players:
                statuses.append(HandStatus(result.hand, players, result.counted is None))
                before = by_player(result.players, result.counted)
                credits += credits_between(result.hand, before, by_player(players, result.counted))
        reason = clean_text(self.reason, "reason", LONGEST_REASON)
        return [e.SeatsCorrected(t.plan.game, True, tuple(statuses), tuple(credits), pair, reason)]


def time_called(t: Tournament, live: Round, tables: Iterable[Table]) -> list[Event]:
    numbers = tuple(one.number for one in tables if not one.time_called and not live.is_done(one))
    if not numbers:
        return []
    called = e.TimeCalled(numbers)
    return [called, *(finished_boards(evolve(t, called)) if live.terms.duplicate else ())]


def _boards_seen(table: Table) -> int:
    return table.boards_done + (table.in_play is not None)


def opened_by_result(t: Tournament, number: int) -> list[Event]:
    """What follows from the table's latest result."""
    live = t.rounds[-1]
    if live.terms.duplicate:
        return finished_boards(t)
    table = live.table(number)
    return _with_cases(t, [_opening(t, table.results[-1].board, [table])])


def finished_boards(t: Tournament) -> list[Event]:
    """Opens the boards that every table has finished or dropped, and some table has played."""
    live = t.rounds[-1]
    played = max(table.boards_done for table in live.tables)
    finished = min((table.boards_done for table in live.unfinished()), default=played)
    boards = range(live.boards_open + 1, finished + 1)
    return _with_cases(t, [_opening(t, board, live.tables) for board in boards])


def _with_cases(t: Tournament, openings: list[e.HandsOpened]) -> list[Event]:
    """A case is public, so a disagreement at the table becomes one only as its hand opens."""
    opened = {status.hand for opening in openings for status in opening.hands}
    if not (opened and t.rounds[-1].in_hall):
        return [*openings]
    cases: list[Event] = []
    for _, result in t.rounds[-1].results():
        entered = result.paper.entered if result.paper and result.hand in opened else None
        if entered and (dissent := entered.dissent):
            scores = score_report(t.plan.game, t.plan.rules, dissent.report)[1].scores
            expected = by_player(result.players, scores).get(dissent.remark.author)
            number = len(t.docket.cases) + len(cases) + 1
            case = Case(number, result.hand, dissent.remark, None, expected, report=dissent.report)
            cases.append(CaseOpened(case))
    return [*openings, *cases]


def _opening(t: Tournament, board: int, tables: Iterable[Table]) -> e.HandsOpened:
    opened: list[tuple[int, Result]] = [
        (table.number, result)
        for table in tables
        for result in table.results
        if result.board == board and not result.open
    ]
    return e.HandsOpened(
        game=t.plan.game,
        rated=True,
        hands=tuple(HandStatus(r.hand, r.players, r.counted is None) for _, r in opened),
        credits=tuple(
            credit
            for _, r in opened
            for credit in credits_between(r.hand, {}, by_player(r.players, r.counted))
        ),
        board=board,
        tables=tuple(number for number, _ in opened),
    )
