"""Deleted rows linger in a database's files until something overwrites them."""

from sqlalchemy import Engine

from application.databases import reading
from domain.errors import Refused


def scrub(accounts: Engine, *tables: str) -> None:
    """Writes the tables afresh, which also takes what earlier changes left behind. Blocks."""
    with reading(accounts) as db:
        db.execution_options(isolation_level="AUTOCOMMIT")
        if accounts.name == "postgresql":
            db.detach()  # The setting must not go back to the pool.
            db.exec_driver_sql("SET lock_timeout = '2s'")  # Every sign-in queues behind this lock.
            db.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {', '.join(tables)}")
            return
        db.exec_driver_sql("VACUUM")
        if db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
            raise Refused("erasure_unfinished")
