"""A search for hands, from its address to its results. A form's empty fields mean "any"."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Annotated, Any, cast

from fastapi import Depends, Query
from msgspec import Struct

from application.club import Club
from domain.errors import Malformed
from domain.games import GAMES
from domain.players import LONGEST_HANDLE, player_id
from projections.base import PAGE_SIZE
from projections.catalogue import SeatRole
from projections.finding import FOR_EVER, FoundHand, HandSearch
from projections.players import Player
from web.listings import handles_in
from web.visit import PageVisit
from web.wording.hands import OUTCOMES


def _one_of(choices: Iterable[str], description: str | None = None) -> Any:
    return Query(pattern=f"^({'|'.join(choices)})?$", description=description)


_Who = Annotated[str, Query(max_length=LONGEST_HANDLE, description="An id, or part of a name.")]
_Day = Annotated[str, _one_of(["[0-9]{4}-[0-9]{2}-[0-9]{2}"], "In the club's zone; included.")]
_Flag = Annotated[str, _one_of(["true", "false"])]
Before = Annotated[str, _one_of(["-?[0-9]{1,15}_[0-9]{1,18}"], "The `next` of the page before.")]


@dataclass(frozen=True)
class Filters:
    player: _Who = ""
    opponent: _Who = ""
    role: Annotated[str, _one_of(["soloist", "opponent"], "That of `player`.")] = ""
    game: Annotated[str, _one_of(GAMES)] = ""
    tournament: Annotated[str, _one_of(["t[0-9a-f]{24}"])] = ""
    since: _Day = ""
    until: _Day = ""
    bid: Annotated[str, _one_of(["[1-9][0-9]{0,2}"])] = ""
    outcome: Annotated[str, _one_of(OUTCOMES)] = ""
    escaped: _Flag = ""
    disputed: _Flag = ""

    def given(self) -> dict[str, str]:
        return {name: value for name, value in asdict(self).items() if value}


AskedFilters = Annotated[Filters, Depends()]


class HandList(Struct, frozen=True):
    """`handles` names these hands' players, by id. `next` is null on the last page."""

    items: list[FoundHand]
    handles: dict[str, str]
    next: str | None


class NameUnclear(Malformed):
    def __init__(self, field: str, name: str, candidates: list[Player]) -> None:
        super().__init__("name_fits_several" if candidates else "name_fits_nobody", name=name)
        self.field = field
        self.candidates = candidates


def search_of(visit: PageVisit, asked: Filters) -> HandSearch:
    if asked.role and not asked.player.strip():
        raise Malformed("role_needs_player")
    zone = visit.settings.zone
    since = _midnight(asked.since, "since", zone) if asked.since else -FOR_EVER
    until = _midnight(asked.until, "until", zone, later=1) if asked.until else FOR_EVER
    if until <= since:
        raise Malformed("dates_reversed")
    return HandSearch(
        player=_player(visit.club, "player", asked.player.strip()),
        opponent=_player(visit.club, "opponent", asked.opponent.strip()),
        role=cast(SeatRole | None, asked.role or None),
        tournament=asked.tournament or None,
        game=asked.game or None,
        bid=int(asked.bid) if asked.bid else None,
        outcome=asked.outcome or None,
        escaped=asked.escaped == "true" if asked.escaped else None,
        disputed=asked.disputed == "true" if asked.disputed else None,
        since=since,
        until=until,
    )


def hands_found(
    club: Club, search: HandSearch, before: str = "", size: int = PAGE_SIZE
) -> HandList:
    at, _, position = before.partition("_")
    hands, more = club.reads.finder.page(search, (int(at), int(position)) if at else None, size)
    return HandList(hands, handles_in(club, hands), f"{more[0]}_{more[1]}" if more else None)


def _player(club: Club, field: str, typed: str) -> str | None:
    if not typed:
        return None
    players = club.reads.players
    if known := players.get(typed) or players.get(player_id(typed)):
        return known.id
    fitting = players.search(typed).items
    if len(fitting) != 1:
        raise NameUnclear(field, typed, fitting)
    return fitting[0].id


def _midnight(text: str, field: str, zone: tzinfo, later: int = 0) -> int:
    try:
        day = date.fromisoformat(text) + timedelta(days=later)
        return int(datetime.combine(day, time(), zone).timestamp()) * 1000
    except ValueError, OverflowError:
        raise Malformed("bad_parameter", name=field) from None
