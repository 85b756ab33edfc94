"""Who each row of a list is: a new player, a member, or a question for the director."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from application.accounts.names import free_handles
from application.roster.contacts import NO_CONTACT, Contact
from application.roster.model import LeftOut, Listed, Reading, place
from domain.errors import Malformed
from domain.players import name_in
from projections.namesakes import name_key
from projections.players import Player, folded
from tournaments.state import EntrantStatus, Tournament

MOST_CANDIDATES = 20

Verdict = Literal["new", "member", "entered", "undecided", "repeated", "disqualified"]


class Candidate(Struct, frozen=True):
    """A member of that name. `status` is theirs in this tournament, if they have entered."""

    handle: str
    phone: str
    number: str
    status: EntrantStatus | None


class Match(Struct, frozen=True):
    """`handle` is the member that the row is taken for, and `new_handle` what a new player would
    be called. A `repeated` row has the name and the numbers of an earlier one."""

    listed: Listed
    verdict: Verdict
    handle: str | None
    new_handle: str
    candidates: list[Candidate]


class Preview(Struct, frozen=True):
    matches: list[Match]
    left_out: list[LeftOut]


def preview(
    t: Tournament,
    reading: Reading,
    members: defaultdict[str, list[Player]],
    contacts: dict[str, Contact],
) -> Preview:
    _check_numbers(reading.people)
    groups: defaultdict[str, list[Listed]] = defaultdict(list)
    for one in reading.people:
        groups[name_key(one.name)].append(one)
    matches = {}
    for key, group in groups.items():
        candidates = [_candidate(t, p, contacts) for p in members[key] if not p.bot]
        handles = free_handles(name_in(group[0].name), (p.handle for p in members[key]))
        matches[key] = _namesakes(t, group, candidates, handles)
    return Preview([next(matches[name_key(one.name)]) for one in reading.people], reading.left_out)


def is_in(t: Tournament, status: EntrantStatus | None) -> bool:
    """Once play has begun, the waiting list holds no place."""
    return status in ("registered", "playing") or (status == "waiting" and t.status != "running")


def _namesakes(
    t: Tournament, group: list[Listed], candidates: list[Candidate], handles: Iterator[str]
) -> Iterator[Match]:
    """The rows of one name, in their order."""
    details = [
        (one.name if "#" in one.name else "", _digits(one.phone), one.number) for one in group
    ]
    alone = len(group) == 1 or (len(set(details)) == 1 and any(details[0]))
    phones, numbers = Counter(d[1] for d in set(details)), Counter(d[2] for d in set(details))
    seen, taken = set(), set()
    for index, (one, own) in enumerate(zip(group, details, strict=True)):
        member = _member(one, candidates, alone)
        distinct = own[0] or (own[1] and phones[own[1]] == 1) or (own[2] and numbers[own[2]] == 1)
        verdict: Verdict = "undecided"
        if any(own) and own in seen:
            verdict, member = "repeated", None
        elif member and member.handle not in taken:
            taken.add(member.handle)
            verdict = "entered" if is_in(t, member.status) else "member"
            verdict = "disqualified" if member.status == "disqualified" else verdict
        elif not candidates and (index == 0 or distinct):
            verdict = "new"
        seen.add(own)
        handle = member.handle if member and verdict != "undecided" else None
        yield Match(one, verdict, handle, next(handles), candidates[:MOST_CANDIDATES])


def _member(one: Listed, candidates: list[Candidate], alone: bool) -> Candidate | None:
    """The member whom the row can only mean. Numbers change between lists, so only a phone number
    can tell against one."""
    if one.name != name_in(one.name):
        return next((c for c in candidates if folded(c.handle) == folded(one.name)), None)
    phone = _digits(one.phone)
    possible = [c for c in candidates if not phone or _digits(c.phone) in ("", phone)]
    by_phone = [c for c in possible if phone and _digits(c.phone)]
    by_number = [c for c in possible if one.number and c.number == one.number]
    fitting = by_phone or by_number or (possible if alone and len(candidates) == 1 else [])
    return fitting[0] if len(fitting) == 1 else None


def _candidate(t: Tournament, player: Player, contacts: dict[str, Contact]) -> Candidate:
    contact, entrant = contacts.get(player.id, NO_CONTACT), t.entrants.get(player.id)
    status = entrant.status if entrant else None
    return Candidate(player.handle, contact.phone, contact.number, status)


def _digits(phone: str) -> str:
    """Without spaces or the country's code, and empty for such as 无."""
    digits = re.sub(r"\D", "", unicodedata.normalize("NFKC", phone))
    return digits[-11:] if len(digits) >= 7 else ""


def _check_numbers(people: list[Listed]) -> None:
    holders: dict[str, Listed] = {}
    for one in people:
        first = holders.setdefault(folded(one.number), one)
        if any(map(str.isdigit, one.number)) and name_key(first.name) != name_key(one.name):
            rows = {"first": place(first.sheet, first.row), "row": place(one.sheet, one.row)}
            raise Malformed("list_number_twice", text=one.number, **rows)
