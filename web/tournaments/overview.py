"""A tournament's terms, where it has got to, and who is in it."""

from typing import Literal

from msgspec import Struct

from application.club import Club
from domain.fair_deal import commitment_to
from domain.ids import is_id
from projections.base import Page
from tournaments.events import CancelCause
from tournaments.plan import Plan
from tournaments.state import BEFORE_START, Entrant, EntrantStatus, Status, Tournament
from web.tournaments.parts import page_of
from web.tournaments.rounds import RoundView, round_view
from web.visit import found

_LISTED_FIRST = ("playing", "registered", "waiting")


class Cancellation(Struct, frozen=True):
    cause: CancelCause
    reason: str


class NewSecret(Struct, frozen=True):
    """Chosen `at` a restore, for the deals still to come. `secret` is null until play has ended."""

    backup_at: int
    at: int
    commitment: str
    secret: str | None


class TournamentView(Struct, frozen=True):
    """`players` counts the ranked ones still in. `commitment` is the hash of the deals' secret."""

    id: str
    status: Status
    over: bool
    waits_for: Literal["pause", "director", "cases"] | None
    plan: Plan
    series: str | None
    registration_at: int
    check_in_at: int | None
    starts_at: int
    next_round_at: int | None
    protests_until: int | None
    open_cases: int
    cancelled: Cancellation | None
    commitment: str
    new_secrets: list[NewSecret]
    may_cut_again: bool
    players: int
    waiting: int
    rounds: list[RoundView]


class EntrantView(Struct, frozen=True):
    """`queue` is the place on the waiting list."""

    player: str
    handle: str
    bot: bool
    ranked: bool
    status: EntrantStatus
    checked_in: bool
    queue: int | None


def tournament_view(t: Tournament, now: int) -> TournamentView:
    waits_for = _waits_for(t, now)
    in_break = t.status == "running" and t.live_round is None and waits_for is None
    return TournamentView(
        id=t.id,
        status=t.status,
        over=t.is_over,
        waits_for=waits_for,
        plan=t.plan,
        series=t.series,
        registration_at=t.registration_at,
        check_in_at=t.check_in_at,
        starts_at=t.starts_at,
        next_round_at=t.waits_until if in_break else None,
        protests_until=t.waits_until if t.status == "provisional" else None,
        open_cases=len(t.docket.open_cases()),
        cancelled=Cancellation(t.cancelled.cause, t.cancelled.reason) if t.cancelled else None,
        commitment=t.commitment,
        new_secrets=new_secrets(t),
        may_cut_again=t.yet_to_cut is not None and t.plan.server_deals and not t.cancelled,
        players=len(t.ranked("registered", "playing")),
        waiting=len(t.ranked("waiting")),
        rounds=[round_view(t, round, now) for round in t.rounds],
    )


def new_secrets(t: Tournament) -> list[NewSecret]:
    return [
        NewSecret(one.backup_at, one.at, commitment_to(one.secret), t.revealed(one.secret))
        for one in t.renewals
    ]


def version_of(club: Club, id: str) -> int:
    """How many events the tournament has had."""
    if stream := club.tournaments.unfinished.get(id):
        return stream.tip.version
    return found(club.store.last(id) if is_id("t", id) else None).version


def entrants_of(t: Tournament, page: int = 1) -> Page[EntrantView]:
    """In the order of entry: those with a place, then the waiting list, then those who left."""
    listed = [one for status in _LISTED_FIRST for one in t.ranked(status)]
    listed += [e for e in t.entrants.values() if not (e.ranked and e.status in _LISTED_FIRST)]
    queue = _queue(t)
    return page_of(listed, page, lambda one: _entrant_view(one, queue))


def entrant_view(t: Tournament, entrant: Entrant) -> EntrantView:
    return _entrant_view(entrant, _queue(t))


def _queue(t: Tournament) -> dict[str, int]:
    return {one.player: number for number, one in enumerate(t.ranked("waiting"), 1)}


def _entrant_view(one: Entrant, queue: dict[str, int]) -> EntrantView:
    place = queue.get(one.player)
    return EntrantView(
        one.player, one.handle, one.bot, one.ranked, one.status, one.checked_in, place
    )


def _waits_for(t: Tournament, now: int) -> Literal["pause", "director", "cases"] | None:
    if t.paused_at is not None:
        return "pause"
    if t.status in BEFORE_START:
        return "director" if t.held or (not t.automatic and now >= t.starts_at) else None
    if t.status == "running":
        playing = t.live_round and t.live_round.unfinished()
        return None if playing or t.automatic else "director"
    if t.status == "provisional" and now >= t.waits_until:
        return "cases" if t.docket.open_cases() else None if t.automatic else "director"
    return None
