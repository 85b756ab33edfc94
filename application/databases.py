"""Where a club's data lives: SQLite files in a folder, or one PostgreSQL database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import IntEnum
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, select

from domain.errors import Refused
from projections.base import unavailable_on_error

LOCK_TIMEOUT_SECONDS = 30
VIEWS_FILE = "views.sqlite3"


class AdvisoryLock(IntEnum):
    """Every PostgreSQL advisory lock that the club takes, so that no two share a number."""

    SET_UP = 0x53445931
    CREDENTIALS = 0x53445932
    WRITERS = 0x53445933
    HOST = 0x53445934


class Databases:
    """The read models have a SQLite file of their own, so they never hold up the log."""

    def __init__(self, folder: Path, url: str | None = None) -> None:
        self.folder = folder
        self.url = url
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if url:
                self.views = self.accounts = _postgres(url)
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

    @contextmanager
    def setting_up(self) -> Iterator[None]:
        """Lets one process at a time create tables."""
        with unavailable_on_error(), writing(self.accounts) as db:
            if self.url:
                db.execute(select(func.pg_advisory_xact_lock(AdvisoryLock.SET_UP)))
            yield

    def close(self) -> None:
        self.views.dispose()
        self.accounts.dispose()


@contextmanager
def writing(engine: Engine) -> Iterator[Connection]:
    """A transaction that holds SQLite's write lock from its start, so its reads stay true."""
    with engine.begin() as db:
        if engine.name == "sqlite":
            db.exec_driver_sql("BEGIN IMMEDIATE")
        yield db


def discard_damaged_views(folder: Path) -> None:
    """SQLite cannot empty a damaged file, and this one holds nothing that the log does not."""
    path = folder / VIEWS_FILE
    if path.exists() and _is_damaged(path):
        for suffix in ("-wal", "-shm", ""):
            path.with_name(path.name + suffix).unlink(missing_ok=True)


def _is_damaged(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path, LOCK_TIMEOUT_SECONDS)) as db:
            return bool(db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",))
    except sqlite3.OperationalError:  # Locked or out of reach, which opening the club reports.
        return False
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return True


def _sqlite(path: Path, synchronous: str) -> Engine:
    url = URL.create("sqlite", database=str(path))
    engine = create_engine(url, connect_args={"timeout": LOCK_TIMEOUT_SECONDS}, max_overflow=50)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute(f"PRAGMA synchronous={synchronous}")

    return engine


def _postgres(url: str) -> Engine:
    import psycopg  # Slow to import, and SQLite never needs it.

    try:
        options = {"connect_timeout": 5} | psycopg.conninfo.conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        raise Refused("bad_database_url") from None  # Its text may hold the password.
    return create_engine("postgresql+psycopg://", connect_args=options, pool_pre_ping=True)
