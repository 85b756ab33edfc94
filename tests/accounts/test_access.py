"""Who gets in, and requests that other sites start."""

import re
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

import pytest
from fastapi import Depends, WebSocket
from fastapi.routing import iter_route_contexts
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.accounts.people import HALL, app_client, client_for, make_public, new_person, person, run
from tests.accounts.signing import PASSWORD, sign_up
from tests.browsing import serving
from web.access import COOKIE, MaybeUser, local_path, may_read, same_site
from web.app import LARGEST_BODY
from web.links import without_secrets

pytestmark = pytest.mark.anyio

ROLES = ["visitor", "player", "director", "administrator"]
NOBODY = "p" + "0" * 24
LEAST_ROLE = {
    "player": "GET /account, POST /account, GET /account/tokens, POST /account/tokens, "
    "POST /account/tokens/1/revoke, GET /api/account, PUT /api/account/password, "
    "GET /api/account/tokens, POST /api/account/tokens, DELETE /api/account/tokens/1",
    "director": "GET /members, GET /members/add, POST /members/add, GET /members/{}, "
    "POST /members/{}, POST /members/{}/revoke, GET /join-code, POST /join-code, GET /api/members, "
    "POST /api/members, POST /api/members/{}/code, DELETE /api/members/{}/code, "
    "GET /api/join-code, POST /api/join-code",
    "administrator": "POST /members/{}/role, GET /settings, POST /settings, "
    "PUT /api/members/{}/role, PUT /api/settings",
}


def is_turned_away(response):
    return response.status_code in (401, 403) or "/sign-in" in response.headers.get("location", "")


@pytest.mark.parametrize("role", ROLES)
async def test_each_route_needs_its_role_even_in_a_public_club(club, app, role):
    make_public(club)
    client = app_client(app, None if role == "visitor" else await new_person(club, "王芳", role))

    for least, routes in LEAST_ROLE.items():
        for route in routes.split(", "):
            response = await client.request(*route.format(NOBODY).split())
            assert is_turned_away(response) == (ROLES.index(role) < ROLES.index(least)), route


async def test_visitors_read_only_a_public_club(club, app):
    visitor = app_client(app)

    page, api = await visitor.get("/members?q=王&page=2"), await visitor.get("/api/settings")

    assert parse_qs(urlsplit(page.headers["location"]).query) == {
        "next": ["/members?q=%E7%8E%8B&page=2"]
    }
    assert (api.status_code, api.json()["code"]) == (401, "sign_in_needed")
    stylesheet = re.search(r'"(/static/.*?\.css)"', (await visitor.get("/sign-in")).text)[1]
    assert [(await visitor.get(path)).status_code for path in ("/sign-up", stylesheet)] == [200] * 2
    make_public(club)
    assert (await visitor.get("/api/settings")).json()["public"] is True
    stale = await visitor.get("/api/settings", headers={"authorization": "Bearer revoked"})
    assert stale.status_code == 401


async def test_losing_a_role_holds_from_the_next_request(club, app):
    director = await new_person(club, "李强", "director")
    client = app_client(app, director)
    assert (await client.get("/members")).status_code == 200

    await club.accounts.grant(director.id, "player")

    assert (await client.get("/members")).status_code == 403


@given(st.text("/\\\t\n .:@ab%", max_size=8))
def test_next_never_leads_to_another_site(wanted):
    as_browsers_read_it = re.sub("[\t\n]", "", local_path(wanted)).replace("\\", "/")
    assert not as_browsers_read_it.startswith("//")
    assert urljoin(HALL, as_browsers_read_it).startswith(HALL + "/")


