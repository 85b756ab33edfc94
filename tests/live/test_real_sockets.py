"""What only a real connection shows: the server writes straight to it."""

import json
import socket

import pytest
from websockets.client import ClientProtocol
from websockets.sync.client import connect
from websockets.uri import parse_uri

from tests.live.hall import open_hall
from tests.live.wire import dealt_table, four_people
from web.live import client


@pytest.fixture
def hall(club):
    """The socket's address for a dealt table, and the headers that sign each seat in."""
    with open_hall(club) as (address, call):
        people = call(four_people(club))
        call(dealt_table(club, people))
        url = f"{address.replace('http', 'ws')}/api/live?table=one"
        yield url, [{"Authorization": f"Bearer {one.session}"} for one in people]


def heard(wire, wanted):
    while not wanted(message := json.loads(wire.recv(20))):
        pass
    return message


def test_a_move_is_shown_before_it_is_answered(hall):
    url, seats = hall
    with connect(url, additional_headers=seats[0], proxy=None) as wire:
        seen = {"hand": heard(wire, lambda message: "frame" in message)["hand"], "version": 1}
        wire.send(json.dumps({"type": "move", "id": "a", "move": "pass", **seen}))

        assert heard(wire, lambda message: message.get("version") == 2)["type"] == "hand"
        assert json.loads(wire.recv(20)) == {"type": "done", "id": "a", "version": 2}


def test_a_client_that_stops_reading_is_dropped_and_stalls_nobody(hall, monkeypatch):
    monkeypatch.setattr(client, "FAREWELL_SECONDS", 0)
    monkeypatch.setattr(client, "MILLISECONDS_A_COMMAND", 0)
    url, seats = hall
    handshake = ClientProtocol(uri := parse_uri(url)).connect()
    handshake.headers.update(seats[1])
    with (
        connect(url, additional_headers=seats[0], proxy=None) as wire,
        socket.create_connection((uri.host, uri.port)) as deaf,
    ):
        deaf.sendall(handshake.serialize())
        heard(wire, lambda message: "seats" in message and message["seats"][1]["online"])
        for number in range(20_000):  # Each tells everyone the table and the hand again.
            wire.send(json.dumps({"type": "auto", "id": f"a{number}", "on": False}))
            table = heard(wire, lambda message: "seats" in message)
            if not table["seats"][1]["online"]:
                break
        assert not table["seats"][1]["online"]
