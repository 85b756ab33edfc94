"""Only one server may run a club: two would each keep a clock on the same players."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout
from sqlalchemy import func, select

from application.databases import AdvisoryLock, Databases, unavailable_on_error
from domain.errors import Refused


@contextmanager
def sole_host(databases: Databases) -> Iterator[None]:
    """Both kinds of lock end with the process that holds them, however it ends."""
    if databases.url:
        with unavailable_on_error():
            db = databases.accounts.connect().execution_options(isolation_level="AUTOCOMMIT")
            held = db.scalar(select(func.pg_try_advisory_lock(AdvisoryLock.HOST)))
        try:
            if not held:
                raise Refused("already_served")
            yield
        finally:
            db.invalidate()  # Back in the pool it would keep the lock.
            db.close()
    else:
        try:
            lock = FileLock(databases.folder / "serve.lock", blocking=False, mode=0o600).acquire()
        except Timeout:
            raise Refused("already_served") from None
        with lock:
            yield