@pytest.mark.parametrize("address", [HALL, "https://club.test"])
async def test_the_cookie_and_where_signing_in_leads(club, app, address):
    await sign_up(club, "王芳")
    client, form = app_client(app, address=address), {"name": "王芳", "password": PASSWORD}

    for wanted, reached in [("/account?a=1", "/account?a=1"), ("//other.test", "/")]:
        response = await client.post("/sign-in", data={**form, "next": wanted})
        assert response.headers["location"] == reached

    flags = set(response.headers["set-cookie"].lower().split("; "))
    assert {"httponly", "samesite=lax"} <= flags
    assert ("secure" in flags) == address.startswith("https")
    assert (await client.get("/account")).headers["cache-control"] == "no-store"
    assert "private" in (await client.get("/api/account")).headers["cache-control"]
    session = client.cookies[COOKIE]
    await client.post("/sign-out")
    assert COOKIE not in client.cookies and not club.accounts.identify(session, "session")


@pytest.mark.parametrize(
    ("headers", "allowed"),
    [
        ({"origin": HALL}, True),
        ({"referer": HALL + "/join-code"}, True),
        ({"sec-fetch-site": "same-origin", "origin": "https://behind-a-proxy.test"}, True),
        ({"sec-fetch-site": "same-site", "origin": HALL}, False),
        ({"origin": "http://hall.test:8001", "referer": HALL}, False),
        ({"origin": HALL + ".other.test"}, False),
        ({"origin": "null"}, False),
        ({"referer": "http://["}, False),
        ({}, False),
    ],
)
async def test_a_write_must_come_from_the_site_itself(club, app, headers, allowed):
    client = app_client(app, await new_person(club, "李强", "director"))
    del client.headers["origin"]
    before = club.accounts.join_code()

    response = await client.post("/join-code", headers=headers)

    assert response.status_code == (303 if allowed else 403)
    assert (club.accounts.join_code() != before) == allowed


def calls_in(dependant):
    return {dependant.call}.union(*map(calls_in, dependant.dependencies))


def test_every_write_and_socket_of_the_whole_site_checks_where_it_came_from(app):
    routes = [r for r in iter_route_contexts(app.routes) if set(r.methods or "?") - {"GET", "HEAD"}]

    assert len(routes) > 20
    assert [route.path for route in routes if same_site not in calls_in(route.dependant)] == []


def test_a_socket_needs_a_reader_on_the_site_itself(club, app, monkeypatch):
    @app.websocket("/socket", dependencies=[Depends(may_read)])
    async def greet(socket: WebSocket, user: MaybeUser):
        await socket.accept()
        await socket.send_text(user.handle)

    def greeting(**headers):
        try:
            with connect(f"ws{here[4:]}/socket", additional_headers=headers, proxy=None) as socket:
                return socket.recv()
        except InvalidStatus as refusal:
            return refusal.response.status_code

    monkeypatch.setattr("web.app.create_app", lambda _club: app)
    session = person(club, "王芳").session
    with serving(club) as here:
        assert greeting(cookie=f"{COOKIE}={session}", origin=here) == "王芳"
        assert greeting(authorization=f"Bearer {session}") == "王芳"
        assert greeting(cookie=f"{COOKIE}={session}", origin="http://other.test") == 403
        assert greeting(origin=here) == 403


async def test_a_body_past_the_limit_is_refused(app):
    response = await app_client(app).post("/sign-in", data={"name": "a" * LARGEST_BODY})
    assert response.status_code == 413


def test_links_reach_neither_the_log_nor_referers(club):
    paths = [club.accounts.set_up_link(), "/join/" + club.accounts.join_code()]
    paths.append(run(club.accounts.sign_in_link(person(club, "王芳").id)))
    with serving(club) as address:
        client = client_for(address)
        policies = {client.get(path).headers["referrer-policy"] for path in paths}

    assert policies == {"strict-origin"}
    paths += ["/sign-in?" + urlencode({"next": paths[-1]}), "/calendar/p12/34.ics"]
    assert without_secrets(" ".join(paths)) == (
        "/set-up/*** /join/*** /enter/*** /sign-in?next=%2Fenter%2F*** /calendar/***"
    )
