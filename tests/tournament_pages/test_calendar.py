"""The iCalendar feed, and members' private addresses for it."""

from datetime import UTC, datetime

import pytest
from icalendar import Calendar

from tests.accounts.people import app_client, make_public, new_person
from tests.clock import HOUR
from tests.events import announce, plan_for
from tournaments.commands.life import Cancel, Replan

pytestmark = pytest.mark.anyio

NAME = "甲,乙;丙\nEND:VEVENT"


async def events_at(client, address):
    response = await client.get(address)
    assert response.headers["content-type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(response.content).walk("VEVENT")


async def test_an_event_keeps_its_uid_when_it_is_moved_and_cancelled(club, app):
    make_public(club)
    id, visitor = await announce(club, plan_for(name=NAME)), app_client(app)
    (first,) = await events_at(visitor, "/calendar.ics")
    assert (first["summary"], first["status"]) == (NAME, "CONFIRMED")
    assert first.start == datetime(2027, 1, 1, 1, tzinfo=UTC)

    await club.tournaments.execute(id, Replan(plan_for(), club.clock.now() + 2 * HOUR), None)
    await club.tournaments.execute(id, Cancel("停电"), None)

    (last,) = await events_at(visitor, "/calendar.ics")
    assert (last["uid"], last["status"], last.start.hour) == (first["uid"], "CANCELLED", 2)


async def test_a_private_address_opens_only_the_feed_until_it_is_revoked(club, app):
    await announce(club, plan_for())
    member, calendar_app = app_client(app, await new_person(club, "王芳")), app_client(app)
    assert (await calendar_app.get("/calendar.ics")).status_code == 303
    assert (await member.get("/api/account/calendar")).status_code == 404

    await member.post("/calendar")
    address = (await member.get("/api/account/calendar")).json()["url"]
    assert address in (await member.get("/calendar")).text
    assert len(await events_at(calendar_app, address)) == 1
    key = address.rpartition("/")[2].partition(".")[0]
    as_token = await calendar_app.get(
        "/api/tournaments", headers={"authorization": f"Bearer {key}"}
    )
    assert as_token.status_code == 401
    assert (await calendar_app.get(address.replace(key, "错"))).status_code == 404

    renewed = (await member.post("/api/account/calendar")).json()["url"]
    assert [(await calendar_app.get(a)).status_code for a in (address, renewed)] == [404, 200]
    await member.post("/calendar/revoke")
    assert (await calendar_app.get(renewed)).status_code == 404


async def test_a_private_address_ends_with_the_code_that_signed_its_maker_in(club, app):
    who = await new_person(club, "王芳")
    address = (await app_client(app, who).post("/api/account/calendar")).json()["url"]
    assert (await app_client(app).get(address)).status_code == 200

    await club.accounts.revoke_code(who.id)

    assert (await app_client(app).get(address)).status_code == 404
