"""A quicker insert for SQLite. The library's own goes row by row, to learn each position."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteCursor

_as_row = attrgetter("originator_id", "originator_version", "topic", "state")


class BatchRecorder(SQLiteApplicationRecorder):
    def _insert_events(
        self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **_: Any
    ) -> None:
        c.executemany(self.insert_events_statement, map(_as_row, stored_events))
