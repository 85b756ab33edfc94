"""A standby must look to its visitors just as the host does."""

import asyncio
import re

import psycopg
import pytest
from fastapi.routing import iter_route_contexts

from application.audit.keys import KEY_FILE, create_key
from application.cluster import calls, election, node
from application.cluster.tables import create_tables
from application.databases import AdvisoryLock
from application.players import add_player
from domain.errors import Refused
from domain.rooms import ROOMS
from sandayi.site import ServedSite
from tests.accounts.people import app_client, new_person
from tests.crashes.harness import until
from tests.directing.desk import SATURDAY_AT_TWO
from tests.directing.test_every_route import SOUND_WRITES, WHO_MAY, filled, furnish
from tests.events import announce, plan_for
from web.standby import LARGEST_PASSED_ON

pytestmark = pytest.mark.anyio

# Only these need what the host keeps in memory, or a seal.
READS_FOR_THE_HOST = re.compile(r"/rooms|/play\b|/review|/status|receipt|bundle|/print/results")


def passed_on(app, monkeypatch):
    made, make = [], app.state.node.calls.make
    monkeypatch.setattr(app.state.node.calls, "make", lambda call: made.append(call) or make(call))
    return made


async def test_every_read_gets_the_hosts_answer_and_few_need_the_host(servers, monkeypatch):
    club = servers.open()
    real, who = await furnish(club), await new_person(club, "王芳", "administrator")
    real["rooms"] = next(iter(ROOMS))
    host, standby = await servers.serve(club), await servers.serve(servers.open())
    made, differing, for_the_host = passed_on(standby, monkeypatch), [], []

    for route in (path for method, path in WHO_MAY if method == "GET" and "health" not in path):
        made.clear()
        first, second, third = [
            await app_client(app, who).get(filled(route, real)) for app in (host, standby, host)
        ]
        for_the_host += [route] * len(made)
        steady = first.content == third.content  # Unlike a form, which has a new key each time.
        if second.status_code != first.status_code or (steady and second.content != first.content):
            differing.append(route)

    assert differing == []
    assert "/rooms" in for_the_host
    assert [route for route in for_the_host if not READS_FOR_THE_HOST.search(route)] == []


async def test_a_write_through_either_server_shows_at_once_on_both(servers):
    club = servers.open()
    who = await new_person(club, "王芳", "director")
    apps = await servers.serve(club), await servers.serve(servers.open())
    clients = [app_client(app, who) for app in apps]
    event = SOUND_WRITES["POST", "/api/direct/tournaments"]["json"]

    for number, (writing, reading) in enumerate([clients, clients[::-1]], 1):
        new = event | {"starts_at": SATURDAY_AT_TWO + number}
        id = (await writing.post("/api/direct/tournaments", json=new)).json()["id"]
        assert (await reading.get(f"/api/tournaments/{id}")).json()["players"] == 0
        (await writing.post(f"/api/tournaments/{id}/entry", json={})).raise_for_status()
        assert (await reading.get(f"/api/tournaments/{id}")).json()["players"] == 1
        assert id in club.tournaments.unfinished  # So the host's scheduler will start it.


async def test_a_standby_follows_the_log_unasked_and_cannot_write_to_it(servers):
    club, other = servers.open(), servers.open()
    await servers.serve(club), await servers.serve(other)
    changed = asyncio.Event()
    other.tournaments.listeners.append(lambda _: changed.set())

    id = await announce(club, plan_for())
    await asyncio.wait_for(changed.wait(), 60)
    assert id in other.tournaments.unfinished
    with pytest.raises(Refused, match="storage_unavailable"):
        await add_player(other.writer, "李强", "system")


async def test_health_tells_the_host_from_a_standby_without_a_sign_in(servers):
    apps = await servers.serve(servers.open()), await servers.serve(servers.open())
    for app, post, status in zip(apps, ("host", "standby"), (200, 503), strict=True):
        assert (await app_client(app).get("/api/health")).json() == {"post": post}
        assert (await app_client(app).get("/api/health/host")).status_code == status


