import pytest

from sandayi.wiring import open_club
from tests.clock import FakeClock


@pytest.fixture
def club(tmp_path):
    with open_club(tmp_path / "club", clock=FakeClock()) as opened:
        yield opened


@pytest.fixture
def either_club(tmp_path, database_url):
    with open_club(tmp_path / "club", database_url, FakeClock()) as opened:
        yield opened
