import pytest

from sandayi.wiring import open_club
from tests.clock import FakeClock
from web.app import create_app


@pytest.fixture
def club(tmp_path):
    with open_club(tmp_path / "club", clock=FakeClock()) as opened:
        yield opened


@pytest.fixture(scope="session")
def site():
    return create_app(None)


@pytest.fixture
def app(site, club):
    """Building the routes is slow, so they are kept from one club to the next."""
    site.state.club = club
    site.state._state.pop("switchboard", None)
    return site
