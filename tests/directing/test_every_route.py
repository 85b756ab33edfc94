"""Every route of the whole site, tried by every kind of person, against `who_may.toml`."""

import asyncio
import re
import tomllib
from pathlib import Path

import pytest
from fastapi.routing import iter_route_contexts
from sqlalchemy import MetaData

from domain.club import ClubSettings
from tests.accounts.people import HALL, app_client, new_person
from tests.directing.desk import SATURDAY_AT_TWO, event_form
from tests.events import add_players, announce, plan_for, play_until
from tournaments.commands.disputes import Object
from tournaments.disputes import Objection
from tournaments.plan import Stage
from web.access import COOKIE
from web.app import create_app
from web.directing.dates import when_in
from web.live.direct import EXTENSION

pytestmark = pytest.mark.anyio

LEVELS = ["anyone", "reader", "member", "party", "director", "administrator", "own"]
REACH = {
    "visitor of a private club": "anyone",
    "visitor of a public club": "reader",
    "unrelated player": "member",
    "director": "director",
}
WHO_MAY = {
    (method, path): level
    for level, routes in tomllib.loads(Path(__file__).with_name("who_may.toml").read_text()).items()
    for path, methods in routes.items()
    for method in methods.split()
}
TURNED_AWAY = ("sign_in_needed", "forbidden", "not_in_hand", "not_at_table")

_PLAN = {"name": "新赛", "game": "anshan"}
_EVENT = {"json": {"plan": _PLAN, "starts_at": SATURDAY_AT_TWO}}
_RECURRENCE = {"first": "2027-01-02T14:00:00", "time_zone": "UTC"}
_SERIES = {"json": {"plan": _PLAN, "recurrence": _RECURRENCE}}
# Writes that are stored if the role is right, so that only the role can be what refuses them.
SOUND_WRITES = {
    ("POST", "/direct/new"): {"data": event_form()},
    ("POST", "/direct/tournaments/{id}"): {"data": {"do": "set_automatic", "automatic": "false"}},
    ("POST", "/direct/series/{id}/edit"): {"data": event_form(every="day")},
    ("POST", "/api/direct/tournaments"): _EVENT,
    ("POST", "/api/direct/series"): _SERIES,
    ("PUT", "/api/direct/series/{id}"): {"json": _SERIES["json"] | {"edition": 1}},
    ("POST", "/api/direct/tournaments/{id}/commands"): {
        "json": {"command": {"do": "set_automatic", "automatic": True}}
    },
    ("POST", "/members/add"): {"data": {"names": "张伟"}},
    ("POST", "/api/members"): {"json": {"names": ["陈静"]}},
    ("POST", "/cases/{docket}/{number}"): {"data": {"text": "请再看一下"}},
    ("POST", "/api/cases/{docket}/{number}/comments"): {"json": {"text": "已经看过了"}},
}
_TABLE = "/api/tournaments/{id}/rounds/{round}/tables/{table}"
OTHER_WRITES = {
    ("POST", _TABLE + "/entry"): {"json": {"after": 0, "report": {}}},
    ("POST", _TABLE + "/confirmation"): {"json": {"after": 0, "number": 1}},
    ("POST", _TABLE + "/disagreement"): {"json": {"after": 0, "number": 1, "report": {}}},
    ("POST", "/hands/{id}/dispute"): {"data": {"text": "算错了"}},
    ("POST", "/api/hands/{id}/dispute"): {"json": {"text": "算错了"}},
    ("POST", "/members/{player}/role"): {"data": {"role": "director"}},
    ("PUT", "/api/members/{player}/role"): {"json": {"role": "director"}},
    ("POST", "/settings"): {"data": {"club_name": "别的", "time_zone": "UTC"}},
    ("PUT", "/api/settings"): {"json": {"name": "别的", "time_zone": "UTC", "public": True}},
}


def routes_of(app):
    return [
        (method, route.path or route.original_route.path)
        for route in iter_route_contexts(app.routes)
        for method in route.methods or ["WS"]
    ]


async def furnish(club):
    """A played duplicate event with an open case, and a series. Gives real values for paths."""
    players = await add_players(club, 8)
    plan = plan_for(stages=[Stage(rounds=1, hands=1, scoring="mean")], min_players=8)
    t = await play_until(club, await announce(club, plan, players, starts_in=0))
    result = t.rounds[0].tables[0].results[0]
    objection = Object(result.hand, result.players[0], Objection("这副算错了"))
    await club.tournaments.execute(t.id, objection, result.players[0])
    weekly = when_in(event_form(every="week"), ClubSettings(), club.clock.now())
    return {
        "tournaments": t.id,
        "docket": t.id,
        "hands": result.hand,
        "players": players[0],
        "members": (await new_person(club, "李强")).id,
        "series": await club.calendar.plan(plan_for(), weekly, None),
        "player": players[0],
        "game": "anshan",
        "rules": "anshan",
    }


