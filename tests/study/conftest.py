import pytest

from sandayi.wiring import open_club
from tests.clock import FakeClock


@pytest.fixture
def club(tmp_path):
    with open_club(tmp_path / "club", clock=FakeClock()) as opened:
        yield opened
