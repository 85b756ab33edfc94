"""The rooms' forms, when all goes well and when it does not."""

import pytest

from tests.accounts.people import app_client
from tests.rooms.visits import ANSHAN, BENDI

pytestmark = pytest.mark.anyio


async def test_the_lobby_shows_who_is_there_and_tables_to_watch(site):
    wires = await site.dealt(BENDI)
    client = app_client(site.app, await site.newcomer("<b>看客</b>"))
    await client.post(f"/rooms/{BENDI}", data={"number": 2, "seat": 1})

    lobby, room = (await client.get("/rooms")).text, (await client.get(f"/rooms/{BENDI}")).text

    assert "Playing: 4" in lobby and "Waiting: 1" in lobby
    assert f"/play/{wires[0].table['id']}" in lobby
    assert "&lt;b&gt;看客" in room and "<b>看客" not in room
    assert all(one.handle in room for one in site.people)
    await client.post("/rooms/leave")
    assert "Waiting: 1" not in (await client.get("/rooms")).text


async def test_a_refused_seat_comes_back_with_the_reason(site):
    await site.dealt(ANSHAN)
    client = app_client(site.app, site.people[0])

    for path, form, status, reason in [
        ("practice", {"game": "anshan"}, 409, "Finish the hand"),
        ("practice", {"game": "poker"}, 400, "There is no game"),
        ("bendi-queue-town", {}, 409, "asks for 920 points"),
        ("private/bendi", {"cap": "2"}, 400, "whole number from 3"),
        (f"tables/r{'0' * 24}", {}, 409, "has ended"),
    ]:
        response = await client.post(f"/rooms/{path}", data=form)
        assert (response.status_code, reason in response.text) == (status, True), path


async def test_a_private_tables_link_seats_a_friend(site):
    host, friend = (app_client(site.app, one) for one in site.people[:2])
    link = (await host.post("/rooms/private/bendi", data={"stake": "７"})).headers["location"]

    assert link in (await host.get(link)).text and "<dd>7</dd>" in (await friend.get(link)).text
    seated = await friend.post(link, data={"seat": 2})
    assert seated.headers["location"] == link.replace("/rooms/tables", "/play")


async def test_the_stakes_form_stores_all_or_nothing(site):
    client = app_client(site.app, await site.newcomer("管理员", "administrator"))
    form = {f"{level}-stake": "4" for level in ("masses", "village", "town", "district")}

    refused = await client.post("/rooms/stakes/bendi", data=form | {"town-minimum": "多"})
    assert refused.status_code == 400 and 'value="多"' in refused.text
    assert (await site.get(f"/{BENDI}"))["room"]["stake"] == 1

    await client.post("/rooms/stakes/bendi", data=form | {"masses-minimum": "-50"})
    bendi = [(r["stake"], r["minimum"]) for r in await site.get("") if r["level"]]
    assert bendi == [(4, -50), (4, None), (4, None), (4, None)] * 2
