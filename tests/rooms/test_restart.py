"""Tables come back after the server has stopped."""

import pytest
from msgspec.structs import replace

from domain.rooms import RoomTerms
from sandayi.wiring import open_club
from tests.audit.checks import assert_verifies
from tests.clock import DAY, NEW_YEAR, FakeClock
from tests.live.wire import connect, play_on
from tests.rooms.visits import ANSHAN, Site, names

pytestmark = pytest.mark.anyio


async def test_a_day_later_the_hand_goes_on_and_nobody_has_lost_time(tmp_path, database_url):
    with open_club(tmp_path, database_url, FakeClock()) as club:
        site = await Site.at(club)
        wires = await site.dealt(ANSHAN)
        await wires[0].move("bid 70")
        await play_on(club, wires, 7)
        await site.wait(25_000)
        table, hand = wires[0].table, wires[0].hand
        private = await site.post(await site.newcomer(), "private", game="bendi", rules={"cap": 9})
        await club.rooms.set_stakes("bendi", {"town": RoomTerms(20)}, site.people[0].id)
        club.tables.close()

    with open_club(tmp_path, database_url, FakeClock(NEW_YEAR + DAY)) as club:
        async with club.running():
            site = await Site.at(club, site.people)
            await site.wait(29_000)
            wires = [await connect(site.app, one, table["id"]) for one in site.people]

            assert wires[0].hand | {"time_left": 0} == hand | {"time_left": 0}
            assert wires[0].table["commitment"] == table["commitment"]
            assert await site.get(f"/tables/{private['id']}") == private
            assert (await site.get("/bendi-queue-town"))["room"]["stake"] == 20
            await play_on(club, wires)
            totals = [one["total"] for one in wires[0].table["seats"]]
            assert totals == wires[0].hand["result"]["scores"]
            await site.raise_hands(wires)
            assert site.deal(wires[0]).first == 1
        assert_verifies(club)


async def test_a_stop_between_naming_a_hand_and_dealing_it_leaves_the_table_waiting(tmp_path):
    with open_club(tmp_path, clock=FakeClock()) as club:
        site = await Site.at(club)
        id = (await site.fill(ANSHAN))[0].table["id"]
        hosted = club.rooms.by_id[id]
        hosted.change(replace(hosted.sitting, hand="h" + "0" * 24))
        await site.settle()
        club.tables.close()

    with open_club(tmp_path, clock=FakeClock()) as club:
        async with club.running():
            site = await Site.at(club, site.people)
            wires = [await connect(site.app, one, id) for one in site.people]
            assert names(wires[0].table) == [one.handle for one in site.people]
            await site.raise_hands(wires)
            assert site.deal(wires[0]).first == 0
