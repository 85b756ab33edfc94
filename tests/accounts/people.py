"""Signed-in people for tests.

    with serving(club) as address:
        director = person(club, "王芳", "director")
        client_for(address, director).get("/members")
        page_for(open_page, address, director, "/members")

Async tests await `new_person` instead, and need no server with `app_client(app, who)`.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

import httpx

from application.players import add_player
from domain.club import ClubSettings
from domain.players import player_id
from web.access import COOKIE

HALL = "http://hall.test:8000"


class Person(NamedTuple):
    id: str
    handle: str
    session: str


def run(coroutine):
    """In a thread of its own, since Playwright keeps an event loop in the test's."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def secret_in(link):
    return link.rpartition("/")[2]


async def new_person(club, handle, role="player"):
    """Adds the player unless the club has them, gives them the role, and signs them in."""
    id = player_id(handle)
    await add_player(club.writer, handle, "system")
    await club.accounts.grant(id, role)
    return Person(id, handle, club.accounts.enter(secret_in(await club.accounts.sign_in_link(id))))


def person(club, handle, role="player"):
    """Not while a server is writing to the club; there, use its own loop and `new_person`."""
    return run(new_person(club, handle, role))


def make_public(club, name="铁东棋牌社"):
    run(club.accounts.members.change_settings(ClubSettings(name, public=True)))


def client_for(address, who=None):
    """Sends what a browser on the site's own pages would. None is a visitor."""
    return httpx.Client(verify=_tls(), **_as_browser(address, who))


def app_client(app, who=None, address=HALL, source="192.0.2.1"):
    """The same, calling the app in this process. `source` is where the app sees it come from."""
    transport = httpx.ASGITransport(app, client=(source, 50_000))
    return httpx.AsyncClient(transport=transport, **_as_browser(address, who))


def page_for(open_page, address, who, path="/", **options):
    cookies = [{"name": COOKIE, "value": who.session, "url": address}]
    return open_page(address + path, storage_state={"cookies": cookies}, **options)


def _as_browser(address, who):
    return {
        "base_url": address,
        "headers": {"origin": address, "accept-language": "en"},
        "cookies": {COOKIE: who.session} if who else {},
        "trust_env": False,
    }


_tls = cache(httpx.create_ssl_context)  # Slow to make, and each client would make its own.
