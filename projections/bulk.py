"""Many rows of plain values. SQLAlchemy's work on each would cost as much as the database's."""

from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, Insert


def insert_all(db: Connection, insert: Insert, rows: list[dict[str, Any]]) -> None:
    """For rows of two or more values, all text, numbers, booleans or None: nothing is converted."""
    compiled = insert.compile(dialect=db.dialect, column_keys=list(rows[0]), for_executemany=True)
    order = compiled.positiontup  # SQLite takes values by place, PostgreSQL by name.
    db.exec_driver_sql(str(compiled), list(map(itemgetter(*order), rows)) if order else rows)
