import pytest

from sandayi.wiring import open_club
from tests.clock import FakeClock
from tests.live.wire import four_people
from web.app import create_app


@pytest.fixture
def club(tmp_path):
    with open_club(tmp_path / "club", clock=FakeClock()) as opened:
        yield opened


@pytest.fixture
def app(club):
    return create_app(club)


@pytest.fixture
async def people(club):
    return await four_people(club)
