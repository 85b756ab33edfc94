"""The administrator's status page and its API twin."""

import asyncio

import pytest

from application.backups.daily import DailyBackups
from application.players import add_player
from tests.accounts.people import app_client, new_person
from tests.crashes.harness import until
from tests.live.wire import connect, dealt_table, four_people
from web import status
from web.app import create_app

pytestmark = pytest.mark.anyio


async def test_it_counts_what_the_server_is_doing(either_club, tmp_path):
    club, app = either_club, create_app(either_club)
    people = await four_people(club)
    client = app_client(app, await new_person(club, "管理员", "administrator"))
    app.state.backups = daily = DailyBackups(club, tmp_path / "backups", 3)
    assert (await client.get("/api/status")).json()["backups"]["last_at"] is None
    await dealt_table(club, people)
    wires = [await connect(app, one, "one") for one in people[:3]]
    club.sealer.seal()
    made = daily.make_if_due()
    await club.follower.caught_up()
    await add_player(club.writer, "后来的", "system")

    seen = (await client.get("/api/status")).json()
    assert (seen["tables"], seen["tables_playing"], seen["sockets"]) == (1, 1, 3)
    assert (seen["projection_lag"], seen["seal"]["events_since"]) == (1, 1)
    assert seen["seal"]["at"] == seen["backups"]["last_at"] == club.clock.now()
    assert seen["backups"]["last_bytes"] == made.stat().st_size
    assert seen["commits"]["count"] > 5 and seen["commits"]["worst"] >= seen["commits"]["median"]
    assert seen["storage"]["kind"] == ("PostgreSQL" if club.databases.url else "SQLite")
    assert seen["storage"]["bytes"] > 10_000
    page = (await client.get("/status?lang=zh")).text
    assert "还有 1 条记录待计入" in page and "postgresql://" not in page
    assert 'href="/status"' in (await client.get("/direct")).text
    await asyncio.gather(*(wire.hang_up() for wire in wires))


async def test_failures_are_put_into_words_until_they_pass(club, app, tmp_path, monkeypatch):
    def fail(*_):
        raise TypeError("a hidden card")

    async def troubles():
        return {one["part"]: one for one in (await client.get("/api/status")).json()["troubles"]}

    monkeypatch.setattr(status, "LITTLE_SPACE", 0)
    monkeypatch.setattr(status, "SLOW_COMMIT", float("inf"))
    client = app_client(app, await new_person(club, "王芳", "administrator"))
    assert "All is well" in (await client.get("/status")).text
    (tmp_path / "taken").touch()
    app.state.backups = daily = DailyBackups(club, tmp_path / "taken", 3)
    following = asyncio.create_task(club.follower.run())
    with daily.running(), monkeypatch.context() as broken:
        broken.setattr("projections.projector.Projector.apply", fail)
        broken.setattr(status, "LITTLE_SPACE", float("inf"))
        broken.setattr(status, "SLOW_COMMIT", -1)
        broken.setattr(status, "FAR_BEHIND", 0)
        await add_player(club.writer, "李强", "system")
        await until(lambda: club.follower.failures.current and daily.failures.current)
        found, page = await troubles(), (await client.get("/status")).text
    assert list(found) == ["projections", "backups", "slow", "behind", "disk"]
    assert "(TypeError)" in found["projections"]["cause"] and "taken" in found["backups"]["cause"]
    assert "No result is lost" in page and "hidden card" not in page and "All is well" not in page

    await until(lambda: not club.follower.failures.current)
    following.cancel()
    club.writer.note_outage(club.clock.now())
    assert list(await troubles()) == ["saving", "backups"]
