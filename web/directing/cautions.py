"""What a director would otherwise learn only from the players' complaints."""

from msgspec import Struct

from application.club import Club
from domain.restores import RESTORES_STREAM, Restored
from tournaments.commands.life import starters
from tournaments.overlap import is_playing
from tournaments.plan import DAY_IN_MINUTES, MINUTE
from tournaments.state import BEFORE_START, Tournament

_RESTORE_SHOWN = DAY_IN_MINUTES * MINUTE


class Clash(Struct, frozen=True):
    """Another tournament, and the handles of this one's entrants who are still playing in it."""

    id: str
    name: str
    handles: list[str]


def clashes(club: Club, t: Tournament) -> list[Clash]:
    """Whom a start now would leave out or, until round 1 is closed, whom it did."""
    if t.status in BEFORE_START:
        wanted = starters(t)
    elif t.status == "running" and not any(round.closed for round in t.rounds):
        wanted = t.ranked("no_show")
    else:
        return []
    return [
        Clash(other.id, other.plan.name, handles)
        for other in [stream.state for stream in list(club.tournaments.unfinished.values())]
        if (handles := [one.handle for one in wanted if is_playing(other, one.player)])
    ]


def recent_restore(club: Club) -> Restored | None:
    """Blocks."""
    last = club.store.last(RESTORES_STREAM)
    if last is None or club.clock.now() > last.stamped.at + _RESTORE_SHOWN:
        return None
    return last.event if isinstance(last.event, Restored) else None
