"""What else can be done to a club while a server runs it, on both databases."""

import asyncio
import threading

import pytest

from projections import progress
from tests.accounts.people import app_client, new_person
from tests.commands.running import lines, record, run
from tests.crashes.harness import PATIENCE_SECONDS, until
from tests.events import add_players, announce, plan_for
from tests.servers.in_process import served

pytestmark = pytest.mark.anyio


def command(club, *arguments, input=None):
    url = club.databases.url
    where = ["--data", club.databases.folder, *(["--database-url", url] if url else [])]
    return asyncio.to_thread(run, *arguments, *where, input=input)


async def test_commands_work_while_tables_play(either_club, tmp_path):
    club = either_club
    who = await new_person(club, "王芳")
    id = await announce(club, plan_for(), await add_players(club, 4), starts_in=0)
    async with served(club) as app:
        hands = lines(*(record(label) for label in range(3)))
        for arguments in (["import", "-"], ["verify"], ["rebuild"], ["backup", tmp_path / "b.zip"]):
            done = await command(club, *arguments, input=hands)
            assert done.exit_code == 0, done.output
        await until(lambda: club.tournaments.state(id).status == "provisional")
        await club.follower.caught_up()
        listed = (await app_client(app, who).get("/api/hands")).json()["items"]
        assert len(listed) == 3 + 4
        assert (await command(club, "verify")).exit_code == 0


async def test_pages_keep_their_contents_during_a_rebuild(either_club, monkeypatch):
    club, emptied, go_on, clear = either_club, threading.Event(), threading.Event(), progress.clear
    who = await new_person(club, "王芳")
    await command(club, "import", "-", input=lines(record()))

    def clear_and_wait(db):
        clear(db)
        emptied.set()
        go_on.wait(PATIENCE_SECONDS)

    monkeypatch.setattr(progress, "clear", clear_and_wait)
    async with served(club) as app:
        client = app_client(app, who)
        before = (await client.get("/api/leaderboard/anshan")).json()
        rebuilding = asyncio.create_task(command(club, "rebuild"))
        await until(emptied.is_set)
        joining = asyncio.create_task(new_person(club, "陈静"))  # It waits for the read models.
        during = (await client.get("/api/leaderboard/anshan")).json()
        go_on.set()
        assert during == before and len(before["items"]) == 4
        assert (await rebuilding).exit_code == 0 and (await joining).session
