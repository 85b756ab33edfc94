"""Junk in every page's address and in every form that the pages show, on both databases."""

from html.parser import HTMLParser
from urllib.parse import parse_qsl, urljoin, urlsplit

import pytest
from fastapi.dependencies.utils import get_flat_params
from fastapi.routing import iter_route_contexts
from hypothesis import strategies as st

from tests.bad_input.effort import TIMES, drawn
from tests.bad_input.junk import TYPED, in_path, in_query
from tests.bad_input.visitors import ROLES, visiting

pytestmark = pytest.mark.anyio


class Forms(HTMLParser):
    """A page's forms and links. Each is its method, its address, and each field's sound values."""

    def __init__(self, address, html):
        super().__init__()
        self.address, self.found, self._fields, self._select = address, [], {}, []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._fields = {}
            action = urljoin(self.address, given.get("action"))
            self.found.append((given.get("method", "get").upper(), action, self._fields))
        elif tag == "a" and "?" in given.get("href", "") and "lang=" not in given["href"]:
            self.found.append(("GET", urljoin(self.address, given["href"]), {}))
        elif tag == "option":
            self._select.append(given.get("value") or "")
        elif tag in ("input", "textarea", "button", "select") and "name" in given:
            self._select = self._fields.setdefault(given["name"], [])
            if tag != "select":
                blank = "1" if given.get("type") == "number" else "核对" * ("required" in given)
                self._select.append(given.get("value") or blank)
            if given.get("type") == "checkbox":
                self._select.append(None)


class Surfer:
    def __init__(self, visitors):
        self.visitors, self.dice = visitors, visitors.dice
        self.junk = [*TYPED, *drawn(st.text(), 20)[:20]]
        self.routes = [
            route
            for route in iter_route_contexts(visitors.app.routes)
            if getattr(route, "dependant", None) and route.methods and "/api/" not in route.path
        ]
        self.forms = {}

    async def look_at(self, route):
        """With the query and the fields that the route declares, shown or not."""
        method, real = min(route.methods), self.visitors.real
        address = self.visitors.real_path(route.path)
        declared = [*get_flat_params(route.dependant), *route.dependant.body_params]
        names = [one.alias for one in declared if "{" + one.name not in route.path]
        self._keep(method, address, {name: [*real.get(name, ()), None] for name in names})
        if method == "GET":
            await self._send("administrator", method, address, [])

    async def fill_in(self, method, address, fields):
        dice, (path, _, query) = self.dice, address.partition("?")
        sound = [(name, dice.choice(values or [""])) for name, values in fields.items()]
        typed, asked = [pair for pair in sound if pair[1] is not None], parse_qsl(query)
        if method == "GET":
            typed, asked = [], asked + typed
        places = [(asked if method == "GET" else typed, name) for name in fields]
        places += [(asked, name) for name, _ in asked]
        if not places or dice.random() < 0.1:
            parts = path.split("/")
            parts[dice.randrange(1, len(parts))] = in_path(dice.choice(self.junk))
            path = "/".join(parts)
        else:
            pairs, name = dice.choice(places)
            if dice.random() < 0.8:  # Or else it is sent twice.
                pairs[:] = [pair for pair in pairs if pair[0] != name]
            if dice.random() < 0.9:
                pairs.append((name, dice.choice(self.junk)))
        role = dice.choices(ROLES, [1, 2, 2, 8])[0]
        await self._send(role, method, f"{path}?{in_query(asked)}", typed, address)

    async def _send(self, role, method, address, typed, sound_address=None):
        route = f"{method} {self._route_of(method, sound_address or address)}"
        body = as_multipart(typed) if "\ud800" in dict(typed).values() else as_form(typed)
        response = await self.visitors.send(role, route, address, **body)
        if response and response.status_code == 200 and "<form" in response.text:
            for form in Forms(address, response.text.partition("<main")[2]).found:
                self._keep(*form)

    def _keep(self, method, address, fields):
        parts = urlsplit(address)
        if not parts.netloc and (route := self._route_of(method, address)):
            names = frozenset([*fields, *dict(parse_qsl(parts.query))])
            key = method, route, names, *fields.get("do", ())[:1]
            if key not in self.forms or self.dice.random() < 0.3:
                self.forms[key] = method, f"{parts.path}?{parts.query}", fields

    def _route_of(self, method, address):
        path = urlsplit(address).path
        fits = (r for r in self.routes if method in r.methods and r.path_regex.match(path))
        return next((route.path for route in fits), None)


def as_form(pairs):
    kind = "application/x-www-form-urlencoded"
    return {"content": in_query(pairs), "headers": {"content-type": kind}}


def as_multipart(pairs):
    """In UTF-7, the one way for a lone surrogate to reach a handler."""
    part = '--edge\r\ncontent-disposition: form-data; name="{}"\r\n\r\n'
    parts = (part.format(n).encode() + str(v).encode("utf-7") + b"\r\n" for n, v in pairs)
    kind = "multipart/form-data; boundary=edge; charset=utf-7"
    return {"content": b"".join(parts) + b"--edge--\r\n", "headers": {"content-type": kind}}


async def test_no_address_or_form_fails(either_club, caplog):
    async with visiting(either_club, caplog) as visitors:
        surfer = Surfer(visitors)
        for _ in range(1 + TIMES // 5):
            for route in surfer.routes:
                await surfer.look_at(route)
        for _ in range(TIMES):
            for method, address, fields in visitors.share_of(list(surfer.forms.values())):
                for _ in range(1 + len(fields) // 4):
                    await surfer.fill_in(method, address, fields)
