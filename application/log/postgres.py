"""A quicker insert for PostgreSQL, with a fence. The library's own encodes events as text."""

from collections.abc import Sequence
from typing import Any

from eventsourcing.persistence import PersistenceError, StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder
from psycopg import Cursor
from psycopg.rows import DictRow
from psycopg.sql import SQL, Identifier

LOG_CHANNEL = "sandayi_events"  # The library names it after the table.

_INSERT = SQL(
    "INSERT INTO {}.{} (originator_id, originator_version, topic, state) "
    "SELECT * FROM unnest(%b::text[], %b::bigint[], %b::text[], %b::bytea[]) {} "
    "RETURNING notification_id"
)
_WHILE_HOST = SQL("WHERE current_setting('application_name') = (SELECT name FROM club_host)")


class ArrayRecorder(PostgresApplicationRecorder):
    fenced = False

    def _insert_stored_events(
        self, curs: Cursor[DictRow], stored_events: Sequence[StoredEvent], **_: Any
    ) -> None:
        self._lock_table(curs)  # Keeps positions in the order of the commits.
        self._notify_channel(curs)
        rows = [(e.originator_id, e.originator_version, e.topic, e.state) for e in stored_events]
        names = Identifier(self.datastore.schema), Identifier(self.events_table_name)
        insert = _INSERT.format(*names, _WHILE_HOST if self.fenced else SQL(""))
        curs.execute(insert, [list(column) for column in zip(*rows, strict=True)])

    def _fetch_ids_after_insert_events(
        self, curs: Cursor[DictRow], stored_events: Sequence[StoredEvent], **_: Any
    ) -> Sequence[int] | None:
        if not curs.rowcount:
            raise PersistenceError("this server is not the club's host")
        return super()._fetch_ids_after_insert_events(curs, stored_events)
