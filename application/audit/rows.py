"""The log's rows as the database holds them, trusting nothing, and never writing."""

import re
from binascii import unhexlify
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cache, partial
from typing import Any, NamedTuple

from sqlalchemy import URL, Connection, Select, column, create_engine, func, inspect, select, table

from application.databases import LOCK_TIMEOUT_SECONDS, Databases, reading
from application.log.backend import LOG_FILE
from application.log.mapper import HASH_SIZE, Tip, entry_from
from application.log.store import PAGE_SIZE
from domain.chain import NO_HASH, Entry, link
from domain.errors import Refused
from domain.faults import Fault
from projections.base import storage_failure

BEFORE_ALL = -(2**63)  # A row that was put in by hand can have any position.

_START = 0, NO_HASH
_LINE = re.compile(rb"([a-z0-9]{1,40})\t([0-9]{1,9})\t([a-z0-9._]{1,80})\t([0-9a-f]{64})\t(.*)\n")


class Row(NamedTuple):
    """Until `Chains.check` has passed it, a field may hold a value of any type."""

    position: int
    stream: str
    version: int
    topic: str
    state: bytes

    @property
    def hash(self) -> bytes:
        return self.state[:HASH_SIZE]


_as_row = partial(tuple.__new__, Row)  # `Row._make`, without a call into Python for each.


def line_of(row: Row) -> bytes:
    """An event as bundles and backups hold it."""
    head = f"{row.stream}\t{row.version}\t{row.topic}\t{row.hash.hex()}\t"
    return head.encode() + row.state[HASH_SIZE:] + b"\n"


def row_in(line: bytes, position: int) -> Row | None:
    if (parts := _LINE.fullmatch(line)) is None:
        return None
    stream, version, topic, own_hash, body = parts.groups()
    return Row(position, stream.decode(), int(version), topic.decode(), unhexlify(own_hash) + body)


def fault_in(code: str, row: Row) -> Fault:
    version = row.version if type(row.version) is int else "?"
    return Fault(code, stream=printable(row.stream), version=version)


def printable(value: object) -> str:
    """A damaged row can hold anything, and it ends up on a terminal."""
    return "".join(char if char.isprintable() else "?" for char in str(value)[:40])


def is_well_typed(row: Row) -> bool:
    _, stream, version, topic, state = row
    return type(stream) is type(topic) is str and type(version) is int and type(state) is bytes


def entry_of(row: Row) -> Entry:
    try:
        return entry_from(*row)
    except Refused:
        raise fault_in("event_unreadable", row) from None


