import psycopg
import pytest

from tests.backups.clubs import Original


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    """On SQLite. Shared by all tests, so none changes it."""
    return Original(tmp_path_factory.mktemp("original"), None)


@pytest.fixture(scope="session")
def original_on_postgresql(tmp_path_factory, postgres_cluster):
    with psycopg.connect(f"{postgres_cluster}/postgres", autocommit=True) as connection:
        connection.execute("CREATE DATABASE backed_up")
    return Original(tmp_path_factory.mktemp("original"), f"{postgres_cluster}/backed_up")
