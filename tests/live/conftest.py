import pytest

from tests.live.wire import four_people


@pytest.fixture
async def people(club):
    return await four_people(club)
