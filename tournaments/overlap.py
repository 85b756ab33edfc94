"""A person plays in one running tournament at a time, or an unattended seat would be fined."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from tournaments.events import Entered, Started
from tournaments.state import Tournament


def is_playing(t: Tournament, player: str) -> bool:
    """Whether the tournament has, or may yet have, a seat for this person."""
    entrant = t.entrants.get(player)
    if t.status != "running" or entrant is None or entrant.status != "playing":
        return False
    # Every hall has its own people for the stand-ins' names.
    return not (entrant.bot or entrant.is_filler or _is_out(t, player))


def without_overlap(
    decide: Callable[[Tournament], Sequence[Event]], t: Tournament, others: Sequence[Tournament]
) -> Sequence[Event]:
    """Whoever is busy elsewhere is absent from a start, and is refused a late entry."""

    def busy(player: str) -> bool:
        return any(is_playing(other, player) for other in others)

    events = decide(t)
    for event in events:
        if isinstance(event, Started):
            free = {player: one for player, one in t.entrants.items() if not busy(player)}
            return decide(replace(t, entrants=free))
        if isinstance(event, Entered) and t.status == "running" and busy(event.player):
            raise Refused("playing_elsewhere")
    return events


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
