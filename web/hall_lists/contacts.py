"""The contact list, which only directors see."""

from weakref import WeakKeyDictionary

from msgspec import Struct

from application.club import Club
from application.roster.contacts import Contacts
from application.roster.finding import name_order
from projections.base import Page
from projections.players import folded
from web.tournaments.parts import page_of


class ContactRow(Struct, frozen=True):
    player: str
    handle: str
    phone: str
    club_number: str


_Searchable = list[tuple[str, ContactRow]]
_sorted: WeakKeyDictionary[Contacts, tuple[int, _Searchable]] = WeakKeyDictionary()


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
