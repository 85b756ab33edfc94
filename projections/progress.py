"""How far the read models have followed the log, and which code made them."""

from functools import cache
from hashlib import sha256

from sqlalchemy import BigInteger, Column, Connection, MetaData, Table, Text, inspect, select

from projections.base import VIEWS

# Raise it when a projection folds differently into the same columns.
FOLD_VERSION = 3
PREFIX = "view_"

progress = Table(
    "view_progress",
    VIEWS,
    Column("position", BigInteger, nullable=False),
    Column("shape", Text, nullable=False),
)


def position(db: Connection, lock: bool = False) -> int:
    query = select(progress.c.position)
    reached: int = db.execute(query.with_for_update() if lock else query).scalar_one()
    return reached


def move_to(db: Connection, reached: int) -> None:
    db.execute(progress.update().values(position=reached))


def is_current(db: Connection) -> bool:
    if not set(VIEWS.tables) <= set(inspect(db).get_table_names()):
        return False
    return bool(db.execute(select(progress.c.shape)).scalar() == _shape())


def is_of_another_version(db: Connection) -> bool:
    shape = db.execute(select(progress.c.shape)).scalar()
    return isinstance(shape, str) and shape != _shape()


def recreate(db: Connection) -> None:
    existing = MetaData()
    existing.reflect(db, only=lambda name, _: name.startswith(PREFIX))
    existing.drop_all(db)
    VIEWS.create_all(db)
    db.execute(progress.insert().values(position=0, shape=_shape()))


def clear(db: Connection) -> None:
    move_to(db, 0)
    for table in VIEWS.sorted_tables:
        if table is not progress:
            db.execute(table.delete())


@cache
def _shape() -> str:
    tables = [
        (name, [(c.name, str(c.type)) for c in table.c], sorted(str(i.name) for i in table.indexes))
        for name, table in sorted(VIEWS.tables.items())
    ]
    return sha256(repr((FOLD_VERSION, tables)).encode()).hexdigest()
