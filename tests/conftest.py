import pytest
from hypothesis import HealthCheck, settings

from sandayi.wiring import open_club

pytest_plugins = ["tests.postgres", "tests.browsing"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def club(tmp_path):
    """An empty club on SQLite."""
    with open_club(tmp_path / "club") as opened:
        yield opened


@pytest.fixture
def either_club(tmp_path, database_url):
    """An empty club, once on each database."""
    with open_club(tmp_path / "club", database_url) as opened:
        yield opened
