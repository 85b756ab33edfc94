"""Entering, checking in and leaving."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from domain.errors import Malformed, Refused
from domain.events import Event
from domain.text import clean_text
from tournaments import events as e
from tournaments.commands.base import LONGEST_REASON, Command, outdated_draft, require
from tournaments.draw import fillers
from tournaments.evolve import evolve
from tournaments.plan import MOST_BOARDS
from tournaments.seating import MAX_PLAYERS
from tournaments.state import AFTER_PLAY, BEFORE_START, STILL_IN, Entrant, Table, Tournament

LONGEST_WORDS = 100
MOST_ENTRANTS = 2 * MAX_PLAYERS  # Counting the waiting list and those who left.


def promotions(t: Tournament) -> list[Event]:
    room = t.plan.max_players - len(t.ranked("registered"))
    return [e.Promoted(entrant.player) for entrant in t.ranked("waiting")[:room]]


def takes_late_entries(t: Tournament) -> bool:
    """Only while the first stage has a round left to join."""
    first = t.plan.stages[0]
    rounds = 1 if first.format == "knockout" else first.rounds
    return t.status == "running" and len(t.rounds) < rounds


def awaited_slip(t: Tournament, player: str) -> Table | None:
    """The player's table in a hall, while it has hands still to enter."""
    live = t.live_round
    found = live.seat_of(player) if live and live.in_hall else None
    return found[0] if live and found and not live.is_done(found[0]) else None


def pin_kept(earlier: Entrant | None) -> list[Event]:
    """To follow a new entry of someone who never left, since an entry starts afresh."""
    return [e.Pinned(earlier.player, earlier.pinned)] if earlier and earlier.pinned else []


class Enter(Command, frozen=True):
    """A director may enter someone before registration opens, late, or as a substitute."""

    player: str
    handle: str
    bot: bool = False
    by_director: bool = False
    substitute: bool = False
    words: str = ""

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        require(t, *BEFORE_START, "running")
        earlier = t.entrants.get(self.player)
        running = t.status == "running"
        if earlier and earlier.status in STILL_IN and not (running and earlier.status == "waiting"):
            raise Refused("already_entered")
        if earlier and earlier.status == "disqualified":
            raise Refused("disqualified")
        if earlier and t.rounds and earlier.ranked == self.substitute:
            raise Refused("cannot_change_standing")
        if earlier is None and len(t.entrants) >= MOST_ENTRANTS:
            raise Refused("tournament_full")
        status = self._late_status(t) if running else self._status(t)
        entered = e.Entered(self.player, self.handle, status, self.bot, not self.substitute)
        present = [e.CheckedIn(self.player)] if t.status == "check_in" else []
        words = _contribution(self.player, self.words) if not (earlier and running) else []
        return [entered, *pin_kept(earlier), *present, *words, *outdated_draft(t)]

    def _status(self, t: Tournament) -> Literal["registered", "waiting"]:
        if t.status == "scheduled" and not self.by_director:
            raise Refused("registration_not_open")
        full = len(t.ranked("registered")) >= t.plan.max_players
        return "waiting" if full and not self.substitute else "registered"

    def _late_status(self, t: Tournament) -> Literal["playing"]:
        if not self.substitute:
            if t.was_drawn(self.player):
                # Or a leader could sit out the middle rounds on the make-up score.
                if not self.by_director:
                    raise Refused("return_needs_director")
            elif not takes_late_entries(t) or not (t.plan.late_entry or self.by_director):
                raise Refused("too_late_to_enter")
            if len(t.ranked("playing")) >= t.plan.max_players:
                raise Refused("tournament_full")
        return "playing"


class CheckIn(Command, frozen=True):
    player: str
    words: str = ""

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        if t.status != "check_in":
            raise Refused("check_in_not_open")
        entrant = t.entrant(self.player)
        if entrant.status not in STILL_IN:
            raise Refused("not_entered")
        if entrant.checked_in:
            raise Refused("already_checked_in")
        return [e.CheckedIn(self.player), *_contribution(self.player, self.words)]


class Leave(Command, frozen=True):
    """A bot finishes the player's hand for them; a substitute or a bot then takes the seat.

    Only a disqualification has a `reason`, which is public. At a hall table that is not done,
    `played` is how many hands the table finished with this player, and all must have been entered.
    """

    player: str
    how: e.Departure = "withdrawn"
    reason: str = ""
    played: Annotated[int, Meta(ge=0, le=MOST_BOARDS)] | None = None

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        entrant, expelled = t.entrant(self.player), self.how == "disqualified"
        require(t, *BEFORE_START, "running", *(AFTER_PLAY if expelled else ()))
        if entrant.status == "disqualified" or not (expelled or entrant.status in STILL_IN):
            raise Refused("already_left")
        reason = clean_text(self.reason, "reason", LONGEST_REASON, needed=expelled)
        if reason and not expelled:
            # Why someone goes home is their own affair, and bundles publish the log for good.
            raise Malformed("withdrawal_has_no_reason")
        if table := awaited_slip(t, self.player):
            self._check_all_entered(table)
        left = e.Left(self.player, self.how, reason)
        t = evolve(t, left)
        if t.status in BEFORE_START:
            return [left, *promotions(t)]
        return [left, *_replacement(t, self.player), *outdated_draft(t)]

    def _check_all_entered(self, table: Table) -> None:
        """Whatever is entered from now on goes to the stand-in."""
        played = 0 if self.played is None and self.how == "no_show" else self.played
        if table.claim:
            raise Refused("entries_waiting", tables=table.number)
        if played is None:
            raise Malformed("hands_played_needed", table=table.number)
        entered = sum(self.player in one.players and not one.again for one in table.results)
        if played != entered:
            raise Refused("hands_played_differ", played=played, entered=entered, table=table.number)


class Withdraw(Command, frozen=True):
    """By the player. In a hall, it must not leave the hands that they played to a stand-in."""

    player: str

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        if awaited_slip(t, self.player):
            raise Refused("withdraw_at_the_desk")
        return Leave(self.player).decide(t, now)


class Reinstate(Command, frozen=True):
    """Lifts a disqualification. Someone who missed a cut meanwhile stays out."""

    player: str

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        require(t, *BEFORE_START, "running", *AFTER_PLAY)
        one = t.entrant(self.player)
        if one.status != "disqualified":
            raise Refused("not_disqualified")
        full = len(t.ranked("playing")) >= t.plan.max_players
        if one.withdrew or full or not t.was_drawn(self.player):
            return [e.Left(self.player, "withdrawn")]  # Free to enter again.
        entered = e.Entered(one.player, one.handle, "playing", one.bot, one.ranked)
        return [entered, *outdated_draft(t)]


def _contribution(player: str, typed: str) -> list[Event]:
    words = clean_text(typed, "words", LONGEST_WORDS, needed=False)
    return [e.Contributed(player, words)] if words else []


def _replacement(t: Tournament, player: str) -> list[Event]:
    live = t.live_round
    found = live.seat_of(player) if live else None
    if live is None or found is None or live.is_done(found[0]):
        return []
    table, seat = found
    # Nobody who has held cards this round: they could meet a duplicate board twice.
    busy = {p for each in live.tables for p in each.seats}
    busy.update(*(result.players for _, result in live.results()))
    busy.update(*(each.in_play.dealt_to for each in live.tables if each.in_play))
    filler = next(fillers(t, busy))
    if isinstance(filler, str):
        return [e.SeatFilled(table.number, seat, filler)]
    return [filler, e.SeatFilled(table.number, seat, filler.player)]
