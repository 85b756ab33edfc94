"""Many rows of plain values. SQLAlchemy's work on each would cost as much as the database's."""

from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, Insert, Table

from projections.base import upsert


def insert_all(db: Connection, insert: Insert, rows: list[dict[str, Any]]) -> None:
    """For rows of two or more values, all text, bytes, numbers or None: nothing is converted."""
    compiled = insert.compile(dialect=db.dialect, column_keys=list(rows[0]), for_executemany=True)
    order = compiled.positiontup  # SQLite takes values by place, PostgreSQL by name.
    db.exec_driver_sql(str(compiled), list(map(itemgetter(*order), rows)) if order else rows)


def put_all(db: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    if rows:
        insert_all(db, upsert(db, table, rows[0]), rows)


def add_all(db: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    """Adds each row's figures to those that are stored under its key."""
    if rows:
        insert_all(db, upsert(db, table, rows[0], adding=True), rows)
