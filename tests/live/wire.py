"""Sockets to the site's own app, in this process, and tables to point them at."""

import asyncio
import json
from itertools import count

from msgspec.structs import replace

from application.tables.setting import Phrase, Setting, Sitter
from domain.cards import without
from domain.games import GAMES
from domain.ids import derived_id
from tests.accounts.people import new_person
from tests.hands import HANDLES, deal_for
from web.access import COOKIE
from web.live.direct import EXTENSION

_command_ids = count(1)


class Wire:
    """One client. `raw` is all that it has been sent."""

    def __init__(self, app, who, table, language="en", origin="http://hall.test"):
        headers = {"host": "hall.test", "origin": origin, "accept-language": language}
        if who:
            headers["cookie"] = f"{COOKIE}={who.session}"
        scope = {
            "type": "websocket",
            "path": "/api/live",
            "query_string": f"table={table}".encode() if table else b"",
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
            "extensions": {EXTENSION: {"write": self._write}},
        }
        self.raw, self.messages, self.latest = [], [], {}
        self.accepted = self.closed = False
        self._news, self._outgoing = asyncio.Event(), asyncio.Queue()
        self._outgoing.put_nowait({"type": "websocket.connect"})
        self.task = asyncio.create_task(app(scope, self._outgoing.get, self._receive))
        self.task.add_done_callback(lambda _: self._news.set())

    def _write(self, texts):
        for text in texts:
            self.raw.append(text.decode())
            self.messages.append(message := json.loads(text))
            self.latest[message["type"]] = message
        self._news.set()
        return 0

    async def _receive(self, event):
        if event["type"] == "websocket.accept":
            self.accepted = True
        else:
            self.closed = True
            self._outgoing.put_nowait({"type": "websocket.disconnect", "code": 1000})
        self._news.set()

    async def until(self, happened):
        async with asyncio.timeout(20):
            while not (outcome := happened()):
                if self.task.done():
                    raise AssertionError(f"ended: {self.task.exception()!r} {self.raw[-1:]}")
                self._news.clear()
                await self._news.wait()
        return outcome

    def send(self, text):
        self._outgoing.put_nowait({"type": "websocket.receive", "text": text})

    async def ask(self, type, id=None, **fields):
        """Sends a command and gives its answer."""
        id, before = id or f"c{next(_command_ids)}", len(self.messages)
        self.send(json.dumps({"type": type, "id": id, **fields}))
        return await self.until(
            lambda: next((m for m in self.messages[before:] if m.get("id") == id), None)
        )

    async def move(self, move, **fields):
        seen = {"hand": self.hand["hand"], "version": self.hand["version"]}
        return await self.ask("move", move=move, **seen | fields)

    async def hinted(self):
        return (await self.ask("hint"))["hints"][0]

    async def hang_up(self):
        self._outgoing.put_nowait({"type": "websocket.disconnect", "code": 1001})
        await self.task

    @property
    def hand(self):
        return self.latest["hand"]

    @property
    def table(self):
        return self.latest["table"]


async def connect(app, who, table=None, **options):
    """Returns once the first messages have come, or the socket has been turned away."""
    wire = Wire(app, who, table, **options)
    await wire.until(lambda: wire.closed or ("table" if table else "places") in wire.latest)
    return wire


async def quiet(club):
    """Lets all that is under way be stored and sent."""
    await club.writer.idle()
    for _ in range(5):
        await asyncio.sleep(0)


class PlainHost:
    def __init__(self):
        self.requests = []

    def changed(self, table):
        """It deals only when the test does."""

    async def request(self, table, player, button):
        self.requests.append((player, button))


async def four_people(club):
    return [await new_person(club, handle) for handle in HANDLES]


def setting_for(game, people, bots=(), **terms):
    seats = tuple(Sitter(one.id, one.handle, seat in bots) for seat, one in enumerate(people))
    title = Phrase("tournament_table", {"round": 1, "table": 1, "hand": 1, "hands": 1})
    return Setting(game=game, title=title, home="/", seats=seats, **terms)


async def dealt_table(club, people, game="anshan", label="1", deal=None, id="one", **terms):
    table = club.tables.open(id, setting_for(game, people, **terms), PlainHost())
    await deal_at(club, table, label, deal)
    return table


async def deal_at(club, table, label, deal=None):
    rules = {"after_escape": "play_on"}
    deal = deal or deal_for(table.setting.game, label, rules=rules, salt="5a17" * 8)
    await club.tables.deal(table, derived_id("h", f"{table.id} {label}"), deal)
    await quiet(club)


def bendi_deal_with(cards):
    """Seat 0 holds the cards."""
    rest = without(GAMES["bendi"].deck, cards)
    pack = (*cards, *rest)
    hands = tuple(pack[start : start + 25] for start in range(0, 100, 25))
    return replace(deal_for("bendi", "1"), hands=hands, kitty=pack[100:])


async def play_on(club, wires, moves=1_000):
    """Each seat takes its first hint, to the end of the hand or for so many moves."""
    for _ in range(moves):
        await quiet(club)
        if (turn := wires[0].hand["frame"]["turn"]) is None:
            return
        assert (await wires[turn].move(await wires[turn].hinted()))["type"] == "done"
    await quiet(club)
