"""What every read model is made of."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

from msgspec import Struct
from sqlalchemy import Connection, Engine, Insert, MetaData, Row, Select, Table, Text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError

from domain.chain import Entry
from domain.errors import Refused
from domain.events import Event

VIEWS = MetaData()
PAGE_SIZE = 50
LAST_PAGE = 1_000_000

# Compared by bytes on both databases, so that lists come in the same order from either.
Key = Text().with_variant(Text(collation="C"), "postgresql")

# Reads a stream's entries after one version, up to and including another.
ReadStream = Callable[[str, int, int], list[Entry]]


class Projection(Protocol):
    @property
    def events(self) -> tuple[type[Event], ...]: ...

    def apply(self, db: Connection, entries: list[Entry]) -> None:
        """Folds entries of its `events`. The result must not depend on where pages end."""


class Page[T](Struct, frozen=True):
    items: list[T]
    page: int
    more: bool


def storage_failure(error: BaseException | None) -> Refused:
    """The database's words, up to where it starts to quote a value or a row."""
    words = re.split(r'\n| with text |: "', str(error).strip(), maxsplit=1)[0]
    return Refused("storage_unavailable", detail=words)


@contextmanager
def unavailable_on_error() -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        raise storage_failure(error.orig) from error


class Queries:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with unavailable_on_error(), self._engine.connect() as db:
            yield db

    def _rows(
        self, query: Select[*tuple[Any, ...]], **terms: object
    ) -> Sequence[Row[*tuple[Any, ...]]]:
        with self._reading() as db:
            return db.execute(query, terms).all()

    def _page[T](
        self,
        query: Select[*tuple[Any, ...]],
        page: int,
        build: Callable[[Any], T],
        size: int = PAGE_SIZE,
    ) -> Page[T]:
        """Never counts the rows, so that a first page costs the same however many there are."""
        rows = self._rows(query.limit(size + 1).offset(rows_before(page, size)))
        return page_from(rows, page, build, size)


def page_from[T](
    rows: Sequence[Any], page: int, build: Callable[[Any], T], size: int = PAGE_SIZE
) -> Page[T]:
    """`rows` start with the page's first, and go beyond its last if there are more."""
    return Page([build(row) for row in rows[:size]], page, len(rows) > size)


def rows_before(page: int, size: int = PAGE_SIZE) -> int:
    return (min(max(page, 1), LAST_PAGE) - 1) * size


def insert_into(db: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that offers `on_conflict_do_update`, which both databases spell alike."""
    return sqlite.insert(table) if db.dialect.name == "sqlite" else postgresql.insert(table)


def put(db: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    """Inserts rows, replacing the given columns of those whose key is already there."""
    if rows:
        db.execute(upsert(db, table, rows[0]), rows)


def upsert(db: Connection, table: Table, names: Iterable[str], adding: bool = False) -> Insert:
    """Where the key is already there, the named columns are replaced, or else added to."""
    insert = insert_into(db, table)
    given = {
        name: table.c[name] + insert.excluded[name] if adding else insert.excluded[name]
        for name in names
        if name not in table.primary_key.c
    }
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=given)
