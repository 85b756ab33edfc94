"""One run on each database takes every blow in turn, since starting a server is the slow part."""

import asyncio
import resource
import subprocess
from contextlib import contextmanager
from pathlib import Path
from random import Random

import psycopg
import pytest

from application.databases import AdvisoryLock
from tests.crashes.harness import PATIENCE_SECONDS, busy_hall, until
from tests.postgres import _binaries

pytestmark = pytest.mark.anyio

HOLDERS = f"FROM pg_locks WHERE locktype = 'advisory' AND granted AND objid = {AdvisoryLock.HOST:d}"


@contextmanager
def full_disk(hall):
    if not hasattr(resource, "prlimit"):
        pytest.skip("only Linux can limit another process's files")
    usual = resource.prlimit(hall.server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(hall.server.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    yield
    resource.prlimit(hall.server.pid, resource.RLIMIT_FSIZE, usual)


@contextmanager
def stopped_postgres(hall):
    data = Path(ask(hall, "SHOW data_directory"))

    def pg_ctl(*arguments):
        command = [_binaries() / "pg_ctl", "-D", data, "-l", data.parent / "log", "-w", *arguments]
        owner = data.stat().st_uid
        subprocess.run(command, check=True, user=owner, cwd=data.parent, capture_output=True)

    pg_ctl("-m", "immediate", "stop")
    try:
        yield
    finally:
        pg_ctl("restart")  # Unlike `start`, with the options that it had.


def ask(hall, query):
    with psycopg.connect(hall.url) as db:
        return db.execute(query).fetchone()[0]


async def lose_the_lock_to_a_rival(hall):
    async with await psycopg.AsyncConnection.connect(hall.url, autocommit=True) as rival:
        # Queued first, so that the server cannot take it back in between.
        taking = asyncio.create_task(rival.execute(f"SELECT pg_advisory_lock({AdvisoryLock.HOST})"))
        waiters = HOLDERS.replace("granted", "NOT granted")
        await until(lambda: ask(hall, f"SELECT count(*) {waiters}"))
        ask(hall, f"SELECT pg_terminate_backend(pid) {HOLDERS}")
        await taking
        assert await asyncio.wait_for(hall.server.wait(), PATIENCE_SECONDS) != 0
    assert b"another has taken over" in await hall.errors


async def test_kills_and_outages_lose_nothing(tmp_path, database_url):
    random = Random(1)
    async with busy_hall(tmp_path, database_url) as hall:
        await hall.moves(10)
        with (stopped_postgres if database_url else full_disk)(hall):
            await until(lambda: hall.told)
        assert "cannot save moves" in hall.told[0]
        await hall.moves(10)
        if database_url:
            await until(lambda: ask(hall, f"SELECT count(*) {HOLDERS}"))

        for _ in range(2):
            await hall.crash(random, most_moves=40)
        await hall.finish()
        if database_url:
            await lose_the_lock_to_a_rival(hall)
    hall.check()
