"""Schemathesis against every operation of the API, as each kind of person, on both databases."""

import copy
import json

import msgspec
import pytest
import schemathesis
from schemathesis import GenerationMode
from schemathesis.core import NotSet
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from sandayi.wiring import open_club
from tests.bad_input.effort import TIMES, drawn
from tests.bad_input.junk import AS_JSON, NUMBERS, TYPED, in_path, in_query, places_in
from tests.bad_input.samples import RECORDS
from tests.bad_input.visitors import ROLES, visiting
from tests.directing.test_every_route import OTHER_WRITES, SOUND_WRITES, WHO_MAY
from tests.hall_results.facts import anshan
from web.app import create_app

pytestmark = pytest.mark.anyio

CHECKS = [status_code_conformance, content_type_conformance, response_schema_conformance]
ALLOWED = {"anyone": ROLES, "reader": ROLES, "director": ROLES[2:], "administrator": ROLES[3:]}

_REPORT = msgspec.to_builtins(anshan(escapes=[(1, False)]))
_TABLE = "/tournaments/{id}/rounds/{round}/tables/{table}"
# Generated bodies seldom get past these routes' own checks, so sound ones are spoiled as well.
SOUND = {
    **{route: write.get("json") for route, write in (SOUND_WRITES | OTHER_WRITES).items()},
    ("POST", f"/api{_TABLE}/entry"): {"after": 1, "report": _REPORT},
    ("POST", f"/api{_TABLE}/disagreement"): {
        "after": 0,
        "number": 1,
        "report": _REPORT,
        "text": "不对",
    },
    ("POST", f"/api/direct{_TABLE}/slip"): {"after": 0, "reports": [_REPORT]},
    ("POST", "/api/tournaments/{id}/score"): _REPORT,
    ("POST", "/api/hands/{id}/rulings/preview"): {"kind": "correct", "scores": [3, -1, -1, -1]},
    ("POST", "/api/tournaments/{id}/rulings/preview"): {
        "kind": "penalty",
        "points": 3,
        "player": "",
    },
    ("POST", "/api/sign-in"): {"name": "王芳", "password": "correct horse"},
    ("POST", "/api/sign-up"): {"name": "陈静", "password": "correct horse", "join_code": ""},
    ("POST", "/api/replay"): RECORDS[0],
    ("PUT", "/api/hands/{id}/record"): RECORDS[0],
}


@pytest.fixture(scope="module")
def schema(tmp_path_factory):
    with open_club(tmp_path_factory.mktemp("described")) as club:
        return schemathesis.openapi.from_dict(create_app(club).openapi())


@pytest.fixture(scope="module")
def cases(schema):
    found = []
    for operation in (result.ok() for result in schema.get_all_operations()):
        found += drawn(operation.as_strategy(), 3 if operation.body else 1)
        if operation.body or operation.query:
            found += drawn(operation.as_strategy(GenerationMode.NEGATIVE), 1)
        if body := SOUND.get((operation.method.upper(), operation.path)):
            address = {one.name: 1 for one in operation.path_parameters}
            found += [operation.Case(path_parameters=address, body=body)] * TIMES
    return found


def mixed(visitors, value):
    """Most fields that can name something of the club's do, and now and then one is junk."""
    dice, value = visitors.dice, copy.deepcopy(value)
    places = list(places_in(value))
    for holder, key in places:
        if (pool := visitors.real.get(key)) and dice.random() < 0.8:
            if isinstance(holder[key], list):
                holder[key] = dice.choices(pool, k=dice.randint(1, 4))
            elif type(holder[key]) is type(pool[0]):
                holder[key] = dice.choice(pool)
    if places and dice.random() < 0.4:
        holder, key = dice.choice(places)
        holder[key] = dice.choice({int: NUMBERS, str: TYPED}.get(type(holder[key]), AS_JSON))
    return value


def request_for(visitors, case):
    def parameter(name, real):
        generated, junk = case.path_parameters[name], in_path(dice.choice(TYPED))
        return dice.choices([real, generated, junk], [10, 1, 1])[0]

    dice, query = visitors.dice, mixed(visitors, dict(case.query or {}))
    address = f"{visitors.real_path(case.path, parameter)}?{in_query(query)[:20_000]}"
    body = b"" if isinstance(case.body, NotSet) else getattr(case.body, "data", case.body)
    if not isinstance(body, bytes):
        body = json.dumps(mixed(visitors, body), default=repr).encode()
    return address, body


async def try_out(visitors, case):
    dice, route = visitors.dice, case.operation.label
    allowed = ALLOWED.get(WHO_MAY[case.method, case.path], ROLES[1:])
    role = dice.choice(allowed if dice.random() < 0.85 else ROLES)
    address, body = request_for(visitors, case)
    if (response := await visitors.send(role, route, address, content=body)) is None:
        return
    try:
        case.validate_response(response, checks=CHECKS)
    except FailureGroup as group:
        for failure in group.exceptions:
            visitors.note(route, failure.title, f"{response.about}\n{failure.message[:600]}")
    if route.endswith("/rulings/preview") and response.is_success:
        ruling = {"terms": json.loads(body), "reason": "核对", "seen": response.json()["seen"]}
        route, address = route.removesuffix("/preview"), address.replace("/preview", "")
        await visitors.send(role, route, address, content=json.dumps(mixed(visitors, ruling)))


async def test_no_request_fails_and_every_answer_is_as_described(either_club, cases, caplog):
    async with visiting(either_club, caplog) as visitors:
        for case in visitors.share_of(visitors.dice.sample(cases, len(cases))):
            await try_out(visitors, case)


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("/api/records", "application/x-ndjson"),
        ("/api/tournaments/{id}/bundle", "application/gzip"),
    ],
)
def test_downloads_are_not_described_as_json(schema, path, kind):
    assert list(schema.raw_schema["paths"][path]["get"]["responses"]["200"]["content"]) == [kind]
