"""What the other structs are made of."""

from collections.abc import Callable, Sequence
from typing import Annotated

from fastapi import Query
from msgspec import Struct

from domain.players import LONGEST_HANDLE
from projections.base import LAST_PAGE, PAGE_SIZE, Page
from projections.players import folded
from tournaments.scoring import Score
from tournaments.state import Tournament

NameFilter = Annotated[str, Query(max_length=LONGEST_HANDLE, description="Part of a name.")]
OptionalPage = Annotated[int | None, Query(ge=1, le=LAST_PAGE, description="Counted from 1.")]


class Figure(Struct, frozen=True):
    """A score to two decimals, and as the whole number or fraction that places are decided on."""

    rounded: float
    exact: str


class Named(Struct, frozen=True):
    """Substitutes and the bots that fill tables are not `ranked`."""

    player: str
    handle: str
    bot: bool
    ranked: bool


def figure(score: Score) -> Figure:
    return Figure(round(score * 100) / 100, str(score))


def named(t: Tournament, player: str) -> Named:
    entrant = t.entrants[player]
    return Named(player, entrant.handle, entrant.bot, entrant.ranked)


def page_of[T, U](things: Sequence[T], page: int, build: Callable[[T], U]) -> Page[U]:
    start, end = (page - 1) * PAGE_SIZE, page * PAGE_SIZE
    return Page([build(thing) for thing in things[start:end]], page, len(things) > end)


def called(t: Tournament, name: str) -> set[str]:
    """The entrants whose name contains `name`."""
    if not (wanted := folded(name)):
        return set(t.entrants)
    return {one.player for one in t.entrants.values() if wanted in folded(one.handle)}