async def test_guesses_count_together_and_no_password_is_left_in_the_database(servers, monkeypatch):
    apps = await servers.serve(servers.open()), await servers.serve(servers.open())
    stored, run = [], apps[1].state.node.calls._run
    monkeypatch.setattr(
        apps[1].state.node.calls, "_run", lambda s, **v: stored.append(v) or run(s, **v)
    )
    guess = {"name": "nobody", "password": "correct horse"}

    answers = [await app_client(apps[n % 2]).post("/api/sign-in", json=guess) for n in range(10)]

    assert [answer.status_code for answer in answers] == [403] * 8 + [429] * 2
    assert stored and "horse" not in repr(stored)
    with psycopg.connect(servers.url) as db:
        assert db.execute("SELECT * FROM host_calls").fetchall() == []


async def test_a_write_that_no_host_takes_is_refused_and_never_carried_out(servers, monkeypatch):
    monkeypatch.setattr(calls, "_COLLECT", calls._COLLECT.replace("'10 s'", "'0 s'"))
    club = servers.open()
    who = await new_person(club, "王芳", "director")
    with psycopg.connect(servers.url) as rival:
        rival.execute("SELECT pg_advisory_lock(%s)", [int(AdvisoryLock.HOST)])
        client = app_client(await servers.serve(club), who)
        assert (await client.get("/members")).status_code == 200
        assert (await client.post("/api/members", json={"names": ["陈静"]})).status_code == 503
    await until(lambda: club.hosting)
    assert (await client.post("/api/members", json={"names": ["陈静"]})).json()["taken"] == []


async def test_a_standby_takes_the_largest_upload_and_nothing_far_larger(servers):
    await servers.serve(servers.open())
    standby = await servers.serve(servers.open())
    routes = iter_route_contexts(standby.routes)
    assert 1 << 20 < max(getattr(r, "max_body_size", 0) or 0 for r in routes) <= LARGEST_PASSED_ON
    for size in (2 << 20, LARGEST_PASSED_ON + 1):
        assert (
            await app_client(standby).post("/api/sign-in", content=b" " * size)
        ).status_code == 413


@pytest.mark.parametrize("code", ["key_different", "key_missing"])
async def test_a_server_without_the_clubs_key_refuses_to_start(servers, code):
    await servers.serve(servers.open())
    other = servers.open()
    (other.databases.folder / KEY_FILE).unlink()
    if code == "key_different":
        create_key(other.databases.folder)
    with pytest.raises(Refused, match=code):
        await servers.serve(other)


async def test_a_server_refuses_a_postgresql_that_cannot_end_its_lease(servers, monkeypatch):
    monkeypatch.setattr(election, "OLDEST_POSTGRES", 99)
    with pytest.raises(Refused, match="postgres_too_old"):
        await servers.serve(servers.open())


async def test_a_host_that_is_cut_off_hangs_up_and_carries_on_if_nobody_took_over(
    servers, monkeypatch
):
    hung_up, club = [], servers.open()
    monkeypatch.setattr(node, "LEASE_SECONDS", 0.5)
    monkeypatch.setattr(node, "HANG_UP_AFTER_SECONDS", 0.6)
    monkeypatch.setattr(ServedSite, "hang_up", lambda _: hung_up.append(club.post.held))
    client = app_client(await servers.serve(club))
    cluster, _, name = servers.url.rpartition("/")

    with psycopg.connect(f"{cluster}/postgres", autocommit=True) as db:
        db.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        db.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [name]
        )
        hung_up.clear()
        await until(lambda: hung_up)
        assert hung_up[0] == "cut_off"
        assert (await client.get("/api/health/host")).status_code == 503
        db.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")

    await until(lambda: club.hosting)
    assert await add_player(club.writer, "李强", "system")


async def test_a_replaced_hosts_events_are_refused_before_it_knows(servers):
    club = servers.open()
    with club.store.fenced(), psycopg.connect(servers.url, autocommit=True) as db:
        create_tables(club.databases)
        db.execute("UPDATE club_host SET name = %s", [club.databases.name])
        assert await add_player(club.writer, "王芳", "system")
        end = club.store.end()
        db.execute("UPDATE club_host SET name = 'another'")
        with pytest.raises(Refused, match="storage_unavailable"):
            await add_player(club.writer, "李强", "system")
        assert club.store.end() == end


async def test_a_fault_on_the_host_is_answered_and_logged(servers, monkeypatch, caplog):
    club = servers.open()
    await servers.serve(club)
    client = app_client(await servers.serve(servers.open()))
    monkeypatch.setattr(club.accounts, "sign_in", None)
    answer = await client.post("/api/sign-in", json={"name": "王芳", "password": "x"})
    assert answer.status_code == 500 and "request failed" in caplog.text
