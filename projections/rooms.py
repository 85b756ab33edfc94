"""Which tables outside tournaments are open, so that a restart need not read the whole log."""

from sqlalchemy import Column, Connection, Table, select

from domain.chain import Entry
from domain.sitting import Sitting, TableClosed
from projections.base import VIEWS, Key, Queries, insert_into

open_tables = Table("view_open_tables", VIEWS, Column("id", Key, primary_key=True))


class RoomsProjection:
    events = (Sitting, TableClosed)

    def apply(self, db: Connection, entries: list[Entry]) -> None:
        is_open = {entry.stream: isinstance(entry.event, Sitting) for entry in entries}
        if rows := [{"id": id} for id in is_open if is_open[id]]:
            db.execute(insert_into(db, open_tables).on_conflict_do_nothing(), rows)
        if closed := [id for id in is_open if not is_open[id]]:
            db.execute(open_tables.delete().where(open_tables.c.id.in_(closed)))


class RoomQueries(Queries):
    def open_tables(self) -> list[str]:
        """Oldest first."""
        return [row.id for row in self._rows(select(open_tables).order_by(open_tables.c.id))]
