from contextlib import AsyncExitStack

import pytest

from tests.postgres import new_postgres_database
from tests.servers.in_process import Servers


@pytest.fixture
def postgres_url(postgres_cluster):
    return new_postgres_database(postgres_cluster)


@pytest.fixture
async def servers(tmp_path, postgres_url):
    async with AsyncExitStack() as stack:
        yield Servers(tmp_path, postgres_url, stack)
