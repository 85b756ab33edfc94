"""The entrants and the contact list, as only directors see them."""

from typing import Literal
from weakref import WeakKeyDictionary

from msgspec import Struct

from application.club import Club
from application.roster.contacts import NO_CONTACT, Contacts
from application.roster.finding import card_code, name_order, spellings
from projections.base import Page
from projections.players import folded
from tournaments.state import Entrant, EntrantStatus, Status, Tournament
from web.tournaments.overview import version_of
from web.tournaments.parts import page_of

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


class ContactRow(Struct, frozen=True):
    player: str
    handle: str
    phone: str
    club_number: str


_Searchable = list[tuple[str, ContactRow]]
_sorted: WeakKeyDictionary[Contacts, tuple[int, _Searchable]] = WeakKeyDictionary()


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


def contact_list(club: Club, q: str, page: int) -> Page[ContactRow]:
    rows, wanted = _all_contacts(club), folded(q)
    return page_of([row for text, row in rows if wanted in text], page, lambda row: row)


def _all_contacts(club: Club) -> _Searchable:
    """No database sorts by pinyin, so the list is sorted here, again whenever it has changed."""
    source = club.roster.contacts
    fingerprint, kept = source.fingerprint(), _sorted.get(source)
    if kept and kept[0] == fingerprint:
        return kept[1]
    contacts = source.of()
    rows = [
        ContactRow(id, player.handle, contacts[id].phone, contacts[id].number)
        for id, player in club.reads.players.by_id(contacts).items()
    ]
    rows.sort(key=lambda row: name_order(row.handle))
    searchable = [(folded(f"{row.handle}|{row.phone}|{row.club_number}"), row) for row in rows]
    if len(rows) == len(contacts):  # Otherwise the read models are a moment behind.
        _sorted[source] = fingerprint, searchable
    return searchable


def _tables(t: Tournament) -> dict[str, int]:
    tables = t.live_round.tables if t.live_round else ()
    return {player: table.number for table in tables for player in table.seats}
