"""A tournament at a glance, and what comes next. Directors may be playing, so it has no results."""

from typing import Literal

from msgspec import Struct

from application.club import Club
from tournaments.commands.life import (
    Finalise,
    OpenCheckIn,
    OpenRegistration,
    Resume,
    Start,
    head_count,
)
from tournaments.commands.roster import takes_late_entries
from tournaments.commands.rounds import CloseRound, PublishRound
from tournaments.plan import Plan
from tournaments.state import BEFORE_START, Status, Tournament
from tournaments.timetable import next_step
from web.directing.orders import Order, practice_bots

Due = Literal[
    "open_registration",
    "open_check_in",
    "start",
    "missed_start",
    "draw",
    "publish",
    "play",
    "close_round",
    "resume",
    "rule",
    "protest",
    "finalise",
    "nothing",
]


class Next(Struct, frozen=True):
    """The scheduler acts `at` that time, if at all. `command` takes the step now."""

    step: Due
    at: int | None = None
    command: Order | None = None
    awaits_director: bool = False


class RoundInPlay(Struct, frozen=True):
    """`dealing` counts the tables that will start another hand."""

    number: int
    tables: int
    playing: int
    dealing: int
    duplicate: bool
    ends_at: int | None
    corrected: int


class Console(Struct, frozen=True):
    """`present` would play if it started now, and `revision` is the draft's, if there is one."""

    id: str
    series: str | None
    plan: Plan
    starts_at: int
    edition: int
    status: Status
    automatic: bool
    paused_at: int | None
    restored: bool  # And play has not gone on since.
    next: Next
    entered: int
    present: int
    unchecked: int
    waiting: int
    substitutes: int
    practice_bots: int
    takes_entries: bool
    rounds_begun: int
    round: RoundInPlay | None
    revision: int | None
    open_cases: int
    protest_until: int | None


def console_of(t: Tournament, now: int) -> Console:
    entered, coming = t.ranked("registered", "playing"), t.status in BEFORE_START
    checks_in = coming and t.plan.check_in_minutes > 0
    unranked = [one for one in t.entrants.values() if not (one.ranked or one.bot)]
    return Console(
        id=t.id,
        series=t.series,
        plan=t.plan,
        starts_at=t.starts_at,
        edition=t.edition,
        status=t.status,
        automatic=t.automatic,
        paused_at=t.paused_at,
        restored=t.yet_to_cut is not None,
        next=_next(t, now),
        entered=len(entered),
        present=head_count(t) if coming else len(entered),
        unchecked=sum(checks_in and not (one.checked_in or one.bot) for one in entered),
        waiting=len(t.ranked("waiting")),
        substitutes=sum(one.status in ("registered", "playing") for one in unranked),
        practice_bots=practice_bots(t),
        takes_entries=coming or takes_late_entries(t),
        rounds_begun=len(t.rounds),
        round=_round_in_play(t),
        revision=t.revision if t.draft else None,
        open_cases=len(t.docket.open_cases()),
        protest_until=t.waits_until if t.status == "provisional" else None,
    )


def unfinished(club: Club) -> list[Console]:
    """Earliest start first."""
    now, streams = club.clock.now(), list(club.tournaments.unfinished.values())
    return sorted((console_of(stream.state, now) for stream in streams), key=lambda c: c.starts_at)


def _round_in_play(t: Tournament) -> RoundInPlay | None:
    if (live := t.live_round) is None:
        return None
    return RoundInPlay(
        number=live.number,
        tables=len(live.tables),
        playing=len(live.unfinished()),
        dealing=sum(map(live.deals_more, live.tables)),
        duplicate=live.terms.duplicate,
        ends_at=live.ends_at,
        corrected=live.corrected,
    )


def _next(t: Tournament, now: int) -> Next:
    scheduled = next_step(t, now)
    at = max(scheduled[0], now) if scheduled else None
    if t.status in BEFORE_START:
        return _before_start(t, at, now)
    if t.paused_at is not None:
        return Next("resume", None, Resume(), True)
    if live := t.live_round:
        if live.unfinished():
            return Next("play", at)
        return Next("close_round", at, CloseRound(live.number), at is None)
    if t.status == "running":
        return (
            Next("publish", at, PublishRound(t.revision), at is None) if t.draft else Next("draw")
        )
    if t.docket.open_cases():
        return Next("rule", awaits_director=True)
    if t.status != "provisional":
        return Next("nothing")
    if now < t.waits_until:
        return Next("protest", at)
    return Next("finalise", at, Finalise(), at is None)


def _before_start(t: Tournament, at: int | None, now: int) -> Next:
    if t.status == "scheduled":
        return Next("open_registration", at, OpenRegistration())
    if t.status == "registration" and t.check_in_at is not None:
        return Next("open_check_in", at, OpenCheckIn())
    start = Start() if head_count(t) >= t.plan.min_players else None
    return Next("missed_start" if t.held else "start", at, start, at is None and now >= t.starts_at)
