"""Audits a store in one pass over its log. It writes nothing, so a server may be running."""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path

from msgspec import Struct

from application.audit.keys import KEY_FILE, load_key
from application.audit.restores import restore_in
from application.audit.rows import BEFORE_ALL, Chains, RawLog, Row, entry_of, fault_in
from application.audit.seals import FOUNDING, SealNote, genuine_seal, key_in
from application.audit.second_core import comparing_apart
from application.audit.views import ViewCheck, snapshot_of
from application.audit.writers import Writers
from application.databases import Databases
from application.log.backend import LOG_FILE
from application.log.store import FORMAT_VERSION
from domain.chain import NO_HASH, Entry
from domain.club import FORMAT_STREAM, FormatAdopted
from domain.errors import Problem, Refused
from domain.events import Event
from domain.faults import Fault, fault_at
from domain.restores import RESTORES_STREAM, Restored
from domain.seals import KEYS_STREAM, SEALS_STREAM, KeyAdopted, Sealed, extend, fingerprint
from tournaments.referee import Referee

PROGRESS_EVERY = 20_000
# A seal lands behind whatever others wrote while it was being made.
DIGESTS_KEPT = 10_000


class Report(Struct):
    """The counts reach up to the first fault. `notices` are worth knowing, and are no faults."""

    faults: list[Problem] = []
    notices: list[Problem] = []
    fingerprint: str | None = None
    events: int = 0
    seals: int = 0
    hands: int = 0
    deals_recomputed: int = 0
    tournaments: int = 0
    view_rows: int = 0


def verify_store(
    folder: Path, url: str | None = None, show: Callable[[int], None] = lambda _events: None
) -> Report:
    if not url and not (folder / LOG_FILE).exists():
        return _without_a_log(folder)
    with closing(Databases(folder, url)) as databases, closing(RawLog(databases)) as log:
        try:
            exists = log.exists()
        except Refused as error:
            if url:
                raise
            return Report([Fault("log_unreadable", events=0, **error.parameters)])
        if not exists:
            return _without_a_log(folder)
        with (
            snapshot_of(databases.views, log) as views,
            comparing_apart(databases, views.position) as compare_apart,
        ):
            return _Audit(databases, log, views, compare_apart).run(show)


def digest_of_first(log: RawLog, count: int) -> bytes:
    """The log's digest, with every hash under it recomputed."""
    digest, chains = NO_HASH, Chains(log)
    for row in islice(log.between(BEFORE_ALL, log.end()), count):
        digest = extend(digest, chains.check(row))
    return digest


def unsealed_events(
    databases: Databases, log: RawLog, key: str, tail: Iterable[Row], events: int
) -> int:
    """Counts the `tail` of a log of so many `events`, which is a fault if no program wrote it."""
    unsealed = (
        row
        for row in tail
        if row.stream != SEALS_STREAM and (row.stream, row.version) not in FOUNDING
    )
    if (first := next(unsealed, None)) is None:
        return 0
    # Whoever signed out since has sealed, so the writers must be read before the seals.
    if not Writers(databases.accounts).others(key):
        last = log.last(SEALS_STREAM)
        if last is None or genuine_seal(last, key).count < events:
            raise fault_in("event_unsealed", first)
    return 1 + sum(1 for _ in unsealed)


def _without_a_log(folder: Path) -> Report:
    if not (folder / KEY_FILE).exists():
        raise Refused("no_club_here", path=str(folder))
    return Report([Fault("log_missing", path=str(folder))])


