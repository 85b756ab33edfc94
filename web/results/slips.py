"""A table's slip, for its own players and the desk. It holds results that others may not see."""

from msgspec import Struct

from domain.errors import Refused
from domain.events import Scores, Settled
from domain.games import GAMES
from domain.reporting import score_report
from domain.reports import Question, Report, Scoresheet
from projections.roles import Member
from tournaments.commands.paper import desk_may_add, may_confirm
from tournaments.commands.roster import awaited_slip
from tournaments.paper import Claim, PaperSource
from tournaments.state import Round, Table, Tournament
from web.tournaments.parts import Named, named
from web.tournaments.rounds import round_of, table_of


class Asked(Struct, frozen=True):
    """What a report of this game holds under these house rules."""

    game: str
    bids: tuple[int, ...]
    questions: tuple[Question, ...]
    may_pass_out: bool


class SlipHand(Struct, frozen=True):
    """`report` and `counted` are under any rulings. `case` is one that awaits a ruling.

    `seats` are those who played it, who may have left the table since.
    """

    hand: str
    board: int
    seats: list[Named]
    source: PaperSource
    report: Report
    outcome: str
    counted: Scores | None
    open: bool
    case: int | None


class WaitingEntry(Struct, frozen=True):
    number: int
    author: Named
    report: Report
    settled: Settled
    may_confirm: bool


class Slip(Struct, frozen=True):
    """Commands send `after` back. `board` is the next to enter; null if none can be added."""

    tournament: str
    name: str
    round: int
    table: int
    seats: list[Named]
    asked: Asked
    boards: int
    duplicate: bool
    after: int
    board: int | None
    done: bool
    time_called: bool
    hands: list[SlipHand]
    waiting: WaitingEntry | None


def scoresheet_of(t: Tournament) -> Scoresheet:
    return GAMES[t.plan.game].scoresheet(t.plan.rules)


def asked_in(t: Tournament) -> Asked:
    sheet = scoresheet_of(t)
    return Asked(t.plan.game, sheet.bids, sheet.questions, sheet.passed_out is not None)


def entry_address(t: Tournament, player: str) -> str | None:
    """The page where a player of a hall event has results to enter just now."""
    if (table := awaited_slip(t, player)) is None:
        return None
    return f"/tournaments/{t.id}/rounds/{len(t.rounds)}/tables/{table.number}/entry"


def table_for(t: Tournament, round: int, table: int, reader: Member) -> tuple[Round, Table]:
    """Refuses anyone but the table's players and the desk. While boards are sealed, that is no
    director who ever entered, since someone who has left can come back."""
    played = round_of(t, round)
    found = table_of(played, table)
    if reader.id not in found.seats:
        if not reader.directs:
            raise Refused("not_at_table")
        if played.terms.duplicate and not played.closed and reader.id in t.entrants:
            raise Refused("slip_sealed")
    if not played.in_hall:
        raise Refused("not_a_hall_event")
    return played, found


def slip_of(t: Tournament, round: int, table: int, reader: Member) -> Slip:
    played, found = table_for(t, round, table, reader)
    cases = {case.hand: case.number for case in t.docket.open_cases()}
    return Slip(
        tournament=t.id,
        name=t.plan.name,
        round=round,
        table=table,
        seats=[named(t, player) for player in found.seats],
        asked=asked_in(t),
        boards=played.terms.hands,
        duplicate=played.terms.duplicate,
        after=len(found.results),
        board=found.boards_done + 1 if desk_may_add(played, found) else None,
        done=played.is_done(found),
        time_called=found.time_called,
        hands=[
            SlipHand(
                hand=result.hand,
                board=result.board,
                seats=[named(t, player) for player in result.players],
                source=paper.entered.source,
                report=paper.report,
                outcome=paper.settled.outcome,
                counted=result.counted,
                open=result.open,
                case=cases.get(result.hand),
            )
            for result in found.results
            if (paper := result.paper)
        ],
        waiting=_waiting(t, found.claim, reader) if found.claim else None,
    )


def _waiting(t: Tournament, claim: Claim, reader: Member) -> WaitingEntry:
    settled = score_report(t.plan.game, t.plan.rules, claim.report)[1]
    author = named(t, claim.author)
    return WaitingEntry(claim.number, author, claim.report, settled, may_confirm(claim, reader.id))
