"""A player's ledger as a statement: each line with the total after it, and the ruling behind it."""

from typing import Any

from sqlalchemy import case, func, select

from projections.base import Page, Queries
from projections.cases import read_ruling, rulings
from projections.hands import hands
from projections.ledger import LedgerLine, ledger, totals
from tournaments.docket import Ruling
from tournaments.paper import Source


class StatementLine(LedgerLine, frozen=True):
    """`total` is the sum of the rated lines up to and including this one."""

    total: int
    ruling: Ruling | None
    source: Source


class StatementQueries(Queries):
    def lines(self, player: str, game: str, page: int = 1) -> Page[StatementLine]:
        """Newest first."""
        newest_first = (ledger.c.position.desc(), ledger.c.line.desc())
        counting = case((ledger.c.rated, ledger.c.points), else_=0)
        # Back from today's total, so that the first page need not add up a whole career.
        since = func.sum(counting).over(order_by=newest_first, rows=(None, 0)) - counting
        today = select(totals.c.points).where(totals.c.player == player, totals.c.game == game)
        ruling = select(rulings.c.json).where(rulings.c.position == ledger.c.position)
        source = select(hands.c.source).where(hands.c.id == ledger.c.hand)
        query = (
            select(*(ledger.c[name] for name in LedgerLine.__struct_fields__))
            .add_columns((func.coalesce(today.scalar_subquery(), 0) - since).label("total"))
            .add_columns(ruling.scalar_subquery().label("ruling"))
            .add_columns(source.scalar_subquery().label("source"))
            .where(ledger.c.player == player, ledger.c.game == game)
            .order_by(*newest_first)
        )
        return self._page(query, page, _line)


def _line(row: Any) -> StatementLine:
    ruling = read_ruling(row.ruling) if row.ruling else None
    return StatementLine(**{**row._mapping, "total": int(row.total), "ruling": ruling})
