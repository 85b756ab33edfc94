"""Seating a round, publishing it and closing it."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from domain.errors import Refused
from domain.events import Event
from tournaments import events as e
from tournaments.commands.base import Command, live_round, outdated_draft, require
from tournaments.dealing import pooled_words
from tournaments.draw import draw, next_field
from tournaments.evolve import evolve
from tournaments.seating import MAX_PLAYERS
from tournaments.state import BEFORE_START, Draft, Tournament


class KeepApart(Command, frozen=True):
    players: tuple[str, str]
    apart: bool = True

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        require(t, *BEFORE_START, "running")
        first, second = sorted(t.entrant(player).player for player in self.players)
        if first == second:
            raise Refused("same_player")
        if ((first, second) in t.apart) == self.apart:
            raise Refused("nothing_changes")
        return [e.KeptApart((first, second), self.apart), *outdated_draft(t)]


class Pin(Command, frozen=True):
    """No table unpins the player."""

    player: str
    table: Annotated[int, Meta(ge=1, le=MAX_PLAYERS // 4)] | None = None

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        require(t, *BEFORE_START, "running")
        if t.entrant(self.player).pinned == self.table:
            raise Refused("nothing_changes")
        if self.table and t.draft and self.table > len(t.draft.tables):
            raise Refused("no_such_table", table=self.table)
        if self.table and sum(one.pinned == self.table for one in t.entrants.values()) >= 4:
            raise Refused("table_fully_pinned", table=self.table)
        return [e.Pinned(self.player, self.table), *outdated_draft(t)]


class DrawRound(Command, frozen=True):
    """Drafts the next round, or ends play if there is none. A big field takes a moment."""

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        require(t, "running")
        if t.draft or t.live_round or t.paused_at is not None:
            raise Refused("not_due")
        field = next_field(t)
        if field is None:
            return [e.PlayEnded(now)]
        entering, draft = draw(t, field)
        return [*entering, e.Drafted(draft.stage, draft.tables, draft.byes)]


class SwapInDraft(Command, frozen=True):
    """Two seats, or a seat and a bye."""

    revision: int
    players: tuple[str, str]

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        draft = _draft(t, self.revision)
        if self.players[0] == self.players[1]:
            raise Refused("same_player")
        if not set(self.players) <= set(draft.byes).union(*draft.tables):
            raise Refused("not_seated")
        return [e.DraftSwapped(self.players)]


class PublishRound(Command, frozen=True):
    revision: int

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        draft = _draft(t, self.revision)
        if t.paused_at is not None:
            raise Refused("paused")
        return [e.RoundStarted(len(t.rounds) + 1, now, pooled_words(t, draft.tables))]


class CloseRound(Command, frozen=True):
    round: int

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        if unfinished := live_round(t, self.round).unfinished():
            numbers = ", ".join(str(table.number) for table in unfinished[:10])
            raise Refused("results_missing", count=len(unfinished), tables=numbers)
        if t.paused_at is not None:
            raise Refused("paused")
        closed = e.RoundClosed(now)
        # At once, so that nobody can withdraw from a tournament that they have finished.
        if t.status == "running" and next_field(evolve(t, closed)) is None:
            return [closed, e.PlayEnded(now)]
        return [closed]


class EndPlay(Command, frozen=True):
    """Ends a tournament between rounds, sooner than planned. The standings so far hold."""

    after_round: int

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        require(t, "running")
        if t.live_round or not t.rounds or self.after_round != len(t.rounds):
            raise Refused("not_between_rounds")
        if t.paused_at is not None:
            raise Refused("paused")
        return [e.PlayEnded(now)]


def _draft(t: Tournament, revision: int) -> Draft:
    if t.draft is None:
        raise Refused("no_draft")
    if revision != t.revision:
        raise Refused("draft_changed")
    return t.draft
