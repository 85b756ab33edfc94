"""Who is where: the entrants, the tables in play and the draft, searched and a page at a time."""

from collections.abc import Iterable
from itertools import combinations
from typing import Literal

from msgspec import Struct

from domain.errors import Refused
from projections.base import PAGE_SIZE, Page
from projections.players import Player, folded
from tournaments.state import STILL_IN, Entrant, EntrantStatus, Round, Table, Tournament
from web.tournaments.parts import called, page_of

Among = Literal["all", "unchecked", "waiting", "left"]


class RosterRow(Struct, frozen=True):
    """`table` is the player's in the round being played, and `apart` whom they are kept from."""

    player: Player
    status: EntrantStatus
    ranked: bool
    checked_in: bool
    table: int | None
    pinned: int | None
    apart: list[Player]
    reason: str


class TableProgress(Struct, frozen=True):
    """`board` is being played or comes next. `hand` is the one in play."""

    number: int
    seats: list[Player]
    board: int
    boards: int
    hand: str | None
    done: bool
    time_called: bool
    extra_minutes: int
    deadline: int | None


class Flaw(Struct, frozen=True):
    """Two who meet again, two who were to be kept apart, or one who is `pinned` elsewhere."""

    kind: Literal["repeat", "together", "off_pin"]
    players: list[Player]
    rounds: list[int] = []
    pinned: int | None = None


class DraftTable(Struct, frozen=True):
    number: int
    seats: list[Player]
    flaws: list[Flaw]


class DraftPage(Page[DraftTable], frozen=True):
    """The counts are of the whole draft. If it fills several pages, flawed tables come first."""

    revision: int
    tables: int
    byes: list[Player]
    repeats: int
    unmet_wishes: int


def roster(t: Tournament, q: str = "", among: Among = "all", page: int = 1) -> Page[RosterRow]:
    """In the order of first entry."""
    wanted = (t.entrants[player] for player in called(t, q))
    entrants = sorted((one for one in wanted if _is_among(one, among)), key=lambda e: e.number)
    return page_of(entrants, page, lambda one: roster_row(t, one.player))


def roster_row(t: Tournament, player: str) -> RosterRow:
    one = t.entrant(player)
    seat = t.live_round.seat_of(player) if t.live_round else None
    others = sorted(p for pair in t.apart if player in pair for p in pair if p != player)
    return RosterRow(
        player=Player(player, one.handle, one.bot),
        status=one.status,
        ranked=one.ranked,
        checked_in=one.checked_in,
        table=seat[0].number if seat else None,
        pinned=one.pinned,
        apart=_named(t, others),
        reason=one.reason,
    )


def tables(t: Tournament, q: str = "", page: int = 1) -> Page[TableProgress]:
    """Those still playing come first."""
    if (live := t.live_round) is None:
        return Page([], page, False)
    numbers = _tables_found(t, [table.seats for table in live.tables], q)
    found = sorted(map(live.table, numbers), key=live.is_done)
    return page_of(found, page, lambda table: table_progress(t, live, table))


def table_progress(t: Tournament, live: Round, table: Table) -> TableProgress:
    return TableProgress(
        number=table.number,
        seats=_named(t, table.seats),
        board=table.boards_done + (not live.is_done(table)),
        boards=live.terms.hands,
        hand=table.in_play.hand if table.in_play else None,
        done=live.is_done(table),
        time_called=table.time_called,
        extra_minutes=table.extra_minutes,
        deadline=live.deadline(table),
    )


def draft(t: Tournament, q: str = "", page: int = 1) -> DraftPage:
    if t.draft is None:
        raise Refused("no_draft")
    seating = t.draft.tables
    # At a final table nobody can be seated elsewhere, so meeting again is no flaw.
    earlier = t.rounds if len(seating) > 1 or t.draft.byes else ()
    sat_at = [{p: n for n, seats in enumerate(r.drawn) for p in seats} for r in earlier]
    flaws = {n: _flaws(t, n, seats, sat_at) for n, seats in enumerate(seating, 1)}
    numbers = _tables_found(t, seating, q)
    if len(numbers) > PAGE_SIZE:
        numbers.sort(key=lambda number: not flaws[number])
    shown = page_of(numbers, page, lambda n: DraftTable(n, _named(t, seating[n - 1]), flaws[n]))
    kinds = [flaw.kind for own in flaws.values() for flaw in own]
    return DraftPage(
        items=shown.items,
        page=page,
        more=shown.more,
        revision=t.revision,
        tables=len(seating),
        byes=_named(t, t.draft.byes),
        repeats=kinds.count("repeat"),
        unmet_wishes=len(kinds) - kinds.count("repeat"),
    )


def _flaws(
    t: Tournament, number: int, seats: tuple[str, ...], sat_at: list[dict[str, int]]
) -> list[Flaw]:
    flaws = [
        Flaw("off_pin", _named(t, [player]), pinned=pinned)
        for player in seats
        if (pinned := t.entrants[player].pinned) not in (None, number)
    ]
    for a, b in combinations(seats, 2):
        if (a, b) in t.apart or (b, a) in t.apart:
            flaws.append(Flaw("together", _named(t, (a, b))))
        if met := [n for n, at in enumerate(sat_at, 1) if a in at and at[a] == at.get(b)]:
            flaws.append(Flaw("repeat", _named(t, (a, b)), met))
    return flaws


def _is_among(one: Entrant, among: Among) -> bool:
    if among == "unchecked":
        return one.ranked and one.status == "registered" and not (one.checked_in or one.bot)
    if among == "left":
        return one.status not in STILL_IN
    return among in ("all", one.status)


def _named(t: Tournament, players: Iterable[str]) -> list[Player]:
    return [Player(p, t.entrants[p].handle, t.entrants[p].bot) for p in players]


def _tables_found(t: Tournament, seating: Iterable[tuple[str, ...]], q: str) -> list[int]:
    """A search is for a table's number, or else for part of a name."""
    numbered, part = dict(enumerate(seating, 1)), folded(q)
    if by_number := [number for number in numbered if str(number) == part]:
        return by_number
    players = called(t, q)
    return [number for number, seats in numbered.items() if not players.isdisjoint(seats)]
