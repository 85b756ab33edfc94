"""A tournament's standings as they were known at any moment, and as later rulings correct them."""

from typing import Literal

from msgspec import Struct

from application.club import Club
from application.disputes.shifts import Shift, shifts
from domain.chain import Entry
from domain.errors import Refused
from tournaments.docket import Ruled, Ruling
from tournaments.events import Finalised, RoundClosed
from tournaments.evolve import after
from tournaments.state import Tournament


class Moment(Struct, frozen=True):
    """A round's end, the instant before a ruling, or the final result. `number` is the round's
    or the ruling's; `version` counts the tournament's events."""

    kind: Literal["round", "ruling", "final"]
    number: int | None
    version: int
    at: int


class Hindsight(Struct, frozen=True):
    """Each of `standings` has what was known then `before`, and `after` the `later` rulings."""

    version: int
    at: int
    latest_version: int
    moments: list[Moment]
    later: list[Ruling]
    standings: list[Shift]


def hindsight(club: Club, id: str, version: int | None = None, at: int | None = None) -> Hindsight:
    """Blocks. With neither a version nor a time: just before the latest ruling, or else now."""
    live = club.tournaments.unfinished.get(id)
    reached = live.tip.version if live else None  # Read first, so that the state is no older.
    t = club.tournaments.state(id)
    entries = club.store.read(id)
    moments = _moments(entries)
    if version is None and at is not None:
        version = max((entry.version for entry in entries if entry.stamped.at <= at), default=1)
    elif version is None:
        version = max((m.version for m in moments if m.kind == "ruling"), default=len(entries))
    if not 1 <= version <= len(entries):
        raise Refused("not_found")
    then = t if version == reached == len(entries) else club.tournaments.at_version(id, version)
    later = _bearing_on(then, entries[version:])
    return Hindsight(
        version=version,
        at=entries[version - 1].stamped.at,
        latest_version=len(entries),
        moments=moments,
        later=[event.ruling for event in later],
        standings=shifts(then, after(then, later)),
    )


def _bearing_on(then: Tournament, entries: list[Entry]) -> list[Ruled]:
    """The rulings on hands that were open, and on rounds that had begun."""
    hands = {result.hand for round in then.rounds for _, result in round.results() if result.open}
    bearing = {one.number for one in then.docket.rulings}
    found = []
    for event in (entry.event for entry in entries if isinstance(entry.event, Ruled)):
        ruling = event.ruling
        begun = ruling.round is not None and ruling.round <= len(then.rounds)
        if ruling.hand in hands or begun or ruling.reverses in bearing:
            bearing.add(ruling.number)
            found.append(event)
    return found


def _moments(entries: list[Entry]) -> list[Moment]:
    moments, rounds = [], 0
    for entry in entries:
        event, when = entry.event, (entry.version, entry.stamped.at)
        if isinstance(event, RoundClosed):
            rounds += 1
            moments.append(Moment("round", rounds, *when))
        elif isinstance(event, Ruled):
            moments.append(Moment("ruling", event.ruling.number, entry.version - 1, when[1]))
        elif isinstance(event, Finalised):
            moments.append(Moment("final", None, *when))
    return moments
