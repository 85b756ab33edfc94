"""The eventsourcing library, set up for a club's SQLite file or PostgreSQL database."""

from pathlib import Path
from typing import Any, cast

from eventsourcing.application import Application
from eventsourcing.persistence import InfrastructureFactory
from eventsourcing.sqlite import SQLiteConnection, SQLiteConnectionPool
from eventsourcing.utils import Environment, EnvType

from application.databases import LOCK_TIMEOUT_SECONDS, Databases
from application.log.mapper import ChainMapper
from domain.errors import Refused

LOG_FILE = "events.sqlite3"


def require_club(folder: Path, url: str | None) -> None:
    """For commands that must not found a club in a folder whose name was mistyped."""
    if not url and not (folder / LOG_FILE).exists():
        raise Refused("no_club_here", path=str(folder))


class Backend(Application[str]):
    name = "sandayi"

    def __init__(self, databases: Databases) -> None:
        self._url = databases.conninfo
        env = {"ORIGINATOR_ID_TYPE": "text"}
        if self._url:
            env |= {
                "PERSISTENCE_MODULE": "eventsourcing.postgres",
                "APPLICATION_RECORDER_TOPIC": "application.log.postgres:ArrayRecorder",
                "POSTGRES_LOCK_TIMEOUT": str(LOCK_TIMEOUT_SECONDS),
                "POSTGRES_POOL_SIZE": "2",
                "POSTGRES_MAX_OVERFLOW": "8",
            }
            # The library insists on these four; `construct_factory` puts the URL in their place.
            env |= {f"POSTGRES_{key}": "-" for key in ("DBNAME", "HOST", "USER", "PASSWORD")}
        else:
            env |= {
                "PERSISTENCE_MODULE": "eventsourcing.sqlite",
                "APPLICATION_RECORDER_TOPIC": "application.log.sqlite:BatchRecorder",
                "SQLITE_DBNAME": databases.private_file(LOG_FILE).resolve().as_uri(),
            }
        super().__init__(env)
        self._datastore = cast(Any, self.factory).datastore
        if self._url:
            # The library tries each call ten times, which makes three seconds before a refusal.
            self._datastore.pool.timeout = 0.1
            # Left to itself the pool waits ever longer, for minutes, between tries to reconnect.
            self._datastore.pool.reconnect_timeout = 1

    def probe(self) -> None:
        """A write that changes nothing."""
        with self._datastore.transaction(commit=True) as cursor:
            cursor.execute("SELECT txid_current()" if self._url else "PRAGMA user_version=0")

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Leaves out the process's variables: a stray `CIPHER_KEY` would break the store."""
        return Environment(name, env)

    def construct_factory(self, env: Environment) -> InfrastructureFactory:
        factory: Any = super().construct_factory(env)
        datastore = factory.datastore
        if self._url:
            # The whole URL, so that options such as `sslmode` hold for the log too.
            datastore.pool.conninfo = self._url
            datastore.pool.kwargs = {"row_factory": datastore.pool.kwargs["row_factory"]}
        else:
            datastore.pool = _DurablePool(
                db_name=datastore.pool.db_name,
                lock_timeout=LOCK_TIMEOUT_SECONDS,
                pool_timeout=LOCK_TIMEOUT_SECONDS,
                max_overflow=50,
            )
        configured: InfrastructureFactory = factory
        return configured

    def construct_mapper(self) -> ChainMapper:
        return ChainMapper()


class _DurablePool(SQLiteConnectionPool):
    """The library leaves durability to however SQLite was compiled."""

    def _create_connection(self) -> SQLiteConnection:
        connection = super()._create_connection()
        connection.cursor().execute("PRAGMA synchronous=FULL")
        connection.cursor().execute("PRAGMA fullfsync=ON")  # macOS's plain fsync does not flush.
        return connection
