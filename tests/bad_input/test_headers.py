"""The content security policy is strict, and no answer is without it."""

import httpx
import pytest

from tests.accounts.people import HALL, app_client, new_person
from tests.directing.test_every_route import filled, routes_of
from web.app import LARGEST_BODY
from web.headers import POLICY

pytestmark = pytest.mark.anyio


def test_the_policy_allows_nothing_inline_and_nothing_from_elsewhere():
    sources = {name: allowed for name, *allowed in map(str.split, POLICY.split(";"))}
    assert sources.pop("img-src") == ["'self'", "data:"]
    assert sources.keys() >= {"default-src", "base-uri", "form-action", "frame-ancestors"}
    assert all(allowed in (["'self'"], ["'none'"]) for allowed in sources.values())


async def test_every_route_has_it_when_it_turns_a_visitor_away(app):
    """Answers to those who are let in, downloads too, are checked by `Visitors.send`."""
    client = app_client(app)
    for method, path in routes_of(app):
        if method != "WS":
            response = await client.request(method, filled(path, {}))
            assert response.headers.get("content-security-policy") == POLICY, path


async def test_so_has_each_answer_that_no_handler_made(app, club, monkeypatch):
    client = app_client(app, await new_person(club, "王芳"))
    answers = [
        await client.get("/nowhere"),
        await client.put("/rules"),
        await client.get("/rules/"),
        await client.post("/sign-in", content=bytes(LARGEST_BODY + 1)),
    ]
    monkeypatch.setattr(club.reads.settings, "get", lambda: 1 / 0)
    transport = httpx.ASGITransport(app, raise_app_exceptions=False)
    answers.append(await httpx.AsyncClient(transport=transport).get(f"{HALL}/rules"))
    policies = [(one.status_code, one.headers.get("content-security-policy")) for one in answers]
    assert policies == [(status, POLICY) for status in (404, 405, 307, 413, 500)]
