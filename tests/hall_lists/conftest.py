import pytest

from sandayi.wiring import open_club
from tests.accounts.people import app_client, new_person
from tests.clock import FakeClock
from web.app import create_app


@pytest.fixture
def club(tmp_path):
    with open_club(tmp_path / "club", clock=FakeClock()) as opened:
        yield opened


@pytest.fixture
def app(club):
    return create_app(club)


@pytest.fixture
async def director(club, app):
    """A client signed in as a director who does not play."""
    async with app_client(app, await new_person(club, "裁判甲", "director")) as client:
        yield client
