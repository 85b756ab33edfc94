"""The entrants as the check-in desk sees them, which is for directors only."""

from typing import Literal

from msgspec import Struct

from application.club import Club
from application.roster.contacts import NO_CONTACT
from application.roster.finding import card_code, spellings
from tournaments.state import Entrant, EntrantStatus, Status, Tournament
from web.tournaments.overview import version_of

Presence = Literal["here", "expected", "gone"]


class DeskRow(Struct, frozen=True):
    """`number` is the entry's, which is public. `club_number` came from a list, and `code` is on
    the player's card. `table` is theirs in the round being played."""

    player: str
    handle: str
    number: int
    club_number: str
    phone: str
    code: str
    spellings: tuple[str, ...]
    status: EntrantStatus
    presence: Presence
    table: int | None


class Desk(Struct, frozen=True):
    version: int
    status: Status
    entrants: list[DeskRow]


def presence(entrant: Entrant) -> Presence:
    if entrant.status in ("withdrawn", "disqualified"):
        return "gone"
    arrived = entrant.checked_in and entrant.status != "no_show"
    return "here" if arrived or entrant.status == "playing" else "expected"


def desk_of(club: Club, id: str) -> Desk:
    """The version is read first, so that it is never newer than what it comes with."""
    version, t = version_of(club, id), club.tournaments.state(id)
    people = sorted((one for one in t.entrants.values() if not one.bot), key=lambda e: e.number)
    contacts, tables = club.roster.contacts.of(t.entrants), _tables(t)
    rows = [
        DeskRow(
            player=one.player,
            handle=one.handle,
            number=one.number,
            club_number=contacts.get(one.player, NO_CONTACT).number,
            phone=contacts.get(one.player, NO_CONTACT).phone,
            code=card_code(one.player),
            spellings=spellings(one.handle),
            status=one.status,
            presence=presence(one),
            table=tables.get(one.player),
        )
        for one in people
    ]
    return Desk(version, t.status, rows)


def _tables(t: Tournament) -> dict[str, int]:
    tables = t.live_round.tables if t.live_round else ()
    return {player: table.number for table in tables for player in table.seats}
