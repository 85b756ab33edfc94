import pytest

from tests.accounts.people import app_client, new_person


@pytest.fixture
async def director(club, app):
    """A client signed in as a director who does not play."""
    async with app_client(app, await new_person(club, "裁判甲", "director")) as client:
        yield client
