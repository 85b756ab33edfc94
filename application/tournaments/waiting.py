"""The tournament that a player is waiting on: before its start, or between its rounds."""

from application.tournaments.service import Tournaments
from tournaments.overlap import is_playing
from tournaments.plan import MINUTE
from tournaments.state import BEFORE_START, STILL_IN, Tournament

WAITING_BEGINS = 30 * MINUTE  # Before a start that has no check-in.


def awaited_by(tournaments: Tournaments, player: str, now: int) -> Tournament | None:
    states = [stream.state for stream in list(tournaments.unfinished.values())]
    awaited = [t for t in states if will_seat(t, player, now)]
    return min(awaited, key=lambda t: t.starts_at, default=None)


def will_seat(t: Tournament, player: str, now: int) -> bool:
    entrant = t.entrants.get(player)
    if entrant is None or entrant.bot or entrant.status not in STILL_IN:
        return False
    if t.status in BEFORE_START:
        return t.status == "check_in" or t.starts_at - now <= WAITING_BEGINS
    return is_playing(t, player)
