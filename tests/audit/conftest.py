from contextlib import closing

import psycopg
import pytest

from tests.audit.stores import Specimen, copy_of


@pytest.fixture(scope="session")
def on_sqlite(tmp_path_factory):
    with closing(Specimen(tmp_path_factory.mktemp("audited") / "club", None)) as specimen:
        yield specimen


@pytest.fixture(scope="session")
def on_postgresql(tmp_path_factory, postgres_cluster):
    with psycopg.connect(f"{postgres_cluster}/postgres", autocommit=True) as connection:
        connection.execute("CREATE DATABASE audited")
    url = f"{postgres_cluster}/audited"
    with closing(Specimen(tmp_path_factory.mktemp("audited") / "club", url)) as specimen:
        yield specimen


@pytest.fixture(params=["sqlite", "postgresql"])
def specimen(request):
    """Shared by all tests, so each leaves it as it found it."""
    return request.getfixturevalue(f"on_{request.param}")


@pytest.fixture
def folder(on_sqlite, tmp_path):
    """A copy of the SQLite specimen, for one test alone."""
    return copy_of(on_sqlite, tmp_path / "club")
