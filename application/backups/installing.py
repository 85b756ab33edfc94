"""Moves a whole club from a scratch store into an empty one, in a single transaction."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from typing import Any

from sqlalchemy import URL, Connection, NullPool, create_engine
lazy import psycopg

from application.audit.keys import KEY_FILE, load_key, write_privately
from application.audit.rows import BEFORE_ALL, RawLog
from application.audit.seals import FOUNDING, SealNote, current_key
from application.backups.people import people_in, replace_people
from application.databases import LOCK_TIMEOUT_SECONDS, VIEWS_FILE, Databases, writing
from application.log.backend import LOG_FILE
from application.tournaments.heartbeat import Heartbeat
from domain.errors import Refused
from domain.seals import SEALS_STREAM
from projections.base import storage_failure, unavailable_on_error

_COPY = (
    "COPY sandayi_events (originator_id, originator_version, topic, state) "
    "FROM STDIN (FORMAT BINARY)"
)


def check_empty(databases: Databases) -> None:
    if _has_log(databases):
        with closing(RawLog(databases)) as log:
            rows = log.between(BEFORE_ALL, log.end())
            if any((row.stream, row.version) not in FOUNDING for row in rows):
                raise Refused("store_not_empty")


def install(
    scratch: Databases,
    target: Databases,
    awake: int,
    opened: Callable[[], AbstractContextManager[object]],
) -> None:
    """Until the transaction commits, the target is an empty club, at most with another key."""
    _hand_over_key(scratch, target)
    if not target.url:
        target.private_file(LOG_FILE)  # A club whose log has gone is otherwise refused.
    with opened():  # Creates the tables, and empties read models that another log left behind.
        pass
    Heartbeat(target.accounts).beat(awake)  # The next host gives tournaments the time since back.
    with closing(RawLog(scratch)) as log, scratch.accounts.connect() as accounts:
        note = SealNote(target, current_key(log))
        note.forget()  # It may be of a seal that came after the backup.
        with _emptied(target) as db:
            _copy_events(scratch, log, db)
            replace_people(db, people_in(accounts))
        if seal := log.last(SEALS_STREAM):
            note.write(seal.version, seal.hash)
    if not target.url:
        _copy_views(scratch, target)


def _copy_views(scratch: Databases, target: Databases) -> None:
    """On SQLite the events keep their positions, so the read models need no second folding."""
    with (
        suppress(sqlite3.Error),  # The copy is one transaction. Without it, they are folded again.
        closing(sqlite3.connect(scratch.folder / VIEWS_FILE)) as folded,
        closing(sqlite3.connect(target.folder / VIEWS_FILE, timeout=LOCK_TIMEOUT_SECONDS)) as empty,
    ):
        folded.backup(empty)


def _hand_over_key(scratch: Databases, target: Databases) -> None:
    path, key = target.folder / KEY_FILE, load_key(scratch.folder)
    # A key that has sealed nothing is only an empty club's. Any other may be its sole copy.
    if path.exists() and SealNote.any_in(target.folder):
        try:
            load_key(target.folder, key.public)
        except Refused:
            raise Refused("folder_has_other_key", path=str(target.folder)) from None
    if _has_log(target):
        with _emptied(target):  # Or it would go on naming the old key.
            pass
    write_privately(path, key.pem())


def _has_log(databases: Databases) -> bool:
    if not databases.url and not (databases.folder / LOG_FILE).exists():
        return False
    with closing(RawLog(databases)) as log:
        return log.exists()


@contextmanager
def _emptied(target: Databases) -> Iterator[Connection]:
    """A transaction over the log and the accounts, in which the log has no events."""
    table = "sandayi_events" if target.url else "main.stored_events"
    with unavailable_on_error(), _transaction(target) as db:
        if db.exec_driver_sql(f"DELETE FROM {table}").rowcount > len(FOUNDING):
            raise Refused("store_not_empty")  # Someone has written since it was checked.
        yield db


@contextmanager
def _transaction(target: Databases) -> Iterator[Connection]:
    if target.url:
        with writing(target.accounts) as db:
            db.exec_driver_sql("LOCK TABLE sandayi_events IN EXCLUSIVE MODE")
            yield db
        return
    target.close()  # Leaving WAL takes the only connection. The next one to open returns to it.
    url = URL.create("sqlite", database=str(target.folder / LOG_FILE))
    engine = create_engine(url, connect_args={"timeout": LOCK_TIMEOUT_SECONDS}, poolclass=NullPool)
    with engine.begin() as db:
        db.exec_driver_sql("ATTACH ? AS accounts", (target.accounts.url.database,))
        for name in ("main", "accounts"):
            # SQLite commits several files as one only with rollback journals.
            db.exec_driver_sql(f"PRAGMA {name}.journal_mode=DELETE")
            db.exec_driver_sql(f"PRAGMA {name}.synchronous=FULL")
        db.exec_driver_sql("BEGIN IMMEDIATE")
        yield db


def _copy_events(scratch: Databases, log: RawLog, db: Connection) -> None:
    if db.dialect.name == "sqlite":
        db.exec_driver_sql("ATTACH ? AS scratch", (str(scratch.folder / LOG_FILE),))
        db.exec_driver_sql(
            "INSERT INTO main.stored_events SELECT * FROM scratch.stored_events ORDER BY rowid"
        )
        return
    driver: Any = db.connection.driver_connection
    try:
        with driver.cursor() as cursor, cursor.copy(_COPY) as copy:
            copy.set_types(["text", "bigint", "text", "bytea"])
            for row in log.between(BEFORE_ALL, log.end()):
                copy.write_row(row[1:])
    except psycopg.Error as error:
        raise storage_failure(error) from error
