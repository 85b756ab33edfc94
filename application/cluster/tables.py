"""The two tables through which servers work together. Neither holds anything of the club's."""

from application.databases import Databases

_STATEMENTS = (
    "CREATE TABLE IF NOT EXISTS club_host AS SELECT ''::text AS name",
    "CREATE UNLOGGED TABLE IF NOT EXISTS host_calls (id text PRIMARY KEY, "
    "made_at timestamptz NOT NULL DEFAULT now(), request bytea, taken_by text, reply bytea)",
)


def create_tables(databases: Databases) -> None:
    with databases.setting_up() as db:
        for statement in _STATEMENTS:
            db.exec_driver_sql(statement)
