import pytest

from sandayi.wiring import open_club
from tests.accounts.people import app_client, new_person
from tests.clock import FakeClock
from web.app import create_app


@pytest.fixture
def club(tmp_path):
    """Its clock stands at 08:00 on Friday 1 January 2027, club time."""
    with open_club(tmp_path / "club", clock=FakeClock()) as opened:
        yield opened


@pytest.fixture
async def director(club):
    """A director's client."""
    return app_client(create_app(club), await new_person(club, "刘洋", "director"))
