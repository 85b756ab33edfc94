"""The two halls, their stakes, and who may sit where."""

import asyncio

import pytest

from application.rooms import service
from application.rooms.table import EMPTY_FOR, IDLE_IN_HALLS
from domain.rooms import STAKES_STREAM
from tests.accounts.people import app_client
from tests.clock import MINUTE
from tests.events import announce, plan_for
from tests.live.wire import connect, play_on
from tests.rooms.visits import ANSHAN, BENDI, escape, names, raise_hand

pytestmark = pytest.mark.anyio


async def set_stakes(site, game="bendi", **levels):
    client = app_client(site.app, await site.newcomer("管理员", "administrator"))
    return await client.put(f"/api/rooms/stakes/{game}", json={"levels": levels})


async def test_bendi_has_four_rooms_in_each_hall_and_anshan_no_stakes(site):
    listed = [(r["game"], r["hall"], r["stake"], r["minimum"]) for r in await site.get("")]

    terms = [(1, None), (5, 160), (15, 920), (30, 3200)]
    assert listed == [
        *(("anshan", hall, None, None) for hall in ("raise", "queue")),
        *(("bendi", hall, *each) for hall in ("raise", "queue") for each in terms),
    ]


async def test_the_deal_waits_for_four_hands_and_the_hand_is_rated(site):
    *three, last = wires = await site.fill(BENDI)
    await site.raise_hands(three)
    await three[0].ask("press", button="lower_hand")
    await site.raise_hands([last])
    assert last.table["hand"] is None and last.table["notice"] == "3 of 4 are ready"

    await site.raise_hands(three[:1])
    await play_on(site.club, wires)

    scores = last.hand["result"]["scores"]
    assert [await site.total(one, "bendi") for one in site.people] == scores != [0] * 4
    assert [one["total"] for one in last.table["seats"]] == scores
    assert last.table["ready"] == {"label": "Raise hand", "at_once": False}


async def test_nobody_is_dealt_to_while_disconnected(site):
    first, *others = await site.fill(ANSHAN)
    await site.raise_hands([first])
    await first.hang_up()
    await site.raise_hands(others)
    assert others[0].table["hand"] is None

    await connect(site.app, site.people[0], first.table["id"])
    await site.settle()
    assert others[0].table["hand"]


async def test_of_those_who_pick_one_seat_at_once_one_gets_it(site):
    asked = (site.post(one, f"{ANSHAN}/seats", number=7, seat=2) for one in site.people)
    answers = await asyncio.gather(*asked)

    assert sorted(answer.get("code", "") for answer in answers) == ["", *["seat_taken"] * 3]
    (table,) = (await site.get(f"/{ANSHAN}"))["tables"]
    assert table["number"] == 7 and [bool(name) for name in names(table)] == [0, 0, 1, 0]


async def test_a_queue_fills_tables_in_order_and_asks_for_words_at_once(site):
    wires = await site.fill("anshan-queue")
    fifth = await site.join(await site.newcomer(), "anshan-queue/seats")

    assert [wire.table["seat"] for wire in wires] == [0, 1, 2, 3]
    assert all(wire.table["ready"]["at_once"] for wire in [*wires, fifth])
    assert fifth.table["id"] != wires[0].table["id"]
    await site.raise_hands(wires)
    assert wires[0].hand["version"] == 1
    refused = await site.post(site.people[0], "anshan-queue/seats", seat=1)
    assert refused["code"] == "queue_chooses"


async def test_a_seat_that_falls_free_goes_to_whoever_is_queueing(site):
    wires = await site.dealt("anshan-queue")
    fifth = await site.join(await site.newcomer(), "anshan-queue/seats")
    await site.raise_hands([fifth])

    await escape(wires[1])
    await site.settle()

    assert names(wires[0].table)[1] == "新来的"
    assert [place["table"] for place in fifth.latest["places"]["places"]] == [wires[0].table["id"]]


async def test_an_escape_ends_the_hand_and_only_the_escaper_pays(site):
    wires = await site.dealt(ANSHAN)
    assert (await wires[2].ask("leave"))["code"] == "fine_not_accepted"
    sneaking = await app_client(site.app, site.people[2]).delete("/api/rooms/seat")
    assert sneaking.json()["code"] == "fine_not_accepted"

    assert (await escape(wires[2]))["type"] == "done"

    assert [await site.total(one, "anshan") for one in site.people] == [0, 0, -45, 0]
    assert wires[0].hand["result"]["outcome"] == "escaped" and wires[0].table["seats"][2] is None


async def test_a_minimum_is_checked_on_sitting_down_and_before_every_deal(site):
    refused = await site.post(site.people[0], "bendi-queue-village/seats")
    assert refused["message"] == "This room asks for 160 points, and you have 0."

    await set_stakes(site, village={"stake": 5, "minimum": 0})
    wires = await site.dealt("bendi-raise-village")
    await play_on(site.club, wires)

    answers = [(await raise_hand(wire)).get("code") for wire in wires]
    scores = wires[0].hand["result"]["scores"]
    assert answers == ["below_minimum" if score < 0 else None for score in scores]
    assert min(scores) < 0 and all(score % 5 == 0 for score in scores)


