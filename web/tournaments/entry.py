"""A player's own part in a tournament: where they are, and what they can do now."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from application.club import Club
from domain.errors import Refused
from domain.events import Event
from tournaments.commands.base import Command
from tournaments.commands.restores import CutAgain
from tournaments.commands.roster import CheckIn, Enter, Withdraw
from tournaments.events import Entered
from tournaments.state import Tournament
from web.tournaments.overview import EntrantView, entrant_view
from web.tournaments.standings import StandingRow, is_out, standing_row

Step = Literal["register", "join_waiting_list", "enter_late", "check_in", "cut_again"]
Request = Literal["enter", "check_in", "cut_again", "withdraw"]

_ENTERING: dict[str, Step] = {
    "registered": "register",
    "waiting": "join_waiting_list",
    "playing": "enter_late",
}


class OwnEntry(Struct, frozen=True):
    """`table`, `seat` and `bye` are in the round being played."""

    entrant: EntrantView | None
    standing: StandingRow | None
    table: int | None
    seat: int | None
    bye: bool
    next_step: Step | None
    may_withdraw: bool


def own_entry(club: Club, t: Tournament, player: str) -> OwnEntry:
    """For nobody in particular, `player` is empty."""
    now, live, entrant = club.clock.now(), t.live_round, t.entrants.get(player)
    standing = club.reads.standings.of_player(t.id, player) if entrant else None
    seated = live.seat_of(player) if live else None
    # Someone who missed a cut has finished. Withdrawing would only cost them their place.
    finished = standing is not None and is_out(standing)
    return OwnEntry(
        entrant=entrant_view(t, entrant) if entrant else None,
        standing=standing_row(standing) if standing else None,
        table=seated[0].number if seated else None,
        seat=seated[1] if seated else None,
        bye=live is not None and player in live.byes,
        next_step=_next_step(t, player, now),
        may_withdraw=not finished and bool(_would_do(Withdraw(player), t, now)),
    )


async def change_entry(
    club: Club, id: str, player: str, request: Request, words: str = ""
) -> Tournament:
    club.tournaments.entry_changes.spend(player)
    if request == "enter":
        return await club.tournaments.enter(id, player, player, words=words)
    if request == "cut_again":
        return await club.tournaments.execute(id, CutAgain(player, words), player)
    own = (table for table in club.tables.of(player) if table.id.startswith(id) and table.playing)
    if request != "check_in" and any(t.fine_for(t.seat_of(player)) is not None for t in own):
        raise Refused("leave_table_first")  # Or withdrawing would be an escape without its fine.
    command = CheckIn(player, words) if request == "check_in" else Withdraw(player)
    return await club.tournaments.execute(id, command, player)


def _next_step(t: Tournament, player: str, now: int) -> Step | None:
    if _would_do(CheckIn(player), t, now):
        return "check_in"
    if _would_do(CutAgain(player, "any"), t, now):
        return "cut_again"
    events = _would_do(Enter(player, handle=""), t, now)
    return next((_ENTERING[event.status] for event in events if isinstance(event, Entered)), None)


def _would_do(command: Command, t: Tournament, now: int) -> Sequence[Event]:
    """Asks the rules themselves, so that a button is offered just when it would work."""
    try:
        return command.decide(t, now)
    except Refused:
        return ()
