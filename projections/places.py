"""A page of a ranking, read from an index on its points without ranking everyone above it."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import ColumnElement, Select, func, select

from projections.base import Page, Queries, rows_before
from projections.players import players


class RankingQueries(Queries):
    def _ranking[T](
        self,
        points: ColumnElement[int],
        among: ColumnElement[bool],
        query: Select[*tuple[Any, ...]],
        page: int,
        size: int,
        build: Callable[[int, Any], T],
    ) -> Page[T]:
        """`query` has the points and the players, and `build` takes a place and one of its rows.

        Equal points share a place, and are listed by handle.
        """
        skipped, ahead = rows_before(page, size), 0
        query = query.where(among).order_by(points.desc(), players.c.handle)
        if skipped:
            first = select(points).where(among).order_by(points.desc()).offset(skipped).limit(1)
            top = first.correlate(None).scalar_subquery()
            most, ahead = self._rows(select(top, func.count()).where(among, points > top))[0]
            if most is None:
                return Page([], page, False)
            query = query.where(points <= most)
        rows = self._rows(query.offset(skipped - ahead).limit(size + 1))
        places = {rows[0].points: ahead + 1} if rows else {}
        items = [
            build(places.setdefault(row.points, place), row)
            for place, row in enumerate(rows[:size], skipped + 1)
        ]
        return Page(items, page, len(rows) > size)