class RawLog:
    """The library's reader fails on a damaged row without saying which, and hides positions."""

    def __init__(self, databases: Databases) -> None:
        self._own_engine = not databases.url
        if databases.url:
            self._engine, name, position = databases.accounts, "sandayi_events", "notification_id"
        else:
            url = URL.create("sqlite", database=str(databases.folder / LOG_FILE))
            options = {"timeout": LOCK_TIMEOUT_SECONDS}
            self._engine = create_engine(url, connect_args=options, max_overflow=50)
            name, position = "stored_events", "rowid"
        names = (position, "originator_id", "originator_version", "topic", "state")
        self._table = table(name, *map(column, names))
        self._position, self._stream, self._version, self._topic, _ = self._table.c

    def exists(self) -> bool:
        with self._reading() as db:
            return inspect(db).has_table(self._table.name)

    def end(self) -> int:
        with self._reading() as db:
            return db.scalar(select(func.max(self._position)).select_from(self._table)) or 0

    def between(
        self, after: int, until: int, topics: Collection[str] = (), size: int = PAGE_SIZE
    ) -> Iterator[Row]:
        """In the log's order, `size` to a query. It gives every row before an unreadable one."""
        query = select(self._table).where(self._position <= until).order_by(self._position)
        if topics:
            query = query.where(self._topic.in_(topics))
        while after < until:
            try:
                rows = self._rows(query.where(self._position > after).limit(size))
            except Refused:
                if size == 1:
                    raise
                size = 1
                continue
            yield from rows
            # A corrupt file can give rows out of order, and must not send us round in circles.
            after = max(rows[-1].position, after + 1) if len(rows) == size else until

    def row(self, stream: str, version: int) -> Row | None:
        return next(iter(self._rows(self._of(stream).where(self._version == version))), None)

    def last(self, stream: str) -> Row | None:
        return next(
            iter(self._rows(self._of(stream).order_by(self._version.desc()).limit(1))), None
        )

    def chained(self, stream: str, until: int | None = None) -> list[Row]:
        """A stream from its start, with every hash recomputed."""
        query = self._of(stream).order_by(self._version)
        rows = self._rows(query if until is None else query.where(self._version <= until))
        chains = Chains()
        for row in rows:
            chains.check(row)
        return rows

    def remembering(self) -> RawLog:
        """The same log, for one short piece of work that comes back to the same streams."""
        log, chained = copy(self), cache(self.chained)
        log.chained = lambda stream, until=None: chained(stream, until)  # type: ignore[method-assign]
        return log

    def read(self, stream: str, after: int = 0, until: int | None = None) -> list[Entry]:
        return [entry_of(row) for row in self.chained(stream, until)[after:]]

    def tip_before(self, row: Row) -> Tip:
        """Where the row's stream stood when the row was written."""
        if row.version == 1:
            return Tip(row.stream)
        before = self.row(row.stream, row.version - 1) if row.version > 1 else None
        if before is None or not is_well_typed(before):
            raise fault_in("event_missing", row._replace(version=max(row.version - 1, 1)))
        if before.position > row.position:
            raise fault_in("event_out_of_order", row)
        return Tip(row.stream, before.version, before.hash)

    def file_damage(self) -> str | None:
        """Streams are read through an index, which a pass in the log's order never touches."""
        if not self._own_engine:
            return None
        with self._reading() as db:
            found = str(db.exec_driver_sql("PRAGMA integrity_check(1)").scalar())
        return None if found == "ok" else " ".join(found.split())

    def close(self) -> None:
        if self._own_engine:
            self._engine.dispose()

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        try:
            with reading(self._engine) as db:
                yield db
        except UnicodeDecodeError:  # SQLite's own message quoted the damaged bytes.
            raise Refused("storage_unavailable", detail="malformed database") from None

    def _of(self, stream: str) -> Select[*tuple[Any, ...]]:
        return select(self._table).where(self._stream == stream)

    def _rows(self, query: Select[*tuple[Any, ...]]) -> list[Row]:
        with self._reading() as db, db.execute(query) as result:
            try:
                # Straight from the driver: SQLAlchemy's own rows would double the cost.
                return list(map(_as_row, result.cursor.fetchall()))
            except db.dialect.loaded_dbapi.Error as error:
                raise storage_failure(error) from error


class Chains:
    """Checks rows as they come in the log's order, remembering only recent streams."""

    MOST_REMEMBERED = 20_000

    def __init__(self, log: RawLog | None = None) -> None:
        """With no log to look things up in, it forgets nothing."""
        self._log = log
        self._tips: dict[str, tuple[int, bytes]] = {}

    def check(self, row: Row) -> bytes:
        """Gives the row's hash."""
        if not is_well_typed(row):
            raise fault_in("event_unreadable", row)
        _, stream, version, topic, state = row
        reached, previous = self._tips.get(stream, _START)
        if version != reached + 1:
            if self._log is None:
                raise fault_in("event_missing", row._replace(version=reached + 1))
            previous = self._log.tip_before(row).hash
        own = link(previous, stream, version, topic, state[HASH_SIZE:])
        if state[:HASH_SIZE] != own:
            raise fault_in("event_changed", row)
        if not reached and self._log and len(self._tips) >= self.MOST_REMEMBERED:
            self._tips.clear()
        self._tips[stream] = version, own
        return own
