"""A player's ledger as a statement: each line with the total after it, and the ruling behind it."""

from typing import Any

from sqlalchemy import ColumnElement, Table, bindparam, select

from projections.base import PAGE_SIZE, Page, Queries, page_from, rows_before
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


def _own(table: Table) -> ColumnElement[bool]:
    return (table.c.player == bindparam("player")) & (table.c.game == bindparam("game"))


_LAST = select(totals.c.lines).where(_own(totals)).scalar_subquery()
_RULING = select(rulings.c.json).where(rulings.c.position == ledger.c.position).scalar_subquery()
_SOURCE = select(hands.c.source).where(hands.c.id == ledger.c.hand).scalar_subquery()
_LINES = (
    select(*(ledger.c[name] for name in LedgerLine.__struct_fields__))
    .add_columns(ledger.c.total, _RULING.label("ruling"), _SOURCE.label("source"))
    .where(_own(ledger), ledger.c.number <= _LAST - bindparam("skipped"))
    .order_by(ledger.c.number.desc())
    .limit(PAGE_SIZE + 1)
)


class StatementQueries(Queries):
    def lines(self, player: str, game: str, page: int = 1) -> Page[StatementLine]:
        """Newest first."""
        rows = self._rows(_LINES, player=player, game=game, skipped=rows_before(page))
        return page_from(rows, page, _line)


def _line(row: Any) -> StatementLine:
    ruling = read_ruling(row.ruling) if row.ruling else None
    return StatementLine(**{**row._mapping, "ruling": ruling})
