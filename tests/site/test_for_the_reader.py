"""Pages that depend on who reads them, and what a reader is told when nothing else works."""

import httpx
import pytest

from sandayi.wiring import open_club
from tests.accounts.people import app_client, new_person
from tests.clock import FakeClock
from tests.events import announce, plan_for, settle
from tests.hands import store_hand
from tournaments.plan import Stage
from web.app import create_app

pytestmark = pytest.mark.anyio


@pytest.fixture
def club(tmp_path):
    with open_club(tmp_path, clock=FakeClock()) as opened:
        yield opened


async def test_home_shows_my_entry_and_terms_read_as_chinese(club):
    plan = plan_for(stages=(Stage(), Stage(rounds=1, cut=4)))
    event = await announce(club, plan)
    client = app_client(create_app(club), await new_person(club, "王芳"))
    await settle(club)
    assert "✓" not in (await client.get("/")).text
    assert (await client.post(f"/api/tournaments/{event}/entry", json={})).is_success
    assert "✓ 已报名" in (await client.get("/?lang=zh")).text
    assert "重新计分。共 1 轮" in (await client.get(f"/tournaments/{event}?lang=zh")).text
    assert "afresh. 1 round" in (await client.get(f"/tournaments/{event}?lang=en")).text


async def test_a_replay_opens_from_my_own_seat(club):
    app, who = create_app(club), await new_person(club, "王芳")
    for seat in (1, 2):
        names = ["东", "南", "西"]
        names.insert(seat, "王芳")
        hand, _ = store_hand(club, "anshan", str(seat), tuple(names))
        await club.follower.caught_up()
        page = await app_client(app, who).get(f"/hands/{hand}")
        assert f'<option value="{seat}" selected>王芳' in page.text


async def test_a_fault_is_told_in_the_readers_language(club, monkeypatch):
    transport = httpx.ASGITransport(create_app(club), raise_app_exceptions=False)
    client = httpx.AsyncClient(transport=transport, base_url="http://club")
    monkeypatch.setattr(club.reads.settings, "get", lambda: 1 / 0)
    page, answer = await client.get("/rules"), await client.get("/api/hands?lang=en")
    assert (page.status_code, answer.status_code) == (500, 500)
    assert "请告诉裁判" in page.text and "ZeroDivision" not in page.text
    assert answer.json()["code"] == "server_fault" and "director" in answer.json()["message"]
