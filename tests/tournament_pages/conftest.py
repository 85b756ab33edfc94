import pytest

from sandayi.wiring import open_club
from tests.accounts.people import run
from tests.browsing import serving
from tests.clock import FakeClock
from tests.tournament_pages.showcase import fill


@pytest.fixture(scope="session")
def shown(tmp_path_factory):
    """Only to be read."""
    with open_club(tmp_path_factory.mktemp("club"), clock=FakeClock()) as club:
        shown = run(fill(club))
        with serving(club) as shown.address:
            yield shown
