"""Restoring a backup. The club is first made whole in a scratch store, and only then moved in."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import cast

from sqlalchemy.exc import IntegrityError

from application.accounts.credentials import ACCOUNTS
from application.audit.keys import KEY_FILE, SigningKey, write_privately
from application.audit.rows import RawLog
from application.audit.sealer import GuardedStore
from application.audit.writers import Writers
from application.backups.archive import EVENTS, PEOPLE, Archive, Manifest, open_backup
from application.backups.checking import CheckedLog
from application.backups.installing import check_empty, install
from application.backups.making import Show
from application.backups.people import replace_people
from application.backups.seen_cards import SeenCards
from application.club import Club
from application.databases import Databases, writing
from application.folding import folding_meanwhile
from application.hosting import sole_host
from application.log.backend import LOG_FILE, Backend
from application.log.mapper import Tip, chain
from application.log.store import PAGE_SIZE
from domain.chain import Stamped
from domain.errors import Refused
from domain.restores import RESTORES_STREAM, Restored

SCRATCH = ".restoring"
LONG_LOG = 200_000  # Events. Fewer are checked before a second process has started.
# Folds trust their events, and whoever has a backup has the key with which to seal others.
_UNFOLDABLE = (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError)

OpenClub = Callable[[Path, str | None], AbstractContextManager[Club]]


def restore_club(
    path: Path,
    folder: Path,
    url: str | None,
    open_club: OpenClub,
    show: Show = lambda _: None,
    nothing_lost: bool = False,
) -> Manifest:
    """All or nothing. The next opening brings the read models up to date."""
    with (
        open_backup(path) as archive,
        closing(Databases(folder, url)) as databases,
        sole_host(databases),
    ):
        check_empty(databases)
        if nothing_lost and not archive.manifest.at_rest:
            raise Refused("backup_not_at_rest")
        with _scratch(folder) as scratch:
            _unpack(archive, scratch, show)
            key = _check(archive, scratch)
            try:
                with open_club(scratch.folder, None) as club:
                    _record(club, archive.manifest, key, nothing_lost)
            except _UNFOLDABLE as error:
                raise archive.damaged(EVENTS) from error
            install(scratch, databases, archive.manifest.awake, lambda: open_club(folder, url))
        return archive.manifest


@contextmanager
def _scratch(folder: Path) -> Iterator[Databases]:
    """Inside the club's folder, which is private and where a killed restore's is found again."""
    scratch = folder / SCRATCH
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        with closing(Databases(scratch)) as databases:
            yield databases
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _unpack(archive: Archive, scratch: Databases, show: Show) -> None:
    write_privately(scratch.folder / KEY_FILE, archive.key())
    with writing(scratch.accounts) as accounts:
        ACCOUNTS.create_all(accounts)
        try:
            replace_people(accounts, archive.people())
        except IntegrityError:
            raise archive.damaged(PEOPLE) from None

    def events() -> Iterator[tuple[object, ...]]:
        for row in archive.rows():
            if not row.position % PAGE_SIZE:
                show(row.position)
            yield row[1:]

    Backend(scratch).close()  # Creates the table.
    try:
        with closing(sqlite3.connect(scratch.folder / LOG_FILE)) as db, db:
            db.execute("PRAGMA journal_mode=MEMORY")  # Nothing here has to survive a crash.
            db.execute("PRAGMA synchronous=OFF")
            db.executemany("INSERT INTO stored_events VALUES (?, ?, ?, ?)", events())
    except sqlite3.IntegrityError:
        raise archive.damaged(EVENTS) from None
    except sqlite3.Error as error:
        raise Refused("storage_unavailable", detail=str(error)) from error


def _check(archive: Archive, scratch: Databases) -> SigningKey:
    with closing(RawLog(scratch)) as log:
        try:
            checked = CheckedLog(scratch, log)
        except Refused as refusal:
            raise (
                archive.damaged(KEY_FILE) if refusal.code.startswith("key_") else refusal
            ) from None
        with folding_meanwhile(scratch) if checked.end > LONG_LOG else nullcontext():
            for _ in checked.rows():
                pass
    if (checked.events, checked.digest.hex()) != (archive.manifest.events, archive.manifest.digest):
        raise archive.damaged(EVENTS)
    return checked.key


def _record(club: Club, manifest: Manifest, key: SigningKey, nothing_lost: bool) -> None:
    last = club.store.last(RESTORES_STREAM)
    tip = Tip(last.stream, last.version, last.hash) if last else Tip(RESTORES_STREAM)
    now = club.clock.now()
    restored = Stamped(Restored(manifest.at, manifest.events, nothing_lost), now, "person")
    # Stands in for the server that was running, whose last events may have had no seal yet.
    Writers(club.databases.accounts).sign_in(key)
    # Unguarded, or a seal of those events would come between them and this one.
    cast(GuardedStore, club.store).commit_unguarded([chain(tip, [restored])])
    if not nothing_lost:
        SeenCards(club, now).retire(manifest.at, min(manifest.awake, now))
    club.sealer.seal()
