"""What a player can do for themselves, and what they are told meanwhile."""

import re

import pytest

from tests.accounts.people import app_client, make_public, new_person
from tests.clock import HOUR, MINUTE
from tests.events import add_players, announce, plan_for, play_until, settle
from tournaments.commands.disputes import RuleOnPlayer
from tournaments.commands.life import Pause, Start
from tournaments.commands.rounds import PublishRound
from tournaments.disputes import Decision
from tournaments.plan import Stage

pytestmark = pytest.mark.anyio


@pytest.fixture
async def me(club):
    return await new_person(club, "王芳")


@pytest.fixture
def client(app, me):
    return app_client(app, me)


async def buttons(client, id):
    return re.findall(r'name="do"[^>]*>(.*?)<', (await client.get(f"/tournaments/{id}")).text)


async def test_the_button_follows_the_player_from_waiting_list_to_check_in(club, client, me):
    plan = plan_for(max_players=4, check_in_minutes=30)
    id = await announce(club, plan, await add_players(club, 4))
    path = f"/tournaments/{id}"
    assert await buttons(client, id) == []
    await settle(club)
    assert await buttons(client, id) == ["Join the waiting list"]

    await client.post(path, data={"do": "enter", "words": "大吉大利"})
    assert "number 1 on the waiting list" in (await client.get(path)).text
    assert club.tournaments.state(id).entrants[me.id].words == "大吉大利"
    again = await client.post(path, data={"do": "enter"})
    assert (again.status_code, "already entered" in again.text) == (409, True)

    club.clock.advance(31 * MINUTE)
    await settle(club)
    assert await buttons(client, id) == ["Check in now"]
    await client.post(path, data={"do": "check_in", "words": "一路顺风"})
    entrant = club.tournaments.state(id).entrants[me.id]
    assert (entrant.checked_in, entrant.words, await buttons(client, id)) == (True, "一路顺风", [])


async def test_the_api_enters_checks_in_and_withdraws(club, client):
    id = await announce(club, plan_for(check_in_minutes=30))
    entry = f"/api/tournaments/{id}/entry"
    await settle(club)
    assert (await client.get(entry)).json()["next_step"] == "register"

    wordy = await client.post(entry, json={"words": "发" * 101})
    assert wordy.json()["message"] == "Please keep the lucky words to 100 characters."
    assert (await client.post(entry, json={})).json()["entrant"]["status"] == "registered"
    assert (await client.get("/api/tournaments")).json()["items"][0]["own"] == "registered"
    assert (await client.post(entry + "/check-in", json={})).json()["code"] == "check_in_not_open"
    club.clock.advance(31 * MINUTE)
    await settle(club)
    assert (await client.post(entry + "/check-in", json={})).json()["entrant"]["checked_in"]
    left = (await client.delete(entry)).json()
    assert (left["entrant"]["status"], left["may_withdraw"]) == ("withdrawn", False)


async def test_a_visitor_is_sent_to_sign_in_and_changes_nothing(club, app):
    make_public(club)
    id, visitor = await announce(club, plan_for()), app_client(app)
    await settle(club)
    assert f"/sign-in?next=/tournaments/{id}" in (await visitor.get(f"/tournaments/{id}")).text
    form = await visitor.post(f"/tournaments/{id}", data={"do": "enter"})
    api = await visitor.post(f"/api/tournaments/{id}/entry", json={})
    assert (form.headers["location"], api.status_code) == ("/sign-in", 401)
    assert club.tournaments.state(id).entrants == {}


async def test_a_directed_event_says_what_it_waits_for_and_hides_its_draft(club, client):
    id = await announce(club, plan_for(automatic=False), await add_players(club, 4))
    path = f"/tournaments/{id}"
    club.clock.advance(HOUR)
    await settle(club)
    assert "Waiting for the director to start" in (await client.get(path)).text

    await club.tournaments.execute(id, Start(), None)
    await settle(club)
    t = club.tournaments.state(id)
    assert t.draft is not None
    for prefix in ("", "/api"):
        assert (await client.get(f"{prefix}{path}/rounds/1")).status_code == 404
    await club.tournaments.execute(id, PublishRound(t.revision), None)
    await settle(club)
    assert "Waiting for the director to go on" in (await client.get(path)).text
    assert await buttons(client, id) == ["Enter late"]
    await club.tournaments.execute(id, Pause(), None)
    assert "has paused the tournament" in (await client.get(path)).text


async def test_a_final_result_can_be_amended_and_takes_no_entries(club, client, me):
    bots = await add_players(club, 4)
    plan = plan_for(stages=[Stage(rounds=1, hands=1)], protest_minutes=0)
    id = await announce(club, plan, bots, starts_in=0)
    await play_until(club, id, "final")
    api = f"/api/tournaments/{id}"
    before = [(await client.get(api + p)).json() for p in ("/version", f"/players/{bots[0]}")]

    penalty = Decision("penalty", "迟到", 0, points=7)
    await club.tournaments.execute(id, RuleOnPlayer(bots[0], me.id, penalty), me.id)

    after = [(await client.get(api + p)).json() for p in ("/version", f"/players/{bots[0]}")]
    assert after[0]["version"] > before[0]["version"]
    assert after[1]["legs"][0]["score"]["rounded"] == before[1]["legs"][0]["score"]["rounded"] - 7
    assert "changed after it became final" in (await client.get(f"/tournaments/{id}")).text
    refused = (await client.post(api + "/entry", json={})).json()
    assert "“Amended result”" in refused["message"]


async def test_a_player_is_found_in_a_field_of_many_pages(club, client, me):
    others = await add_players(club, 119, bot=False)
    id = await announce(club, plan_for(), [*others, me.id], starts_in=0)
    await settle(club)
    api = f"/api/tournaments/{id}"

    around = (await client.get(f"{api}/standings?around={me.id}")).json()
    assert (around["page"], around["more"], around["items"][-1]["handle"]) == (3, False, "王芳")
    assert "data-sought" in (await client.get(f"/tournaments/{id}?around={me.id}")).text
    named = (await client.get(f"{api}/standings?name=芳")).json()["items"]
    assert [row["player"] for row in named] == [me.id]
    many = (await client.get(f"{api}/standings?name=选手&page=3")).json()["items"]
    assert [row["player"] for row in many] == others[100:]
    (table,) = (await client.get(f"{api}/rounds/1/tables?name=王芳")).json()["items"]
    seating = (await client.get(f"/tournaments/{id}/rounds/1")).text
    assert re.search(r'"panel.*?/tables/(\d+)"', seating)[1] == str(table["number"])
    pages = [(await client.get(f"{api}/entrants?page={n}")).json()["items"] for n in (1, 2, 3, 4)]
    assert [one["player"] for page in pages for one in page] == [*others, me.id]


async def test_entering_and_withdrawing_without_end_is_slowed_down(club, client):
    id = await announce(club, plan_for())
    await settle(club)
    path = f"/api/tournaments/{id}/entry"
    for _ in range(15):
        assert (await client.post(path, json={})).is_success
        assert (await client.delete(path)).is_success
    assert (await client.post(path, json={})).status_code == 429
    club.clock.advance(MINUTE)
    assert (await client.post(path, json={})).is_success
