"""Every page and route, over a club with every kind of tournament."""

import re
from fractions import Fraction

import pytest

from tests.accounts.people import client_for
from tests.tournament_pages.showcase import MARKUP, paths_in

KINDS = ["cup", "matchpoints", "mean", "knockout", "live", "coming", "cancelled"]
NOBODY = "0" * 24


@pytest.fixture(scope="module")
def client(shown):
    with client_for(shown.address, shown.me) as client:
        yield client


@pytest.fixture
def api(shown, client):
    return lambda kind, path="": client.get(f"/api/tournaments/{shown.ids[kind]}{path}").json()


@pytest.fixture
def page(shown, client):
    return lambda kind, path="": client.get(f"/tournaments/{shown.ids[kind]}{path}").text


def exact(figure):
    assert figure["rounded"] == pytest.approx(Fraction(figure["exact"]), abs=0.005)
    return Fraction(figure["exact"])


@pytest.mark.parametrize("kind", KINDS)
def test_each_page_opens_in_both_languages_and_keeps_text_as_text(shown, client, kind):
    t = shown.club.tournaments.state(shown.ids[kind])
    for path in [*paths_in(t), "/terms"]:
        for language in ("zh", "en"):
            response = client.get(
                f"/tournaments/{t.id}{path}", headers={"accept-language": language}
            )
            assert response.status_code == 200, path
            assert MARKUP not in response.text


def test_names_follow_each_readers_language(shown, client):
    path = f"/tournaments/{shown.ids['cup']}/terms"
    texts = [client.get(path, headers={"accept-language": each}).text for each in ("en", "zh")]
    assert ["Earlier standing" in text for text in texts] == [True, False]


def test_the_lists_lead_to_every_tournament_and_series(shown, client):
    linked = set(
        re.findall(r'href="/(?:tournaments|series)/(\w+)"', client.get("/tournaments").text)
    )
    assert linked >= {*shown.ids.values(), shown.series}
    coming = client.get("/api/tournaments?period=coming").json()["items"]
    assert [event["starts_at"] for event in coming] == sorted(e["starts_at"] for e in coming)
    assert (coming[0]["id"], coming[0]["full"]) == (shown.ids["coming"], True)
    for path in ("/tournaments?period=past", "/series", f"/players/{shown.bots[0]}/tournaments"):
        assert "每周例赛" in client.get(path).text


@pytest.mark.parametrize("kind", KINDS[:5])
def test_each_card_adds_up_to_the_standing(api, kind):
    rows = api(kind, "/standings")["items"]
    assert len(rows) >= 7
    for row in rows:
        legs = api(kind, f"/players/{row['player']}")["legs"]
        assert legs[-1]["score"] == row["score"]
        assert [r["score"] for leg in legs for r in leg["rounds"]] == [*filter(None, row["rounds"])]
        for leg in legs:
            values = [exact(line["value"]) for round in leg["rounds"] for line in round["lines"]]
            carried = exact(leg["carried"]) if leg["carried"] else 0
            assert carried + sum(values) == exact(leg["score"])


def test_a_card_leads_to_its_hands_and_rulings(shown, api, page):
    hand = api("cup", "/rounds/1/tables/1")["results"][-1]
    first = hand["seats"][0]
    assert (hand["corrected"], first["points"]) == (True, 33)
    card = page("cup", f"/players/{first['player']}")
    assert f"/hands/{hand['hand']}" in card
    assert re.findall(r"/rulings#ruling-(\d)", card) == ["1", "2"]
    bye = api("cup", "/rounds/1")["byes"][0]["player"]
    assert "average score +3" in page("cup", f"/players/{bye}")


def test_a_void_result_is_explained_on_the_traveller_and_the_cards(api, page):
    traveller = api("matchpoints", "/rounds/1/boards/1")
    void, *scored = traveller["items"]
    assert (void["void"], traveller["compared"], traveller["tables"]) == (True, 2, 3)
    assert [len(held) for held in traveller["deal"]["hands"]] == [12] * 4
    for seat in range(4):
        own, rival = (result["seats"][seat] for result in scored)
        earned = 1 + (own["points"] > rival["points"]) - (own["points"] < rival["points"])
        assert exact(own["value"]) == Fraction((earned + 1) * 3, 2) - 1
        assert f"({earned} + 1) × 3 ÷ 2 − 1" in page("matchpoints", f"/players/{own['player']}")
    assert "Own average" in page("matchpoints", f"/players/{void['seats'][0]['player']}")


def test_a_score_against_the_mean_names_the_mean(api):
    traveller = api("mean", "/rounds/1/boards/2")
    for seat, share in enumerate(traveller["items"][0]["seats"]):
        line = api("mean", f"/players/{share['player']}")["legs"][0]["rounds"][0]["lines"][1]
        assert line["comparison"]["mean"] == traveller["means"][seat]
        assert exact(line["value"]) == share["points"] - exact(traveller["means"][seat])


def test_the_pages_say_where_a_tournament_stands(shown, api, page):
    assert "Players can object until 1 Jan 2027, 08:30" in page("cup")
    assert "The reason: &lt;b&gt;甲" in page("cancelled")
    assert api("coming")["commitment"] in page("coming")
    assert [one["queue"] for one in api("coming", "/entrants")["items"]] == [None] * 4 + [1]
    assert api("live")["rounds"][0]["time_left"] == 40 * 60_000
    table = api("live", "/entry")["table"]
    assert f'/rounds/1/tables/{table}"' in page("live")


def test_a_series_has_its_events_and_season_table(shown, client):
    path = f"/series/{shown.series}"
    season = client.get(f"/api{path}/season").json()["items"]
    assert (len(season), season[0]["points"]) == (4, 4)
    events = client.get(f"/api{path}/tournaments").json()["items"]
    text = client.get(path).text
    assert "Every Friday at 08:00" in text
    assert [event["id"] in text for event in events] == [True] * 4


def test_a_players_tournaments_carry_their_standing(shown, client, api):
    played = client.get(f"/api/players/{shown.bots[0]}/tournaments").json()["items"]
    (cup,) = [event for event in played if event["id"] == shown.ids["cup"]]
    assert cup["standing"] in api("cup", "/standings")["items"]
    assert cup["standing"]["player"] == shown.bots[0]


@pytest.mark.parametrize("prefix", ["", "/api"])
def test_what_does_not_exist_is_not_found(shown, client, prefix):
    cup, duplicate = (f"/tournaments/{shown.ids[kind]}" for kind in ("cup", "mean"))
    paths = [f"/tournaments/t{NOBODY}", "/tournaments/%00", f"/series/s{NOBODY}", "/series/%00"]
    paths += [f"{cup}/rounds/{n}" for n in (0, -1, 4, 10**30, "1/tables/0", "1/tables/3")]
    paths += [f"{cup}/rounds/1/boards/1", f"{duplicate}/rounds/1/boards/4", f"{cup}/players/%00"]
    paths += [f"/players/p{NOBODY}/tournaments"]
    assert dict.fromkeys(paths, 404) == {p: client.get(prefix + p).status_code for p in paths}
