import pytest

from tests.accounts.people import app_client, new_person
from web.app import create_app


@pytest.fixture
async def director(club):
    """A director's client."""
    return app_client(create_app(club), await new_person(club, "刘洋", "director"))
