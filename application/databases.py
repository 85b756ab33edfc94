"""Where a club's data lives: SQLite files in a folder, or one PostgreSQL database."""

import re
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from enum import IntEnum
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, select
lazy import psycopg

from domain.errors import Refused
from projections.base import unavailable_on_error

LOCK_TIMEOUT_SECONDS = 30
VIEWS_FILE = "views.sqlite3"

# By default a network that drops packets would hold a connection for a quarter of an hour.
_PATIENCE = {
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 1,
    "tcp_user_timeout": 10_000,
}


class AdvisoryLock(IntEnum):
    """Every PostgreSQL advisory lock that the club takes, so that no two share a number."""

    SET_UP = 0x53445931
    CREDENTIALS = 0x53445932
    HOST = 0x53445934


class Databases:
    """The read models have a SQLite file of their own, so they never hold up the log."""

    def __init__(self, folder: Path, url: str | None = None) -> None:
        self.folder = folder
        self.url = url
        self.name = f"sandayi-{secrets.token_hex(6)}"  # Tells this program's sessions from others'.
        self.conninfo = _conninfo(url, self.name) if url else ""
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if url:
                self.views = self.accounts = _postgres(self.conninfo)
            else:
                self.views = _sqlite(self.private_file(VIEWS_FILE), "NORMAL")
                self.accounts = _sqlite(self.private_file("accounts.sqlite3"), "FULL")
        except OSError as error:
            raise Refused("folder_unusable", path=str(folder), detail=str(error.strerror)) from None

    def private_file(self, name: str) -> Path:
        """The log holds unopened deals, so the files are for their owner only."""
        path = self.folder / name
        if not path.exists():
            path.touch(mode=0o600)
        return path

    def setting_up(self) -> AbstractContextManager[Connection]:
        """Lets one process at a time create tables. The connection is to the accounts."""
        return writing(self.accounts, AdvisoryLock.SET_UP)

    def size(self) -> int:
        """In bytes."""
        if not self.url:
            return sum(path.stat().st_size for path in self.folder.glob("*.sqlite3*"))
        with reading(self.views) as db:
            return int(db.scalar(select(func.pg_database_size(func.current_database()))) or 0)

    def close(self) -> None:
        self.views.dispose()
        self.accounts.dispose()


@contextmanager
def reading(engine: Engine) -> Iterator[Connection]:
    with unavailable_on_error(), engine.connect() as db:
        yield db


@contextmanager
def writing(engine: Engine, lock: AdvisoryLock | None = None) -> Iterator[Connection]:
    """A transaction whose reads stay true: it begins with SQLite's write lock, or else `lock`."""
    with unavailable_on_error(), engine.begin() as db:
        if engine.name == "sqlite":
            db.exec_driver_sql("BEGIN IMMEDIATE")
        elif lock:
            db.execute(select(func.pg_advisory_xact_lock(lock)))
        yield db


def discard_damaged_views(folder: Path) -> None:
    """SQLite cannot empty a damaged file, and this one holds nothing that the log does not."""
    path = folder / VIEWS_FILE
    if path.exists() and _is_damaged(path):
        for suffix in ("-wal", "-shm", ""):
            path.with_name(path.name + suffix).unlink(missing_ok=True)


def _is_damaged(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path, timeout=LOCK_TIMEOUT_SECONDS)) as db:
            return bool(db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",))
    except sqlite3.OperationalError:  # Locked or out of reach, which opening the club reports.
        return False
    except sqlite3.DatabaseError, UnicodeDecodeError:
        return True


def _sqlite(path: Path, synchronous: str) -> Engine:
    url = URL.create("sqlite", database=str(path))
    engine = create_engine(url, connect_args={"timeout": LOCK_TIMEOUT_SECONDS}, max_overflow=50)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute(f"PRAGMA synchronous={synchronous}")

    return engine


def _conninfo(url: str, name: str) -> str:
    # A bare @ or / in the password makes part of it a host's or a database's name, and errors
    # quote those.
    if re.match(r"\w+://[^/@]*(@[^?]*|/[^?]*)@", url):
        raise Refused("bad_database_url")
    try:
        options = _PATIENCE | psycopg.conninfo.conninfo_to_dict(url) | {"application_name": name}
    except psycopg.ProgrammingError:
        raise Refused("bad_database_url") from None  # Its text may hold the password.
    return psycopg.conninfo.make_conninfo("", **options)


def _postgres(conninfo: str) -> Engine:
    connect = partial(psycopg.connect, conninfo)
    return create_engine("postgresql+psycopg://", creator=connect, pool_pre_ping=True)
