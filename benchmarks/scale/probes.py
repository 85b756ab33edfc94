"""What to ask: every GET route of the app, about each kind of thing it takes, and some writes."""

import re
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from urllib.parse import parse_qs, quote

import msgspec
from fastapi import FastAPI
from fastapi.dependencies.utils import get_flat_params
from fastapi.routing import iter_route_contexts

from benchmarks.scale.present import PENALTY, Scene
from tests import directing

PAST = ("a past online event", "a past duplicate event", "a past hall event")
RUNNING = ("the running online event", "the running hall event")
LONE = "a hand in a room"
IMPORTED = "an imported hand"
PEOPLE = ("any player", "the keenest players")

# By the folder that a route's first parameter is in: its name in a scene, and the kinds of scene.
SUBJECTS = {
    "tournaments": ("tournament", (*PAST, *RUNNING, "the coming event")),
    "hands": ("hand", (*PAST, *RUNNING, LONE, IMPORTED)),
    "cases": ("docket", (*PAST, *RUNNING, LONE)),
    "receipts": ("code", (*PAST, *RUNNING, LONE, IMPORTED)),
    "series": ("series", PAST[:2]),
    "players": ("player", PEOPLE),
    "members": ("player", PEOPLE),
    "play": ("live_table", RUNNING[:1]),
    "tables": ("room_table", PEOPLE[:1]),
    "join": ("join_code", PEOPLE[:1]),
    "calendar": ("director_id", PEOPLE[:1]),
}
FIXED = {
    "{board}": "1",
    "{number}": "1",
    "{room}": "anshan-raise",
    "/rules/{name}": "/rules/{game}",
    "/stakes/{game}": "/stakes/bendi",
    "{version}/{name:path}": "1/site.css",
    "{table}.csv": "results.csv",
}
_SEARCHES = (
    "player={player}",
    "player={handle}&game={game}&role=soloist",
    "player={player}&opponent={opponent}",
    "before={at}_0",
    "since={day}&until={day}",
    "game=anshan&bid=50&outcome=made",
    "disputed=true",
    "escaped=true",
)
# Further queries, by the route's path without `/api`.
QUERIES = {
    "/hands": (*_SEARCHES, "tournament={tournament}", "tournament={tournament}&player={player}"),
    "/players": ("name={surname}", "name={handle}", "page={last_players}"),
    "/members": ("q={surname}", "q={handle}", "page={last_players}"),
    "/direct/contacts": ("q={surname}", "q={handle}", "page={last_players}"),
    "/leaderboard/{game}": ("page={last_ranks}",),
    "/players/{id}": ("game={game}&page={last_lines}",),
    "/players/{id}/ledger/{game}": ("page={last_lines}",),
    "/players/{id}/tournaments": ("page={last_played}",),
    "/tournaments": ("period=past", "period=past&page={last_past}", "period=coming"),
    "/tournaments/{id}": ("page=2", "name={surname}"),
    "/series/{id}": ("page=2",),
    "/series/{id}/season": ("page=2",),
    "/cases": ("decided=true",),
    "/hands/{subject}/ruling": ("kind=void",),
    "/direct/tournaments/{id}": ("view=players", "view=add", "view=add&q={surname}", "view=log"),
}
# Asked only with these, since with no query the answer is the whole club.
BOUNDED = {"/api/records": ("tournament={tournament}",)}
ONLY_REFUSES = {"/set-up/{secret}"}  # Once a club has its administrator.

_WHO_MAY = tomllib.loads((Path(directing.__path__[0]) / "who_may.toml").read_text())
_FOR_DIRECTORS = {
    (method, path)
    for level in ("director", "administrator")
    for path, methods in _WHO_MAY[level].items()
    for method in methods.split()
} | {("GET", "/api/account/calendar")}
_serial = count()


@dataclass(frozen=True)
class Probe:
    """`address` is filled from scenes of the `kind`, and `asker` names a session in them."""

    method: str
    route: str
    address: str
    kind: str
    asker: str
    body: Callable[[Scene], object] | None = None

    def __str__(self) -> str:
        query = "".join(self.address.partition("?")[1:])
        asker = ", by a director" if self.asker == "director" else ""
        about = f", {self.kind}" if "{" in self.address or self.kind != PEOPLE[0] else ""
        return f"{self.method} {self.route}{query}{about}{asker}"

    @property
    def is_page(self) -> bool:
        return self.method == "GET" and not self.route.startswith(("/api/", "/openapi"))

    def address_in(self, scene: Scene) -> str:
        return quote(self.address.format_map(scene), safe="/?&=")


def reads(app: FastAPI) -> Iterator[Probe]:
    """Not every one makes sense: a past event has no draft, and the server refuses that."""
    for route in iter_route_contexts(app.routes):
        if "GET" in (route.methods or ()):
            path = route.path
            queries = BOUNDED.get(path) or ("", *QUERIES.get(path.removeprefix("/api"), ()))
            taken = {one.alias for one in get_flat_params(route.dependant)} if queries[1:] else None
            for query in queries:
                if taken is None or taken >= parse_qs(query).keys():
                    yield from _probes("GET", path, query)
    for path in ("/cases", "/api/cases"):
        yield Probe("GET", path, path + "?decided=true", PEOPLE[0], "director")


def writes() -> Iterator[Probe]:
    terms, plan = msgspec.to_builtins(PENALTY), {"name": "新赛", "game": "anshan"}
    slip = "/api/direct/tournaments/{id}/rounds/{round}/tables/{table}/slip"
    for route, kinds, body in (
        ("/api/hands/{id}/comments", [LONE], lambda _: {"move": 0, "text": str(next(_serial))}),
        ("/api/hands/{id}/rulings/preview", [LONE, PAST[0], RUNNING[1]], lambda _: terms),
        (
            "/api/hands/{id}/rulings",
            [LONE, PAST[0]],
            lambda scene: {"terms": terms, "reason": "迟到", "seen": scene["seen"]},
        ),
        ("/api/hands/{id}/dispute", [IMPORTED], lambda _: {"text": "算错了"}),
        ("/api/tournaments/{id}/entry", ["the coming event"], lambda _: {}),
        (slip, RUNNING[1:], lambda scene: {"after": scene["after"], "reports": [scene["report"]]}),
        ("/api/members", PEOPLE[:1], lambda _: {"names": [f"新人{next(_serial)}"]}),
        (
            "/api/direct/tournaments",
            PEOPLE[:1],
            lambda scene: {"plan": plan, "starts_at": scene["next_month"]},
        ),
    ):
        yield from (one for one in _probes("POST", route, "", body) if one.kind in kinds)


def _probes(
    method: str, path: str, query: str, body: Callable[[Scene], object] | None = None
) -> Iterator[Probe]:
    address, kinds = path, PEOPLE[:1]
    for parameter, value in FIXED.items():
        address = address.replace(parameter, value)
    first = re.search(r"([\w-]+)/(\{\w+\})", address)
    if first and first[1] in SUBJECTS:
        name, kinds = SUBJECTS[first[1]]
        kinds = ("the drawn event",) if path.endswith("/draft") else kinds
        address = address.replace(first[2], f"{{{name}}}", 1)
    elif "{tournament}" in query:
        kinds = PAST[:1]
    elif "{at}" in query or "{day}" in query:
        kinds = (LONE,)
    elif "player=" in query or "decided=" in query:
        kinds = PEOPLE
    asker = "director" if (method, path) in _FOR_DIRECTORS else "session"
    for kind in kinds:
        yield Probe(method, path, f"{address}?{query}".rstrip("?"), kind, asker, body)
