import pytest
from argon2 import PasswordHasher

from application.accounts import passwords
from sandayi.wiring import open_club
from tests.clock import FakeClock


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    """Still argon2, but with too little work to protect anything."""
    monkeypatch.setattr(passwords, "PasswordHasher", lambda: PasswordHasher(1, 8, 1))


@pytest.fixture
def club(tmp_path, cheap_hashes):
    with open_club(tmp_path / "club", clock=FakeClock()) as opened:
        yield opened
