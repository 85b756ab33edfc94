"""Searches of the catalogue. Their cost follows the size of a page, and not that of the club."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import BigInteger, Connection, Select, bindparam, func, select, tuple_

from domain.events import Scores
from domain.hand import ABANDONED
from projections.base import PAGE_SIZE, Queries
from projections.catalogue import (
    CARDS,
    ROLES,
    WHOLE_CLUB,
    HandCard,
    Kind,
    SeatRole,
    duel_scope,
    index,
    read_card,
    role_scope,
)
from projections.hands import HandSummary

# When a hand was played, and its position in the log. Lists run down from the highest.
Mark = tuple[int, int]
FOR_EVER = 1 << 62


class HandSearch(Struct, frozen=True, kw_only=True):
    """`role` is that of `player`, and `opponent` was on the other side. `until` is excluded."""

    player: str | None = None
    opponent: str | None = None
    role: SeatRole | None = None
    tournament: str | None = None
    game: str | None = None
    bid: int | None = None
    outcome: str | None = None
    escaped: bool | None = None
    disputed: bool | None = None
    since: int = -FOR_EVER
    until: int = FOR_EVER

    def takes(self, kind: Kind) -> bool:
        return all(getattr(self, name) in (None, value) for name, value in kind._asdict().items())

    def scopes(self) -> list[str]:
        player, opponent = self.player, self.opponent
        roles = [self.role] if self.role else ROLES
        if player and opponent:
            duels = {"soloist": (player, opponent), "opponent": (opponent, player)}
            return [duel_scope(*duels[role]) for role in roles if role in duels]
        if player:
            return [role_scope(player, role) for role in roles]
        if opponent:
            return [role_scope(opponent, "soloist"), role_scope(opponent, "opponent")]
        return [self.tournament or WHOLE_CLUB]


class FoundHand(HandSummary, frozen=True, kw_only=True):
    """`scores` are as played. All else follows the rulings: `counted` is null if it is void."""

    counted: Scores | None
    changed: bool  # By a ruling.
    disputed: bool


class HandFinder(Queries):
    def page(
        self, search: HandSearch, before: Mark | None = None, size: int = PAGE_SIZE
    ) -> tuple[list[FoundHand], Mark | None]:
        """Newest first. Gives also what to pass as `before` for more, if there are any."""
        with self._reading() as db:
            marks = _newest(db, search, before or (FOR_EVER, 0), size + 1)
            positions = [position for _, position in marks[:size]]
            cards = {row.position: row.card for row in db.execute(CARDS, {"positions": positions})}
        found = [_found(read_card(cards[position])) for position in positions]
        return found, marks[size - 1] if len(marks) > size else None

    def pages(self, search: HandSearch, size: int = 200) -> Iterator[list[FoundHand]]:
        found, before = self.page(search, None, size)
        yield found
        while before:
            found, before = self.page(search, before, size)
            yield found

    def kinds(self) -> list[Kind]:
        """Of all the club's open hands."""
        with self._reading() as db:
            found = db.scalars(select(_kinds().c.kind), {"scope": WHOLE_CLUB})
            return [Kind.read(kind) for kind in found if kind]


def _newest(db: Connection, search: HandSearch, before: Mark, count: int) -> list[Mark]:
    """Merges the runs that match, the freshest first, until none can add to the page."""
    since, until = search.since, search.until
    narrowed = bool(search.tournament and (search.player or search.opponent))
    if narrowed:  # To the event's dates, so that the rest of a career is not read.
        span = select(func.min(index.c.at), func.max(index.c.at))
        first, last = db.execute(span.where(index.c.scope == search.tournament)).one()
        if first is None:
            return []
        since, until = max(since, first), min(until, last + 1)
    at, position = min(before, (until, 0))
    terms = {"since": since, "at": at, "position": position, "event": search.tournament}
    runs = [
        (latest, scope, kind)
        for scope in search.scopes()
        for kind, latest in db.execute(_heads(narrowed), {**terms, "scope": scope})
        if latest is not None and search.takes(Kind.read(kind))
    ]
    marks: list[Mark] = []
    for latest, scope, kind in sorted(runs, reverse=True):
        if len(marks) == count:
            terms["since"] = oldest = marks[-1][0]
            if latest < oldest:
                break
        run = db.execute(_run(narrowed, count), {**terms, "scope": scope, "kind": kind})
        marks = sorted([*marks, *map(tuple, run)], reverse=True)[:count]
    return marks


@cache
def _kinds() -> Any:
    """A scope's distinct kinds and then a null, by one leap along the index for each."""
    lowest = select(func.min(index.c.kind)).where(index.c.scope == bindparam("scope"))
    kinds = select(lowest.scalar_subquery().label("kind")).cte("kinds", recursive=True)
    following = lowest.where(index.c.kind > kinds.c.kind).scalar_subquery()
    return kinds.union_all(select(following).where(kinds.c.kind.is_not(None)))


@cache
def _heads(narrowed: bool) -> Select[Any, Any]:
    kind = _kinds().c.kind
    latest = _in_range(kind, narrowed).with_only_columns(index.c.at).limit(1)
    return select(kind, latest.scalar_subquery())


@cache
def _run(narrowed: bool, count: int) -> Select[Any, Any]:
    return _in_range(bindparam("kind"), narrowed).limit(count)


def _in_range(kind: Any, narrowed: bool) -> Select[Any, Any]:
    mark = (index.c.at, index.c.position)
    before = tuple_(*(bindparam(column.name, type_=BigInteger) for column in mark))
    query = select(*mark).where(index.c.scope == bindparam("scope"), index.c.kind == kind)
    query = query.where(index.c.at >= bindparam("since"), tuple_(*mark) < before)
    query = query.order_by(*(column.desc() for column in mark))
    return query.where(index.c.tournament == bindparam("event")) if narrowed else query


def _found(card: HandCard) -> FoundHand:
    hand = card.hand
    assert hand  # Only open hands are in the index.
    counted = None if hand.voided else card.points
    played = None if hand.outcome == ABANDONED else hand.scores
    changed = card.ruled and counted != played
    return FoundHand(**asdict(hand), counted=counted, changed=changed, disputed=card.disputed)
