"""What a tournament does by itself, and when."""

from tournaments.commands.base import Command
from tournaments.commands.life import (
    Finalise,
    HoldStart,
    OpenCheckIn,
    OpenRegistration,
    StartOnTime,
)
from tournaments.commands.play import CallTimeWhenUp
from tournaments.commands.rounds import CloseRound, DrawRound, PublishRound
from tournaments.plan import SECOND
from tournaments.state import BEFORE_START, Round, Table, Tournament

AT_ONCE = 0
# Long enough to read the settlement.
BETWEEN_HANDS = 8 * SECOND


def next_step(t: Tournament, now: int) -> tuple[int, Command] | None:
    """The next step and its time; None while the tournament waits for tables or the director."""
    if t.status in BEFORE_START:
        return _before_start(t, now)
    if t.paused_at is not None:
        return None
    if live := t.live_round:
        unfinished = live.unfinished()
        if not unfinished:
            closes_itself = t.automatic or t.status == "cancelled"
            return (AT_ONCE, CloseRound(live.number)) if closes_itself else None
        deadlines = [live.deadline(table) for table in unfinished if not table.time_called]
        timed = [deadline for deadline in deadlines if deadline is not None]
        return (min(timed), CallTimeWhenUp(live.number)) if timed else None
    if t.status == "running":
        if t.draft is None:
            return AT_ONCE, DrawRound()
        return (t.waits_until, PublishRound(t.revision)) if t.automatic else None
    if t.status == "provisional" and t.automatic and not t.docket.open_cases():
        return t.waits_until, Finalise()
    return None


def next_deal_at(t: Tournament, live: Round, table: Table) -> int | None:
    if live.in_hall or t.paused_at is not None or table.in_play or not live.deals_more(table):
        return None
    if table.results and not all(t.entrants[player].bot for player in table.seats):
        return table.results[-1].at + BETWEEN_HANDS
    return AT_ONCE


def _before_start(t: Tournament, now: int) -> tuple[int, Command] | None:
    starts_itself = t.automatic and not t.held
    if t.status == "scheduled":
        return t.registration_at, OpenRegistration()
    if t.status == "registration" and t.check_in_at is not None:
        # Nobody has had the chance to check in, so nobody may be counted absent.
        if starts_itself and now >= t.starts_at:
            return AT_ONCE, HoldStart()
        return t.check_in_at, OpenCheckIn()
    return (t.starts_at, StartOnTime()) if starts_itself else None