def filled(path, real):
    """A parameter goes by the folder that it is in, or else by its name. Any other is 1."""

    def value(found):
        return found[1] + "/" + (real.get(found[1]) or real.get(found[2]) or "1")

    return re.sub(r"(\w*)/\{(\w+).*?\}", value, path)


def stored(club, tables):
    """The log's end, and every row beside the log that is no read model."""
    with club.databases.accounts.connect() as db:
        return club.store.end(), [db.execute(t.select()).all() for t in tables.sorted_tables]


def is_turned_away(response):
    """For who they are. A wrong password or join code is also a 403, and is not meant here."""
    if response.status_code == 403:
        code = re.search(r'(?:"code":|data-code=)"(\w+)"', response.text)
        return code[1] in TURNED_AWAY if code else "/sign-" not in response.request.url.path
    sent_to_sign_in = response.headers.get("location", "").startswith("/sign-in")
    return response.status_code == 401 or (sent_to_sign_in and response.url.path != "/sign-out")


async def socket_opens(app, path, who):
    headers = {"host": HALL.partition("//")[2], "origin": HALL}
    headers |= {"cookie": f"{COOKIE}={who.session}"} if who else {}
    scope = {"type": "websocket", "path": path, "query_string": b"", "scheme": "ws"}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    scope["extensions"] = {EXTENSION: {"write": lambda _texts: 0}}
    incoming, answers = asyncio.Queue(), asyncio.Queue()
    incoming.put_nowait({"type": "websocket.connect"})
    incoming.put_nowait({"type": "websocket.disconnect", "code": 1000})
    await app(scope, incoming.get, answers.put)
    return answers.get_nowait()["type"] == "websocket.accept"


def test_the_table_names_every_route(club):
    routes = set(routes_of(create_app(club)))
    assert sorted(routes - WHO_MAY.keys()) == [], "say in who_may.toml who may use these"
    assert sorted((WHO_MAY | SOUND_WRITES | OTHER_WRITES).keys() - routes) == []


@pytest.mark.parametrize("asker", REACH)
async def test_each_route_lets_in_only_those_who_may(club, asker):
    await club.accounts.members.change_settings(ClubSettings("棋牌社", public="public" in asker))
    app, real, faults, who = create_app(club), await furnish(club), [], None
    role = {"unrelated player": "player", "director": "director"}.get(asker)
    tables = MetaData()
    tables.reflect(club.databases.accounts)

    # Reads first, and last the writes that may end things.
    for route in dict.fromkeys([*(r for r in WHO_MAY if r[0] == "GET"), *SOUND_WRITES, *WHO_MAY]):
        if role and not (who and club.accounts.identify(who.session, "session")):
            who = await new_person(club, "王芳", role)
        method, path, level = route[0], filled(route[1], real), WHO_MAY[route]
        may = LEVELS.index(level) <= LEVELS.index(REACH[asker])
        if method == "WS":
            faults += [route] * (await socket_opens(app, path, who) != may)
            continue
        before = stored(club, tables) if method != "GET" else None
        body = (SOUND_WRITES | OTHER_WRITES).get(route, {})
        try:
            response = await app_client(app, who).request(method, path, **body)
        except Exception as error:  # What a server would answer with 500.
            faults.append((route, repr(error)))
            continue
        changed = before is not None and stored(club, tables) != before
        if response.status_code >= 500 or is_turned_away(response) == may:
            faults.append((route, level, response.status_code))
        elif changed and (not may or response.status_code >= 400):
            faults.append((route, "stored something though refused"))
        elif may and route in SOUND_WRITES and not changed:
            faults.append((route, "stored nothing", response.status_code))

    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("nonsense", ["t" + "0" * 24, "9" * 30])
async def test_no_route_fails_on_an_address_that_names_nothing(club, nonsense):
    app, real = create_app(club), await furnish(club)
    client = app_client(app, await new_person(club, "王芳", "administrator"))

    for method, path in routes_of(app):
        if method != "WS" and "{" in path:
            # Only the last parameter, so that the request gets as far as it can.
            start, _, last = path.rpartition("{")
            address = filled(start, real) + nonsense + last.partition("}")[2]
            assert (await client.request(method, address)).status_code < 500, address
