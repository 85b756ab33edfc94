"""Chooses the host: the server whose session holds an advisory lock.

PostgreSQL ends that session when the server dies, or falls silent for `LEASE_SECONDS`. The winner
puts its name in `club_host`, and the log takes no events from a host whose name is not there.
"""

import time

from application.cluster.session import STEP_SECONDS, Connection, Session
from application.databases import AdvisoryLock, Databases, reading
from domain.errors import Refused

LEASE_SECONDS = 3
HEAD_START_SECONDS = 2
OLDEST_POSTGRES = 14  # The first that can end a silent session.

# After a break in the network, this server's own old session may linger with the lock.
_HELD_BY_OTHERS = (
    "SELECT count(*) FROM pg_locks JOIN pg_stat_activity USING (pid) "
    f"WHERE locktype = 'advisory' AND granted AND objid = {AdvisoryLock.HOST:d} "
    "AND datname = current_database() AND application_name <> current_setting('application_name')"
)


class Election(Session):
    """Its attributes are set by its own thread."""

    def __init__(self, databases: Databases) -> None:
        with reading(databases.accounts) as db:
            found = db.exec_driver_sql("SHOW server_version_num").scalar_one()
        if int(found) // 10_000 < OLDEST_POSTGRES:
            raise Refused("postgres_too_old", least=OLDEST_POSTGRES)
        super().__init__(databases)
        self.tried = self.won = self.replaced = False
        self._name = databases.name
        self._confirmed_at = 0.0

    def unconfirmed_for(self) -> float:
        """Seconds since this server last knew that it had the lock."""
        return time.monotonic() - self._confirmed_at

    def _use(self, db: Connection) -> None:
        if self.tried and not self.won:
            self._ended.wait(HEAD_START_SECONDS)  # After PostgreSQL restarts, the host may stay.
        db.execute(f"SET idle_session_timeout = '{LEASE_SECONDS}s'")
        locked = False
        while True:
            asked_at = time.monotonic()
            locked = locked or bool(_ask(db, f"SELECT pg_try_advisory_lock({AdvisoryLock.HOST:d})"))
            named = _ask(db, "SELECT name FROM club_host")
            if self.won and (named != self._name or (not locked and _ask(db, _HELD_BY_OTHERS))):
                self.replaced = True
                self._ended.set()
                return
            if locked:
                if not self.won:
                    self._take_over(db, named)
                self._confirmed_at, self.won = asked_at, True
            self.tried = True
            if self._ended.wait(STEP_SECONDS):
                db.execute("UPDATE club_host SET name = '' WHERE name = %s", [self._name])
                return

    def _take_over(self, db: Connection, former: object) -> None:
        db.execute("UPDATE club_host SET name = %s", [self._name])
        if former not in ("", self._name):
            # A host that froze in mid-transaction would hold the log's lock for ever.
            db.execute(
                "SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity "
                "WHERE application_name = %s AND xact_start IS NOT NULL",
                [former],
            )


def _ask(db: Connection, query: str) -> object:
    return db.execute(query).fetchall()[0][0]
