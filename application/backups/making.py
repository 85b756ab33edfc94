"""Making a backup. It writes nothing to the club, so a server may be running. Calls block."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from io import BufferedWriter
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from sqlalchemy import inspect

from application.accounts.credentials import credentials
from application.audit.keys import KEY_FILE, load_key, private_draft
from application.audit.rows import RawLog, line_of
from application.audit.seals import SealNote
from application.audit.verify import unsealed_events
from application.audit.writers import Writers
from application.backups.archive import (
    EVENTS,
    LONGEST_LINE,
    MANIFEST,
    PEOPLE,
    VERSION,
    Manifest,
    manifest_of,
)
from application.backups.checking import CheckedLog
from application.backups.people import people_in
from application.databases import Databases, reading
from application.log.backend import LOG_FILE
from application.log.store import PAGE_SIZE
from application.tournaments.heartbeat import Heartbeat
from domain.errors import Malformed, Refused
from domain.seals import KEYS_STREAM

Show = Callable[[int], None]  # Is told how many events are done.


class Source:
    """A club to back up."""

    def __init__(self, databases: Databases, log: RawLog) -> None:
        self._databases = databases
        self._log = log
        # The event that adopted its first key: neither a new key nor a restore changes that.
        self.club = b"".join(row.hash for row in log.chained(KEYS_STREAM, 1)).hex()[:8]

    def state(self) -> str:
        """The `state` that a backup made now would have."""
        state = sha256()
        for line in self._people():
            state.update(line)
        end = self._log.end()
        state.update(next(self._log.between(end - 1, end)).hash)
        return state.hexdigest()

    def back_up(
        self, path: Path, now: int, show: Show = lambda _events: None, serving: bool = False
    ) -> Manifest:
        path = path.resolve()
        self._check_replaceable(path)
        # The quickest level: hashes make up most of what is left at any level.
        with (
            private_draft(path) as file,
            ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as parts,
        ):
            state = sha256()
            parts.writestr(KEY_FILE, load_key(self._databases.folder).pem())
            # Before the log's end is fixed, so that the log holds everyone who has a password.
            with _part(parts, PEOPLE) as part:
                for line in self._people():
                    part.write(line)
                    state.update(line)
            checked = CheckedLog(self._databases, self._log)
            with _part(parts, EVENTS) as part:
                state.update(self._write_events(checked, part, show))
            awake = min(Heartbeat(self._databases.accounts).last() or now, now)
            counted = checked.events, checked.digest.hex(), state.hexdigest()
            at_rest = not (serving or Writers(self._databases.accounts).others(checked.key.public))
            manifest = Manifest("sandayi backup", VERSION, self.club, now, awake, *counted, at_rest)
            parts.writestr(MANIFEST, msgspec.json.encode(manifest))
        return manifest

    def _check_replaceable(self, path: Path) -> None:
        if not path.parent.is_dir():
            raise Refused("no_such_file", path=str(path.parent))
        if path.exists() and not (path.is_file() and path.stat().st_size == 0):
            earlier = manifest_of(path)
            if earlier is None or earlier.club != self.club:
                raise Refused("backup_would_overwrite", path=str(path))

    def _people(self) -> Iterable[bytes]:
        with reading(self._databases.accounts) as db:
            if not inspect(db).has_table(credentials.name):
                raise Refused("accounts_missing")
            for detail in people_in(db):
                yield msgspec.json.encode(detail) + b"\n"

    def _write_events(self, checked: CheckedLog, part: BufferedWriter, show: Show) -> bytes:
        """Gives the last one's hash."""
        databases, log = self._databases, self._log
        SealNote(databases, checked.adopted).check(log)
        for row in checked.rows():
            if len(line := line_of(row)) > LONGEST_LINE:
                raise Malformed("backup_line_too_long", part=EVENTS, longest=LONGEST_LINE)
            part.write(line)
            if not checked.events % PAGE_SIZE:
                show(checked.events)
        # A restore seals these on trust, so they must not be someone else's.
        tail = log.between(checked.sealed_until, checked.end)
        unsealed_events(databases, log, checked.key.public, tail, checked.events)
        return row.hash


@contextmanager
def existing_club(folder: Path, url: str | None) -> Iterator[Source]:
    """Creates nothing, so that a mistyped folder never passes for an empty club."""
    if not (folder / (KEY_FILE if url else LOG_FILE)).exists():
        raise Refused("no_club_here", path=str(folder))
    with closing(Databases(folder, url)) as databases, closing(RawLog(databases)) as log:
        if not log.exists():
            raise Refused("no_club_in_database")
        yield Source(databases, log)


def _part(parts: ZipFile, name: str) -> BufferedWriter:
    part: Any = parts.open(name, "w", force_zip64=True)
    return BufferedWriter(part, 2**18)