class _Audit:
    def __init__(
        self,
        databases: Databases,
        log: RawLog,
        views: ViewCheck,
        compare_apart: Callable[[], int] | None,
    ) -> None:
        self._databases = databases
        self._log = log
        self._views = views
        self._compare_views = compare_apart or views.compare
        self._topics_to_fold = frozenset() if compare_apart else views.topics
        self._report = Report()
        self._referee = Referee(lambda stream, until: log.read(stream, 0, until))
        self._digests = deque([NO_HASH], DIGESTS_KEPT)
        self._key: Entry | None = None
        self._key_has_sealed = True
        self._sealed = 0  # How many events the latest seal covers.
        self._sealed_until = BEFORE_ALL  # The position of the last of them.

    def run(self, show: Callable[[int], None]) -> Report:
        report = self._report
        try:
            end = self._log.end()
            self._read(end, show)
            self._check_the_key()
            self._check_the_end(end)
            report.view_rows = self._compare_views()
            if self._views.outdated:
                report.notices.append(Problem("views_outdated"))
        except Fault as fault:
            report.faults.append(fault)
        except Refused as error:
            if error.code != "storage_unavailable":
                raise
            detail = error.parameters["detail"]
            report.faults.append(Fault("log_unreadable", events=report.events, detail=detail))
        tally = self._referee.tally
        report.hands, report.tournaments = tally.hands, tally.tournaments
        report.deals_recomputed = tally.deals_recomputed
        return report

    def _read(self, end: int, show: Callable[[int], None]) -> None:
        report, chains, digests = self._report, Chains(self._log), self._digests
        judge, to_fold = self._referee.judge, self._topics_to_fold
        for row in self._log.between(BEFORE_ALL, end):
            try:
                event_hash, entry = chains.check(row), entry_of(row)
                if row.stream in _OWN_STREAMS or row.topic in _OWN_TOPICS:
                    self._own_event(row, entry)
                else:
                    judge(entry)
            except Fault as fault:
                fault.parameters.setdefault("event", report.events + 1)
                raise
            if row.topic in to_fold:
                self._views.fold(entry)
            digests.append(extend(digests[-1], event_hash))
            report.events += 1
            if not report.events % PROGRESS_EVERY:
                show(report.events)

    def _own_event(self, row: Row, entry: Entry) -> None:
        event = entry.event
        if _OWN_STREAMS.get(row.stream) is not type(event):
            raise fault_at("event_misplaced", entry)
        if isinstance(event, Sealed):
            self._check_seal(row)
        elif isinstance(event, KeyAdopted):
            self._report.fingerprint = fingerprint(key_in(entry))
            self._key, self._key_has_sealed = entry, entry.version == 1
            if entry.version > 1:
                notice = Problem("key_replaced", event=self._report.events + 1, reason=event.reason)
                self._report.notices.append(notice)
        elif isinstance(event, Restored):
            self._note_restore(entry)
        elif isinstance(event, FormatAdopted) and event.version > FORMAT_VERSION:
            # A fault, since a forger could otherwise turn any audit into "install a newer version".
            raise Fault("format_too_new", found=event.version, known=FORMAT_VERSION)

    def _note_restore(self, entry: Entry) -> None:
        restore = restore_in(entry)
        if restore.events != self._report.events:
            raise fault_at("event_misplaced", entry)
        backup, done = map(_utc, (restore.gap.backup_at, restore.gap.restored_at))
        notice = Problem("club_restored", event=restore.events + 1, backup=backup, restore=done)
        self._report.notices.append(notice)

    def _check_seal(self, row: Row) -> None:
        if self._key is None:
            raise Fault("event_missing", stream=KEYS_STREAM, version=1)
        seal = genuine_seal(row, key_in(self._key))
        covered = self._log.row(seal.stream, seal.version)
        if covered is None or self._digest_after(seal.count) != seal.digest:
            if hand := self._views.hand_not_in_log(self._sealed_until, row.position):
                raise Fault("hand_removed", hand=hand, seal=row.version)
            raise Fault("seal_differs", seal=row.version, first=self._sealed + 1, last=seal.count)
        self._sealed, self._sealed_until, self._key_has_sealed = seal.count, covered.position, True
        self._report.seals += 1

    def _digest_after(self, count: int) -> str | None:
        behind = self._report.events - count
        if behind < 0 or count < 0:
            return None
        kept = behind < len(self._digests)
        return (self._digests[-1 - behind] if kept else digest_of_first(self._log, count)).hex()

    def _check_the_end(self, end: int) -> None:
        if self._key is None:
            raise Fault("event_missing", stream=KEYS_STREAM, version=1)
        if self._log.row(FORMAT_STREAM, 1) is None:
            raise Fault("event_missing", stream=FORMAT_STREAM, version=1)
        SealNote(self._databases, self._key).check(self._log)
        if self._views.position > end:
            raise Fault("log_behind_views")
        if not self._key_has_sealed:
            raise fault_at("event_unsealed", self._key)
        self._referee.finish()
        self._check_the_tail(end, key_in(self._key))
        if damage := self._log.file_damage():
            raise Fault("log_file_damaged", detail=damage)

    def _check_the_tail(self, end: int, key: str) -> None:
        tail = self._log.between(self._sealed_until, end)
        if count := unsealed_events(self._databases, self._log, key, tail, self._report.events):
            self._report.notices.append(Problem("tail_unsealed", events=count))

    def _check_the_key(self) -> None:
        try:
            load_key(self._databases.folder, key_in(self._key) if self._key else None)
        except Refused as refusal:
            self._report.faults.append(refusal)


def _utc(at: int) -> str:
    return f"{datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=at):%Y-%m-%d %H:%M %Z}"


_OWN_STREAMS: dict[str, type[Event]] = {
    SEALS_STREAM: Sealed,
    KEYS_STREAM: KeyAdopted,
    FORMAT_STREAM: FormatAdopted,
    RESTORES_STREAM: Restored,
}
_OWN_TOPICS = {event.topic for event in _OWN_STREAMS.values()}
