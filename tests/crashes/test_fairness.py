"""Outages too long to wait for, on a clock that the test moves."""

import asyncio
from contextlib import contextmanager

import pytest

from application.audit.verify import verify_store
from application.players import add_player
from domain.errors import Refused
from domain.players import player_id
from tests.clock import MINUTE, SECOND
from tests.crashes.harness import until
from tests.events import settle
from tests.live.test_clocks import GRACE, Event
from tests.live.wire import four_people, quiet

pytestmark = pytest.mark.anyio


@contextmanager
def unwritable(club, monkeypatch):
    def refuse(*_):
        raise Refused("storage_unavailable", detail="database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(club.store, "commit", refuse)
        patch.setattr(club.store, "probe", refuse)
        yield


@pytest.mark.parametrize("outage", [59 * SECOND, GRACE - SECOND, 11 * MINUTE])
async def test_an_outage_costs_no_turn_no_fine_and_no_round_time(club, monkeypatch, outage):
    event = await Event.start(club, await four_people(club), round_minutes=10)
    first, *_ = await event.sit(0, 1, 2)  # The fourth is using up the grace period.

    def deadline():
        live = event.state.live_round
        return live.deadline(live.tables[0])

    before, move = deadline(), await first.hinted()
    with unwritable(club, monkeypatch):
        assert (await first.move(move, id="tap"))["code"] == "moves_not_saved"
        club.clock.advance(outage)
        await quiet(club)
        with pytest.raises(Refused, match="storage_unavailable"):
            await club.scheduler.tick()
    # Timers may fire after the disk is back and before the scheduler knows it.
    club.clock.advance(SECOND)
    await quiet(club)
    await settle(club)

    assert deadline() == before + outage + SECOND
    assert event.table.time_left() == 60 * SECOND
    assert event.moves() == [] and event.table.stand_ins == {}
    assert (await first.move(move, id="tap"))["type"] == "done"
    await event.wait(30 * SECOND)
    assert event.moves() == [(0, "person"), (1, "clock")]


async def test_a_move_whose_commit_was_only_reported_lost_is_stored_once(club, monkeypatch):
    event = await Event.start(club, await four_people(club))
    (first,) = await event.sit(0)
    commit, move = club.store.commit, await first.hinted()

    def lose_the_reply(appends):
        commit(appends)
        raise Refused("storage_unavailable", detail="server closed the connection")

    with monkeypatch.context() as patch:
        patch.setattr(club.store, "commit", lose_the_reply)
        assert (await first.move(move, id="tap"))["code"] == "moves_not_saved"
    club.clock.advance(SECOND)
    await settle(club)

    assert await first.move(move, id="tap") == {"type": "done", "id": "tap", "version": 2}
    assert event.moves() == [(0, "person")] and first.hand["version"] == 2


async def test_a_projection_that_fails_is_reported_and_skips_nothing(club, caplog):
    def alter_views(statement):
        with club.databases.views.begin() as db:
            db.exec_driver_sql(statement)

    alter_views(
        "CREATE TRIGGER broken BEFORE INSERT ON view_players WHEN new.handle = '乙' "
        "BEGIN SELECT RAISE(ABORT, 'cannot fold'); END"
    )
    for handle in "甲乙丙":
        await add_player(club.writer, handle, "system")
    following = asyncio.create_task(club.follower.run())
    try:
        await until(lambda: "read models are behind the log" in caplog.text)
        assert "cannot fold" in caplog.text
        assert club.reads.players.get(player_id("丙")) is None

        alter_views("DROP TRIGGER broken")
        await until(lambda: all(club.reads.players.get(player_id(one)) for one in "甲乙丙"))
    finally:
        following.cancel()
    assert verify_store(club.databases.folder).faults == []
