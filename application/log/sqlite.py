"""A quicker insert for SQLite. The library's own goes row by row, to learn each position."""

from collections.abc import Sequence
from itertools import chain
from operator import attrgetter
from typing import Any

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteCursor

# The library keeps one statement prepared, and full ones in a row can share it.
ROWS_A_STATEMENT = 64

_values_of = attrgetter("originator_id", "originator_version", "topic", "state")


class BatchRecorder(SQLiteApplicationRecorder):
    def _insert_events(
        self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **_: Any
    ) -> None:
        for start in range(0, len(stored_events), ROWS_A_STATEMENT):
            some = stored_events[start : start + ROWS_A_STATEMENT]
            insert = self.insert_events_statement + ",(?,?,?,?)" * (len(some) - 1)
            c.execute(insert, [*chain.from_iterable(map(_values_of, some))])
