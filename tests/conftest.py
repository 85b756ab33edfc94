import pytest
from hypothesis import HealthCheck, settings

from sandayi.wiring import open_club
from tests.clock import FakeClock
from web.app import create_app

pytest_plugins = ["tests.pace", "tests.postgres", "tests.browsing"]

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
    """An empty club on SQLite. Its clock stands at 08:00 on Friday 1 January 2027, club time."""
    with open_club(tmp_path / "club", clock=FakeClock()) as opened:
        yield opened


@pytest.fixture
def either_club(tmp_path, database_url):
    """An empty club, once on each database."""
    with open_club(tmp_path / "club", database_url, FakeClock()) as opened:
        yield opened


@pytest.fixture
def app(club):
    return create_app(club)
