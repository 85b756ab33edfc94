import pytest

from sandayi.wiring import open_club
from tests.accounts.people import run
from tests.browsing import serving
from tests.clock import FakeClock
from tests.tournament_pages.showcase import fill
from web.app import create_app


@pytest.fixture(scope="session")
def shown(tmp_path_factory):
    """Only to be read."""
    with open_club(tmp_path_factory.mktemp("club"), clock=FakeClock()) as club:
        shown = run(fill(club))
        with serving(club) as shown.address:
            yield shown


@pytest.fixture
def club(tmp_path):
    with open_club(tmp_path / "club", clock=FakeClock()) as opened:
        yield opened


@pytest.fixture
def app(club):
    return create_app(club)
