"""The tests' scratch PostgreSQL cluster, outside pytest."""

from collections.abc import Iterator
from contextlib import contextmanager
from inspect import unwrap


@contextmanager
def empty_database() -> Iterator[str]:
    """Gives its URL."""
    from tests.postgres import postgres_cluster  # Brings in pytest and psycopg, which are large.

    with contextmanager(unwrap(postgres_cluster))() as cluster:
        yield f"{cluster}/postgres"