async def test_new_stakes_are_an_event_and_lower_the_hands_raised_to_the_old(site):
    *three, last = wires = await site.fill(BENDI)
    await site.raise_hands(three)

    await set_stakes(site, masses={"stake": 2})
    await site.raise_hands([last])
    assert last.table["hand"] is None and "Stake 2" in last.table["title"]
    await site.raise_hands(three)
    await set_stakes(site, masses={"stake": 3})

    assert site.deal(last).rules["stake"] == 2 and "Stake 2" in wires[0].table["title"]
    stored = site.club.store.read(STAKES_STREAM)
    assert [entry.event.levels["masses"].stake for entry in stored] == [2, 3]


@pytest.mark.parametrize(
    ("game", "levels", "code"),
    [
        ("anshan", {"masses": {"stake": 2}}, "no_stakes"),
        ("bendi", {"palace": {"stake": 2}}, "unknown_level"),
        ("bendi", {"masses": {"stake": 0}}, "bad_rule"),
    ],
)
async def test_unusable_stakes_are_refused(site, game, levels, code):
    assert (await set_stakes(site, game, **levels)).json()["code"] == code
    assert site.club.store.read(STAKES_STREAM) == []


async def test_nobody_sits_at_two_tables(site):
    me = site.people[0]
    ways = [(f"{BENDI}/seats", {}), ("practice", {"game": "bendi"}), ("private", {"game": "bendi"})]
    await asyncio.gather(*(site.post(me, path, **body) for path, body in ways))
    assert len(site.club.tables.of(me.id)) == 1

    wires = await site.dealt(ANSHAN)
    for path, body in ways:
        assert (await site.post(me, path, **body))["code"] == "already_playing"
    assert [table.id for table in site.club.tables.of(me.id)] == [wires[0].table["id"]]


async def test_idle_seats_and_then_the_empty_table_are_cleared(site):
    ready, gone, *_ = await site.fill(ANSHAN)
    await site.raise_hands([ready, gone])
    await gone.hang_up()

    await site.wait(IDLE_IN_HALLS - 1)
    assert all(names(ready.table))
    await site.wait(1)
    assert names(ready.table) == [site.people[0].handle, None, None, None]

    await ready.ask("leave")
    await site.wait(EMPTY_FOR)
    await site.club.follower.caught_up()
    assert ready.latest["closed"]["code"] == "table_closed"
    assert site.club.rooms.by_id == {} and site.club.reads.rooms.open_tables() == []


async def test_a_tournament_gets_its_player_and_a_bot_finishes_the_hand_unfined(site):
    called, *stayed = await site.dealt(BENDI)
    waiter = await site.newcomer()
    await site.post(waiter, f"{ANSHAN}/seats")
    entrants = [site.people[0], waiter, await site.newcomer("甲"), await site.newcomer("乙")]
    id = await announce(site.club, plan_for(), [one.id for one in entrants], starts_in=0)
    while await site.club.scheduler.tick():
        pass

    for one in entrants[:2]:
        assert [table.id for table in site.club.tables.of(one.id)] == [f"{id}-1-1"]
    assert (await site.post(waiter, "practice", game="anshan"))["code"] == "at_tournament"
    await called.hang_up()
    for wire in stayed:
        await wire.ask("auto", on=True)
    await site.play_with_bots(stayed[0])

    assert stayed[0].hand["frame"]["escaped"] == [] and stayed[0].table["seats"][0] is None
    assert await site.total(site.people[0], "bendi") == stayed[0].hand["result"]["scores"][0] != 0


async def test_the_limits_on_tables_and_on_changing_seats(site, monkeypatch):
    me, other = site.people[:2]
    monkeypatch.setattr(service, "MOST_TABLES", 1)
    for turn in range(service.MOST_CHANGES_A_MINUTE):
        assert "id" in await site.post(me, f"{ANSHAN}/seats", number=1, seat=turn % 2)

    again = {"number": 1, "seat": 3}
    assert (await site.post(me, f"{ANSHAN}/seats", **again))["code"] == "too_many_seat_changes"
    assert (await site.post(other, "practice", game="bendi"))["code"] == "too_many_tables"
    await site.wait(MINUTE)
    assert "id" in await site.post(me, f"{ANSHAN}/seats", **again)


async def test_staying_disconnected_is_an_escape_that_costs_the_seat(site):
    here, _, _, gone = await site.dealt(ANSHAN)
    await gone.hang_up()

    await site.wait(here.table["grace_seconds"] * 1000)

    assert here.hand["result"]["scores"] == [0, 0, 0, -45]
    assert site.club.tables.of(site.people[3].id) == []
