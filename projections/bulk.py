"""Many rows of plain values. SQLAlchemy's work on each would cost as much as the database's.

A row has a value for each column, in the table's order: text, bytes, a number or None.
"""

from collections.abc import Iterable, Mapping
from operator import itemgetter

from sqlalchemy import ColumnElement, Connection, Insert, Table, bindparam

from projections.base import upsert

Rows = list[tuple[object, ...]]


def insert_all(db: Connection, table: Table, rows: Rows) -> None:
    if rows:
        _send(db, table, table.insert(), rows)


def put_all(db: Connection, table: Table, rows: Rows) -> None:
    """Replaces those whose key is already there."""
    if rows:
        _send(db, table, upsert(db, table, table.c.keys()), rows)


def add_all(db: Connection, table: Table, rows: Rows) -> None:
    """Adds each row's figures to those that are stored under its key."""
    if rows:
        _send(db, table, upsert(db, table, table.c.keys(), adding=True), rows)


def delete_all(db: Connection, table: Table, rows: Rows, *only_if: ColumnElement[bool]) -> None:
    """Deletes what is stored under each row's key."""
    if rows:
        same_key = (column == bindparam(column.name) for column in table.primary_key)
        db.execute(table.delete().where(*same_key, *only_if), _by_name(table, rows))


def in_order(table: Table, rows: Iterable[Mapping[str, object]]) -> Rows:
    return list(map(itemgetter(*table.c.keys()), rows))


def _by_name(table: Table, rows: Rows) -> list[dict[str, object]]:
    names = table.c.keys()
    return [dict(zip(names, row, strict=True)) for row in rows]


def _send(db: Connection, table: Table, insert: Insert, rows: Rows) -> None:
    rows = sorted(rows)  # By the key, which comes first, so that each disk page is written once.
    compiled = insert.compile(dialect=db.dialect, column_keys=table.c.keys(), for_executemany=True)
    # SQLite takes values by place, PostgreSQL by name.
    db.exec_driver_sql(str(compiled), rows if compiled.positional else _by_name(table, rows))
