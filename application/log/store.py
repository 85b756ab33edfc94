"""Reading and appending to the log. Calls block; the event loop writes through `Writer`."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

from eventsourcing.persistence import IntegrityError, Notification, PersistenceError

from application.databases import Databases
from application.log.backend import Backend
from application.log.mapper import StoredEvent, Tip, chain, entry_from
from application.log.timing import CommitTimes
from domain.chain import Entry, Stamped
from domain.club import FORMAT_STREAM, FormatAdopted
from domain.errors import Refused
from domain.seals import KEYS_STREAM
from projections.base import storage_failure

FORMAT_VERSION = 1
PAGE_SIZE = 2_000


class Store:
    def __init__(self, databases: Databases, now: int) -> None:
        with _unavailable_on_error():
            self._backend = Backend(databases)
        self._recorder = self._backend.recorder
        self.commit_times = CommitTimes()
        try:
            self._check_format(now)
        except Refused:
            self.close()
            raise

    def read(self, stream: str, after: int = 0, until: int | None = None) -> list[Entry]:
        """A stream's entries with versions above `after`, up to and including `until`."""
        with _unavailable_on_error():
            found = self._backend.events.get(stream, gt=after, lte=until)
            entries = cast(list[Entry], list(found))
        # The databases accept gaps in a stream's versions.
        for version, entry in enumerate(entries, after + 1):
            if entry.version != version:
                raise Refused("event_missing", stream=stream, version=version)
        return entries

    def last(self, stream: str) -> Entry | None:
        with _unavailable_on_error():
            found = self._backend.events.get(stream, desc=True, limit=1)
            return cast(Entry | None, next(found, None))

    def end(self) -> int:
        """The position of the log's last event. Positions rise, with gaps on PostgreSQL."""
        with _unavailable_on_error():
            return self._recorder.max_notification_id() or 0

    def is_empty(self) -> bool:
        first_page = next(self.stored_pages(0, self.end()), ())
        return all(stored.originator_id in (FORMAT_STREAM, KEYS_STREAM) for stored in first_page)

    def stored_pages(
        self, after: int, until: int, topics: Sequence[str] = ()
    ) -> Iterator[Sequence[Notification]]:
        """The log between two positions as it is stored, a page at a time."""
        while after < until:
            with _unavailable_on_error():
                page = self._recorder.select_notifications(after + 1, PAGE_SIZE, until, topics)
            if not page:
                return
            yield page
            after = page[-1].id if len(page) == PAGE_SIZE else until

    def pages(self, after: int, until: int, topics: Sequence[str] = ()) -> Iterator[list[Entry]]:
        for page in self.stored_pages(after, until, topics):
            yield [
                entry_from(s.id, str(s.originator_id), s.originator_version, s.topic, s.state)
                for s in page
            ]

    def commit(self, appends: Sequence[Sequence[StoredEvent]]) -> list[bool]:
        """Stores each append whole or not at all, normally all in one transaction.

        False marks an append whose stream someone else has written to since it was read.
        """
        events: list[Any] = [event for append in appends for event in append]
        try:
            with self.commit_times.timed(), _unavailable_on_error():
                self._recorder.insert_events(events)
        except _Conflict:
            if len(appends) > 1:  # By name, since a subclass has seen these appends already.
                return [Store.commit(self, [append])[0] for append in appends]
            return [self._holds(appends[0][-1])]
        return [True] * len(appends)

    @contextmanager
    def fenced(self) -> Iterator[None]:
        """For a server on PostgreSQL: its commits are refused whenever it is not the host."""
        recorder: Any = self._recorder
        recorder.fenced = True
        try:
            yield
        finally:
            recorder.fenced = False

    def probe(self) -> None:
        """Refuses unless the log can be written to."""
        with _unavailable_on_error():
            self._backend.probe()

    def close(self) -> None:
        self._backend.close()

    def _holds(self, event: StoredEvent) -> bool:
        """A commit whose reply was lost is sent again, and then conflicts with itself."""
        version = event.originator_version
        with _unavailable_on_error():
            found = self._recorder.select_events(event.originator_id, gt=version - 1, lte=version)
        return bool(found) and found[0].state == event.state

    def _check_format(self, now: int) -> None:
        latest = self.last(FORMAT_STREAM)
        if latest is None:
            adopted = Stamped(FormatAdopted(FORMAT_VERSION), now, "system")
            self.commit([chain(Tip(FORMAT_STREAM), [adopted])])
        elif (found := cast(FormatAdopted, latest.event).version) > FORMAT_VERSION:
            raise Refused("format_too_new", found=found, known=FORMAT_VERSION)


class _Conflict(Exception):
    pass


@contextmanager
def _unavailable_on_error() -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise _Conflict from error
    except (PersistenceError, sqlite3.Error) as error:
        raise storage_failure(error) from error
