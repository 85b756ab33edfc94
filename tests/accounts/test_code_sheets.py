"""Many sign-in codes at once."""

import re

import pytest

from application.accounts.service import MOST_CODES
from application.players import add_player
from domain.players import STAND_IN_PREFIX
from tests.accounts.people import app_client, new_person, secret_in
from tests.events import announce, plan_for
from web.app import create_app

pytestmark = pytest.mark.anyio


@pytest.fixture
async def director(club):
    return app_client(create_app(club), await new_person(club, "刘洋", "director"))


async def test_entrants_who_cannot_sign_in_are_ticked_and_each_gets_their_own_code(club, director):
    zhang, chen, _ = (await club.accounts.members.add(["张伟", "陈静", "没报名"])).members
    li, staff = await new_person(club, "李强"), await new_person(club, "王芳", "director")
    id = await announce(club, plan_for(), [zhang.id, li.id, chen.id, staff.id])

    page = await director.get("/sign-in-codes", params={"tournament": id})
    boxes = re.findall(r'name="players" value="(\w+)"( checked)?', page.text)
    assert boxes == [(chen.id, " checked"), (li.id, ""), (zhang.id, " checked")]

    sheet = await director.post("/sign-in-codes", data={"players": [chen.id, zhang.id, chen.id]})
    cards = re.findall(r'<h2><bdi>(\w+)<.*?data-link="(.*?)"', sheet.text, re.DOTALL)
    holders = [(name, club.accounts.holder_of_link(secret_in(link)).id) for name, link in cards]
    assert holders == [("陈静", chen.id), ("张伟", zhang.id)]
    assert sheet.headers["cache-control"] == "no-store"
    assert club.accounts.identify(li.session, "session")


async def test_a_refused_sheet_ends_no_code(club, director):
    li, staff = await new_person(club, "李强"), await new_person(club, "王芳", "administrator")
    too_many = [str(number) for number in range(MOST_CODES)]

    for others, status in (([staff.id], 403), (["nobody"], 404), (too_many, 400)):
        page = await director.post("/sign-in-codes", data={"players": [li.id, *others]})
        assert (page.status_code, "/enter/" in page.text) == (status, False)
        assert club.accounts.identify(li.session, "session")
    assert "Tick 1 to 200 names" in (await director.post("/sign-in-codes")).text


async def test_the_names_of_stand_ins_are_not_offered_as_members(club, director):
    await add_player(club.writer, STAND_IN_PREFIX + "1", "system")
    await club.accounts.members.add(["李强"])
    assert [one.handle for one in club.accounts.roll().items] == ["刘洋", "李强"]
