"""From the announcement to the final result."""

from collections.abc import Sequence

from domain.errors import Refused
from domain.events import Event
from domain.text import clean_text
from tournaments import events as e
from tournaments.commands.base import LONGEST_REASON, Command, require
from tournaments.commands.play import time_called
from tournaments.commands.roster import promotions
from tournaments.evolve import evolve
from tournaments.plan import MINUTE, Plan, checked
from tournaments.state import BEFORE_START, Entrant, Tournament

# A start that the scheduler has missed by more than this waits for the director.
MISSED_AFTER = 10 * MINUTE


def check_start(starts_at: int, now: int) -> None:
    if starts_at < now - MISSED_AFTER:
        raise Refused("start_in_the_past")


def starters(t: Tournament) -> list[Entrant]:
    """Who would play if it started now. The waiting list takes the places of no-shows."""
    # A start before check-in has opened counts nobody absent: they had no chance to say so.
    needs_check_in = t.status == "check_in" and t.plan.check_in_minutes > 0
    here = [one for one in t.entrants.values() if one.checked_in or one.bot or not needs_check_in]
    registered = [one for one in here if one.status == "registered"]
    room = t.plan.max_players - sum(one.ranked for one in registered)
    return registered + [one for one in here if one.status == "waiting"][:room]


def head_count(t: Tournament) -> int:
    return sum(entrant.ranked for entrant in starters(t))


def _hold_if_check_in_was_lost(t: Tournament, since: int, until: int) -> list[Event]:
    """Without half the window, starting on time would turn people away who had no chance."""
    lost = min(until, t.starts_at) - since > t.plan.check_in_minutes * MINUTE // 2
    awaited = any(not (one.checked_in or one.bot) for one in t.ranked("registered"))
    return [e.StartHeld()] if lost and awaited and t.automatic and not t.held else []


class Replan(Command, frozen=True):
    """`edition` is that of the terms which the sender saw."""

    plan: Plan
    starts_at: int
    edition: int = 0

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        require(t, *BEFORE_START)
        plan = checked(self.plan)
        if (plan, self.starts_at) == (t.plan, t.starts_at):
            raise Refused("nothing_changes")
        if self.edition != t.edition:
            raise Refused("edited_meanwhile")
        if self.starts_at != t.starts_at:
            check_start(self.starts_at, now)
        if plan.max_players < (registered := len(t.ranked("registered"))):
            raise Refused("limit_below_entries", entries=registered)
        replanned = e.Replanned(plan, self.starts_at)
        return [replanned, *promotions(evolve(t, replanned))]


class OpenRegistration(Command, frozen=True):
    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        require(t, "scheduled")
        return [e.RegistrationOpened()]


class OpenCheckIn(Command, frozen=True):
    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        require(t, "registration")
        if t.check_in_at is None:
            raise Refused("no_check_in")
        return [e.CheckInOpened(), *_hold_if_check_in_was_lost(t, t.check_in_at, now)]


class Start(Command, frozen=True):
    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        require(t, *BEFORE_START)
        if (present := head_count(t)) < t.plan.min_players:
            raise Refused("too_few_players", present=present, needed=t.plan.min_players)
        return [e.Started(tuple(entrant.player for entrant in starters(t)), now)]


class StartOnTime(Command, frozen=True):
    """The scheduler's start: it holds or cancels where a director would be refused."""

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        require(t, *BEFORE_START)
        if t.held or not t.automatic or now < t.starts_at:
            raise Refused("not_due")
        if now > t.starts_at + MISSED_AFTER:
            return [e.StartHeld()]
        if head_count(t) < t.plan.min_players:
            return [e.Cancelled("too_few_players")]
        return Start().decide(t, now)


class HoldStart(Command, frozen=True):
    """After an outage that took the whole check-in window with it."""

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        require(t, *BEFORE_START)
        return [] if t.held else [e.StartHeld()]


class SetAutomatic(Command, frozen=True):
    automatic: bool

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        require(t, *BEFORE_START, "running", "provisional")
        if self.automatic == t.automatic:
            raise Refused("nothing_changes")
        return [e.AutomaticSet(self.automatic)]


class Pause(Command, frozen=True):
    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        require(t, "running")
        if t.paused_at is not None:
            raise Refused("paused")
        return [e.Paused(now)]


class Resume(Command, frozen=True):
    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        if t.paused_at is None:
            raise Refused("not_paused")
        return [e.Resumed(max(now - t.paused_at, 0))]


class MakeUpForOutage(Command, frozen=True):
    """Time that the server was down for is given back to rounds, breaks and the protest window."""

    since: int

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        if t.status == "check_in" and t.check_in_at is not None:
            return _hold_if_check_in_was_lost(t, max(self.since, t.check_in_at), now)
        protesting = t.status == "provisional" and self.since < t.waits_until
        counting = protesting or (t.status == "running" and t.paused_at is None)
        return [e.Resumed(now - self.since)] if counting and now > self.since else []


class Finalise(Command, frozen=True):
    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        require(t, "provisional")
        if cases := t.docket.open_cases():
            raise Refused("cases_open", cases=len(cases))
        if now < t.waits_until:
            raise Refused("protest_window_open", minutes=-((now - t.waits_until) // MINUTE))
        return [e.Finalised()]


class Cancel(Command, frozen=True):
    """Hands in play are finished, and every finished hand still counts toward titles."""

    reason: str

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        require(t, *BEFORE_START, "running")
        cancelled = e.Cancelled("director", clean_text(self.reason, "reason", LONGEST_REASON))
        live = t.live_round
        return [cancelled, *(time_called(t, live, live.tables) if live else ())]


class DropFromSeries(Command, frozen=True):
    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        return [e.Cancelled("series_changed")] if t.status in BEFORE_START else []
