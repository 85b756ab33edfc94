"""A quicker insert for PostgreSQL. The library's own encodes each event as text, in Python."""

from collections.abc import Sequence
from typing import Any

from eventsourcing.persistence import StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder
from psycopg import Cursor
from psycopg.rows import DictRow
from psycopg.sql import SQL, Identifier

_INSERT = SQL(
    "INSERT INTO {}.{} (originator_id, originator_version, topic, state) "
    "SELECT * FROM unnest(%b::text[], %b::bigint[], %b::text[], %b::bytea[]) "
    "RETURNING notification_id"
)


class ArrayRecorder(PostgresApplicationRecorder):
    def _insert_stored_events(
        self, curs: Cursor[DictRow], stored_events: Sequence[StoredEvent], **_: Any
    ) -> None:
        self._lock_table(curs)  # Keeps positions in the order of the commits.
        self._notify_channel(curs)
        rows = [(e.originator_id, e.originator_version, e.topic, e.state) for e in stored_events]
        names = Identifier(self.datastore.schema), Identifier(self.events_table_name)
        curs.execute(_INSERT.format(*names), [list(column) for column in zip(*rows, strict=True)])
