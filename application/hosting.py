"""Only one server may run a club: two would each keep a clock on the same players."""

import signal
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from filelock import FileLock, Timeout
from sqlalchemy import Engine, func, select, text

from application.databases import AdvisoryLock, Databases
from domain.errors import Refused
from projections.base import unavailable_on_error

CLAIM_EVERY_SECONDS = 0.25

_HOLDER = text(
    "SELECT pid FROM pg_locks JOIN pg_database ON pg_database.oid = database "
    "WHERE datname = current_database() AND locktype = 'advisory' AND granted "
    f"AND objid = {AdvisoryLock.HOST:d}"
)


@contextmanager
def sole_host(databases: Databases) -> Iterator[None]:
    """Both kinds of lock end with the process that holds them, however it ends."""
    if databases.url:
        with closing(_SessionLock(databases.accounts)) as session_lock, _kept(session_lock):
            yield
    else:
        try:
            lock = FileLock(databases.folder / "serve.lock", blocking=False, mode=0o600).acquire()
        except Timeout:
            raise Refused("already_served") from None
        with lock:
            yield


class _SessionLock:
    def __init__(self, engine: Engine) -> None:
        with unavailable_on_error():
            self._db = engine.connect()
        self._session: int | None = None

    def claim(self) -> bool:
        """False if another program has the lock. A connection that broke is made anew."""
        with unavailable_on_error(), self._db.begin():
            attempt = select(func.pg_try_advisory_lock(AdvisoryLock.HOST), func.pg_backend_pid())
            held, session = self._db.execute(attempt).one()
            if held:
                self._session = session
                return True
            # After a break in the network, our own old session may linger with the lock.
            return self._session is not None and self._db.scalar(_HOLDER) in (self._session, None)

    def close(self) -> None:
        self._db.invalidate()  # Back in the pool it would keep the lock.
        self._db.close()


@contextmanager
def _kept(lock: _SessionLock) -> Iterator[None]:
    """A restart of PostgreSQL frees the lock. If another takes it first, we stop as at Ctrl+C."""
    ended, lost = threading.Event(), threading.Event()

    def keep() -> None:
        while not (lost.is_set() or ended.wait(CLAIM_EVERY_SECONDS)):
            with suppress(Refused):  # The database is away, which the scheduler reports.
                if not lock.claim():
                    lost.set()
                    signal.raise_signal(signal.SIGINT)

    if not lock.claim():
        raise Refused("already_served")
    keeper = threading.Thread(target=keep, name="sandayi-host", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        ended.set()
        keeper.join()
        if lost.is_set():
            raise Refused("already_served")
