"""Compares the read models with a fresh fold of the log. It mends nothing."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import zip_longest
from typing import Any

from sqlalchemy import Connection, Engine, Table, column, create_engine, inspect, select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.pool import StaticPool

from application.audit.rows import RawLog, printable
from application.log.store import PAGE_SIZE
from domain.chain import Entry
from domain.faults import Fault
from projections import progress
from projections.base import VIEWS
from projections.hands import NO_DEAL, hands
from projections.projector import Projector

SCRATCH_KILOBYTES = 64_000  # Beyond this, the fresh read models spill to the disk.

# SQLite's own message may quote damaged bytes, and then cannot be decoded.
_UNREADABLE = (SQLAlchemyError, UnicodeDecodeError)


@contextmanager
def snapshot_of(views: Engine, log: RawLog) -> Iterator[ViewCheck]:
    """The read models as they are now, however far a server takes them meanwhile."""
    # With no name, SQLite keeps the database in a private file that vanishes with the connection.
    scratch = create_engine("sqlite://", creator=lambda: sqlite3.connect(""), poolclass=StaticPool)
    with ExitStack() as stack:
        stack.callback(scratch.dispose)
        check = ViewCheck(stack.enter_context(scratch.connect()), log)
        check.look_at(lambda: stack.enter_context(views.connect()))
        yield check


class ViewCheck:
    def __init__(self, fresh: Connection, log: RawLog) -> None:
        self.position = 0
        self.outdated = False  # The next opening replaces them, so they are not compared.
        self._stored: Connection | None = None
        self._fault: Fault | None = None
        self._fresh = fresh
        self._log = log
        self._projector = Projector(log.read)
        self._waiting: list[Entry] = []
        self.topics = frozenset(self._projector.topics)
        fresh.exec_driver_sql(f"PRAGMA cache_size=-{SCRATCH_KILOBYTES}")
        VIEWS.create_all(fresh)

    def look_at(self, connect: Callable[[], Connection]) -> None:
        try:
            db = connect()
            if db.dialect.name == "sqlite":
                db.exec_driver_sql("BEGIN")
            else:
                db.execution_options(isolation_level="REPEATABLE READ")
            if not any(name.startswith(progress.PREFIX) for name in inspect(db).get_table_names()):
                return  # They are built at the next start.
            if progress.is_of_another_version(db):
                self.outdated = True
            elif progress.is_current(db) and type(reached := progress.position(db)) is int:
                self._stored, self.position = db, reached
            else:
                self._fault = Fault("views_unreadable")
        except _UNREADABLE:
            self._fault = Fault("views_unreadable")

    def fold(self, entry: Entry) -> None:
        """Takes the entries of `topics`, in order."""
        if entry.position <= self.position:
            self._waiting.append(entry)
            if len(self._waiting) >= PAGE_SIZE:
                self._flush()

    def compare(self) -> int:
        """Gives the number of rows."""
        self._flush()
        if self._fault:
            raise self._fault
        if (stored := self._stored) is None:
            return 0
        tables = [table for table in VIEWS.sorted_tables if table is not progress.progress]
        try:
            return sum(_compare(table, stored, self._fresh) for table in tables)
        except _UNREADABLE:
            raise Fault("views_unreadable") from None

    def hand_not_in_log(self, after: int, before: int) -> str | None:
        """A hand that the read models saw between two positions, and the log no longer has."""
        if self._stored is None:
            return None
        seen = select(hands.c.id).where(hands.c.position > after, hands.c.position < before)
        seen = seen.where(hands.c.deal_key != NO_DEAL)
        with suppress(*_UNREADABLE):
            for id in self._stored.scalars(seen.order_by(hands.c.position)).all():
                if self._log.row(id, 1) is None:
                    return printable(id)
        return None

    def _flush(self) -> None:
        entries, self._waiting = self._waiting, []
        if entries and self._fault is None:
            try:
                self._projector.apply(self._fresh, entries)
            except Exception:  # Only a forged event gets here, and the log's own checks name it.
                self._fault = Fault("views_unfoldable")


def _compare(table: Table, stored: Connection, fresh: Connection) -> int:
    names, key = table.c.keys(), table.primary_key.columns.keys()
    # Untyped columns give the values as they are stored.
    query: Any = select(*map(column, names)).select_from(table).order_by(*map(column, key))
    query, count = query.execution_options(yield_per=PAGE_SIZE), 0

    def key_of(row: Any) -> str:
        return " / ".join(printable(row[names.index(name)]) for name in key)

    def fault_between(found: Any, right: Any) -> Fault:
        if found and right and key_of(found) == key_of(right):
            name = next(n for n, a, b in zip(names, found, right, strict=True) if a != b)
            return Fault("view_edited", table=table.name, row=key_of(right), column=name)
        extra = right is None or (found is not None and _has(stored, table, right))
        code = "view_row_added" if extra else "view_row_removed"
        return Fault(code, table=table.name, row=key_of(found if extra else right))

    with stored.execute(query) as found_rows, fresh.execute(query) as right_rows:
        for found, right in zip_longest(found_rows.partitions(), right_rows.partitions()):
            if found != right:
                pairs = zip_longest(found or (), right or ())
                raise next(fault_between(*pair) for pair in pairs if pair[0] != pair[1])
            count += len(found)
    return count


def _has(db: Connection, table: Table, row: Any) -> bool:
    same_key = [part == row._mapping[part.name] for part in table.primary_key]
    return db.execute(select(*table.primary_key).where(*same_key)).first() is not None
