"""Whatever is sent on a socket gets one answer or a worded farewell, and play goes on."""

import json

import pytest
from hypothesis import strategies as st
from msgspec.structs import replace

from application.audit.verify import verify_store
from domain.fair_deal import prove
from domain.games import GAMES
from domain.sitting import drawn_bidder
from tests.bad_input.damage import bad_json, spoiled
from tests.bad_input.effort import dice, drawn
from tests.clock import SECOND
from tests.hands import deal_for
from tests.live.wire import connect, dealt_table, four_people, quiet
from web.app import create_app

pytestmark = pytest.mark.anyio

HAND, VERSION = "HAND", 424242  # Stand for the table's own.
MOVES = ["bid 50", "bid 3", "pass", "trump H", "play S3 H3 as pair", "bury S3 S4 S5 S6 S7 S8"]
COMMANDS = [
    {"type": "move", "hand": HAND, "version": VERSION, "move": "bid 50", "ask_kind": True},
    {"type": "leave", "hand": HAND, "fine": 1},
    {"type": "auto", "on": False},
    {"type": "press", "button": "ready"},
    {"type": "ready", "commitment": "00" * 32, "words": "好运"},
    {"type": "hint"},
]
KNOWN = [
    b'{"type":"move","id":"a","hand":"\\u0000","version":1,"move":"pass"}',
    b'{"type":"press","id":"a","button":"\xff"}',
    b'{"id":"\xff"}',
    b'{"type":"ping","id":"a","x":' + b"[" * 990,
]


def moving(text):
    return json.dumps({"id": "a", **COMMANDS[0], "move": text.decode(errors="replace")}).encode()


@pytest.fixture(scope="module")
def messages():
    commands = st.one_of(*(bad_json({"id": "a", **command}) for command in COMMANDS))
    moves = st.one_of(*(spoiled(move.encode()) for move in MOVES)).map(moving)
    return [*KNOWN, *drawn(commands | moves | st.binary(), 100)]


async def answer_to(wire, message, as_text):
    """A ping follows, so that a second answer would be seen too."""
    before, sent = len(wire.messages), message.decode(errors="replace") if as_text else message
    wire._outgoing.put_nowait({"type": "websocket.receive", "text" if as_text else "bytes": sent})
    wire.send('{"type":"ping","id":"the-end"}')
    await wire.until(
        lambda: wire.closed or any(m.get("id") == "the-end" for m in wire.messages[before:])
    )
    news = [m for m in wire.messages[before:] if m.get("id") != "the-end"]
    [answer] = [m for m in news if m["type"] in ("done", "refused", "closed")]
    return answer


async def test_any_message(either_club, messages):
    club, app, random = either_club, create_app(either_club), dice()
    people = await four_people(club)
    game = random.choice(list(GAMES))
    proof = replace(prove("00" * 32, "junk", ()), secret="00" * 32)
    deal = replace(deal_for(game, "junk", proof=proof), first=drawn_bidder(proof))
    table = await dealt_table(club, people, game, deal=deal)
    wires = [await connect(app, who, table.id) for who in people]
    for number, message in enumerate(messages):
        club.clock.time += SECOND // 10
        seen, before = wires[0].hand, club.store.end()
        seat = random.choice([seen["frame"]["turn"] or 0, random.randrange(4)])
        message = message.replace(HAND.encode(), seen["hand"].encode())
        message = message.replace(b"%d" % VERSION, b"%d" % seen["version"])
        message = message.replace(b'"a"', b'"a%d"' % number)
        answer = await answer_to(wires[seat], message, as_text=number >= len(KNOWN) and number % 2)
        await quiet(club)
        if answer["type"] != "done":
            assert answer["message"] and answer["code"] != "storage_unavailable", message
            assert club.store.end() == before, message
        if answer["type"] == "closed":
            assert answer["code"] == "command_too_long", message
            wires[seat] = await connect(app, people[seat], table.id)
    for wire in wires:
        await wire.hang_up()
    await club.follower.caught_up()
    assert verify_store(club.databases.folder, club.databases.url).faults == []
