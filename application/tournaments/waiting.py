"""The tournament that a player is waiting on: before its start, or between its rounds."""

from application.tournaments.service import Tournaments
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
    return t.status == "running" and entrant.status == "playing" and not _is_out(t, player)


def _is_out(t: Tournament, player: str) -> bool:
    """After a cut or in a knockout, whoever is not in the latest seating will be in no other."""
    if t.draft:
        stage, tables, byes = t.draft.stage, t.draft.tables, t.draft.byes
    elif t.rounds:
        stage, tables, byes = t.rounds[-1].stage, t.rounds[-1].drawn, t.rounds[-1].byes
    else:
        return False
    narrowed = stage > 0 or t.plan.stages[stage].format == "knockout"
    seated = any(player in seats for seats in (*tables, byes))
    return narrowed and t.entrants[player].ranked and not seated
