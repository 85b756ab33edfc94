"""The club's pages, over HTTP."""

import re
from html import unescape
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.club import ClubSettings
from domain.players import player_id
from domain.titles import TITLES_FROM
from projections.base import PAGE_SIZE
from sandayi.wiring import open_club
from tests.accounts.people import app_client, client_for, make_public
from tests.browsing import serving
from tests.clock import FakeClock
from tests.events import announce, plan_for, played_tournament
from tests.hands import HANDLES as WINDS
from tests.hands import store_hand
from tests.site.showcase import MARKUP
from web.app import create_app


@pytest.fixture(scope="module")
def client(shown):
    with client_for(shown.address) as opened:
        yield opened


def links_in(response):
    return {unescape(link) for link in re.findall(r'(?:href|src)="([^"#]+)', response.text)}


@pytest.mark.parametrize("language", ["zh", "en"])
def test_every_link_leads_to_a_page_that_keeps_names_as_text(shown, client, language):
    ours = re.compile(r"/(hands|players|leaderboard|rules|static|api|openapi)")
    waiting, seen = {"/", "/players"}, set()
    while waiting:
        seen.add(path := waiting.pop())
        response = client.get(path, headers={"accept-language": language}, follow_redirects=True)
        assert response.status_code == 200, path
        if "html" in response.headers["content-type"]:
            assert MARKUP not in response.text
            assert not re.search(r" (style|on\w+)=", response.text)
            assert not [link for link in links_in(response) if "//" in link]
            waiting |= set(filter(ours.match, links_in(response))) - seen
    reached = {name for name, id in shown.hands.items() if f"/hands/{id}" in seen}
    assert reached == set(shown.hands) - {"unfinished"}


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("", "zh-CN"),
        ("fr", "zh-CN"),
        ("en-GB,en;q=0.9", "en"),
        ("zh-TW,en;q=0.9", "zh-CN"),
        ("fr, zh;q=0.3, EN;q=0.8", "en"),
        ("en;q=0", "zh-CN"),
        (";;,q=,en;q=x", "en"),
    ],
)
def test_the_browser_chooses_the_language(client, accepted, language):
    response = client.get("/", headers={"accept-language": accepted})
    assert f'<html lang="{language}">' in response.text


def test_the_switch_keeps_the_page_and_is_remembered(shown):
    with client_for(shown.address) as reader:
        assert "?game=bendi&lang=zh" in links_in(reader.get("/hands?game=bendi"))
        reader.get("/hands?game=bendi&lang=zh")
        assert '<html lang="zh-CN">' in reader.get("/rules").text


@pytest.mark.parametrize(
    "form", ["/hands/{}", "/api/hands/{}", "/api/hands/{}/frames", "/api/hands/{}/record"]
)
def test_a_hand_that_is_not_open_is_as_good_as_missing(shown, client, form):
    closed, missing = (client.get(form.format(id)) for id in (shown.hands["unfinished"], "h0"))
    assert (closed.status_code, closed.text) == (404, missing.text)


def test_a_bad_parameter_is_named(client):
    response = client.get("/players?page=0")
    assert response.status_code == 422
    assert "“page” is missing or has a value" in response.text


@settings(max_examples=120)
@given(
    st.sampled_from(["", "/api"]),
    st.sampled_from(
        [
            "/hands/{odd}",
            "/hands?game={odd}",
            "/hands?before={odd}",
            "/hands/{hand}?move={odd}",
            "/hands/{hand}/frames?seat={odd}",
            "/players/{odd}",
            "/players?name={odd}",
            "/leaderboard/{odd}",
            "/players/{player}?game={odd}",
            "/players/{player}/ledger/{odd}",
            "/rules/{odd}",
            "/static/1/{odd}",
            "/rules?{odd}={odd}",
            "/{odd}",
        ]
    ),
    st.one_of(st.binary(max_size=8), st.text(max_size=8), st.integers(-(10**30), 10**30).map(str)),
)
def test_odd_input_is_never_a_server_error(shown, client, prefix, form, odd):
    known = {"hand": shown.hands["anshan"], "player": player_id("王芳")}
    assert client.get(prefix + form.format(odd=quote(odd, safe=""), **known)).status_code < 500


def test_static_files_are_kept_only_under_their_own_version(client):
    home = client.get("/")
    (stylesheet,) = [link for link in links_in(home) if link.endswith(".css")]
    assert "default-src 'self'" in home.headers["content-security-policy"]
    assert "immutable" in client.get(stylesheet).headers["cache-control"]
    assert client.get(stylesheet).headers["content-encoding"] == "gzip"
    assert client.get("/static/older/site.css").headers["cache-control"] == "no-cache"


def test_the_rules_list_every_title(client):
    text = client.get("/rules/general", headers={"accept-language": "zh"}).text
    assert all(title in text and f"{points:,}" in text for points, title in TITLES_FROM.items())


def test_a_long_ledger_is_paged_and_leads_to_every_hand(club):
    stored = {store_hand(club, "anshan", str(number))[0] for number in range(PAGE_SIZE + 2)}
    make_public(club)
    club.follower.catch_up()
    path = f"/players/{player_id(WINDS[0])}"
    with serving(club) as address, client_for(address) as client:
        first, second = client.get(path), client.get(path + "?page=2")
    assert "?page=2" in links_in(first)
    assert 'rel="next"' not in second.text
    assert set(re.findall(r"/hands/(\w+)", first.text + second.text)) == stored


@pytest.mark.anyio
async def test_home_and_a_players_page_lead_to_tournaments(tmp_path):
    with open_club(tmp_path, clock=FakeClock()) as club:
        await club.accounts.members.change_settings(ClubSettings("棋牌社", public=True))
        played = await played_tournament(club, 4)
        coming = await announce(club, plan_for())
        await club.follower.caught_up()
        async with app_client(create_app(club)) as client:
            home, own = await client.get("/"), await client.get(f"/players/{player_id('选手1')}")
    assert {f"/tournaments/{played.id}", f"/tournaments/{coming}"} <= links_in(home)
    assert any(link.startswith(f"/tournaments/{played.id}") for link in links_in(own))
