import pytest

from sandayi.wiring import open_club
from tests.clock import FakeClock
from tests.rooms.visits import Site


@pytest.fixture
async def site(tmp_path):
    """A club that is not running, so that only the test moves it on."""
    with open_club(tmp_path / "club", clock=FakeClock()) as club:
        yield await Site.at(club)
        club.tables.close()
        await club.writer.idle()
