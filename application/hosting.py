"""One server at a time is a club's host: two would each keep a clock on the same players."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from filelock import FileLock, Timeout
from sqlalchemy import func, select

from application.databases import AdvisoryLock, Databases
from domain.errors import Refused
from projections.base import unavailable_on_error


class HostNeeded(Exception):
    """A standby was asked for something that only the host has."""


@dataclass
class Post:
    """What this program is to the club. Only a server on PostgreSQL is ever anything but host.

    One that is "cut_off" was the host when it last reached the database.
    """

    held: Literal["host", "standby", "cut_off"] = "host"

    def require_host(self) -> None:
        if self.held == "standby":
            raise HostNeeded


@contextmanager
def sole_host(databases: Databases) -> Iterator[None]:
    """Refuses beside a server. Either lock ends with its process, however that ends."""
    with _session_lock(databases) if databases.url else _file_lock(databases):
        yield


@contextmanager
def _file_lock(databases: Databases) -> Iterator[None]:
    try:
        lock = FileLock(databases.folder / "serve.lock", blocking=False, mode=0o600).acquire()
    except Timeout:
        raise Refused("already_served") from None
    with lock:
        yield


@contextmanager
def _session_lock(databases: Databases) -> Iterator[None]:
    with unavailable_on_error():
        db = databases.accounts.connect()
    try:
        with unavailable_on_error(), db.begin():
            if not db.scalar(select(func.pg_try_advisory_lock(AdvisoryLock.HOST))):
                raise Refused("already_served")
        yield
    finally:
        db.invalidate()  # Back in the pool it would keep the lock.
        db.close()
