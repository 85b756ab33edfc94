"""Moves through the socket: each is checked, stored once and answered."""

import asyncio
import json

import pytest

from domain.events import Move
from domain.games import GAMES
from sandayi.wiring import open_club
from tests.accounts.people import new_person
from tests.clock import FakeClock
from tests.live.wire import bendi_deal_with, connect, deal_at, dealt_table, play_on, quiet
from web.app import create_app
from web.wording.play import PHRASES

pytestmark = pytest.mark.anyio


async def seated(app, people):
    return [await connect(app, one, "one") for one in people]


def moves_stored(club, table):
    return [e for e in club.store.read(table.hand.stream.id) if isinstance(e.event, Move)]


@pytest.mark.parametrize("game", GAMES)
async def test_four_people_play_a_hand_to_its_settlement(club, app, people, game):
    table = await dealt_table(club, people, game)
    wires = await seated(app, people)
    await play_on(club, wires)

    settled = club.store.last(table.hand.stream.id).event
    for wire in wires:
        assert tuple(wire.hand["result"]["scores"]) == settled.scores
        assert wire.hand["result"]["replay"] == f"/hands/{table.hand.stream.id}"
        assert None not in wire.hand["frame"]["hands"]
    assert {entry.stamped.by for entry in moves_stored(club, table)} == {"person"}


async def test_an_illegal_move_is_explained_and_never_stored(club, app, people):
    table = await dealt_table(club, people)
    first, second = (
        await connect(app, people[0], "one", language="zh"),
        await connect(app, people[1], "one"),
    )
    end = club.store.end()

    refused = await first.move("bid 51")
    assert refused["code"] == "bid_not_allowed" and "叫" in refused["message"]
    assert (await second.move("pass"))["message"] == "It is another player's turn."
    assert (await first.move("play XX"))["code"] == "unknown_card"
    assert (await first.move("escape"))["code"] == "fine_not_accepted"
    assert (await first.ask("move", move="pass"))["code"] == "bad_command"
    assert club.store.end() == end and table.playing


async def test_a_double_tap_is_stored_once(club, app, people):
    table = await dealt_table(club, people)
    tabs = await seated(app, [people[0]] * 3)

    same, again, other = await asyncio.gather(
        tabs[0].move("bid 50", id="tap"), tabs[1].move("bid 50", id="tap"), tabs[2].move("bid 50")
    )
    assert same == again == {"type": "done", "id": "tap", "version": 2}
    assert other["code"] == "stale_move"
    assert len(moves_stored(club, table)) == 1


async def test_a_resend_gets_the_first_answer_whatever_it_now_says(club, app, people):
    table = await dealt_table(club, people)
    wires = await seated(app, people)
    refused = await wires[0].move("bid 51", id="a")
    assert await wires[0].move("bid 50", id="a") == refused

    done = await wires[0].move("bid 50", id="b")
    hand = table.hand.stream.id
    assert (await wires[1].move("pass", id="b"))["version"] == 3  # Ids are each player's own.
    await play_on(club, wires)
    await deal_at(club, table, "2")
    assert await wires[0].move("bid 50", id="b", hand=hand, version=1) == done
    assert (await wires[2].move("pass", id="b", hand=hand, version=1))["code"] == "hand_over"


async def test_a_resend_gets_the_first_answer_after_a_restart(club, app, people, tmp_path):
    await dealt_table(club, people)
    done = await (await connect(app, people[0], "one")).move("bid 50", id="tap")
    club.tables.close()

    with open_club(tmp_path / "club", clock=FakeClock()) as restarted:
        table = await dealt_table(restarted, people)
        wire = await connect(create_app(restarted), people[0], "one")
        assert await wire.move("bid 50", id="tap", version=1) == done
        assert len(moves_stored(restarted, table)) == 1


async def test_a_stale_move_is_answered_and_the_table_sent_again(club, app, people):
    await dealt_table(club, people)
    wires = await seated(app, people)
    await wires[0].move("bid 50")

    assert (await wires[1].move("pass", version=1))["code"] == "stale_move"
    assert [m["type"] for m in wires[1].messages[-3:]] == ["refused", "table", "hand"]
    assert wires[1].hand["version"] == 2


@pytest.mark.parametrize("game", GAMES)
async def test_tabs_agree_and_a_reconnect_has_every_card(club, app, people, game):
    table = await dealt_table(club, people, game)
    wires, tabs = await seated(app, people), await seated(app, people)
    for moves in (1, 4, 3, 9):
        await play_on(club, wires, moves)
        for seat, one in enumerate(people):
            fresh = await connect(app, one, "one")
            assert fresh.hand == wires[seat].hand == tabs[seat].hand
            held = table.hand.stream.state.phase.hands[seat]
            assert sorted(fresh.hand["frame"]["hands"][seat]) == sorted(held)
            await fresh.hang_up()


async def test_a_name_gives_nobody_a_seat(club, app, people):
    table = await dealt_table(club, people)
    namesake = await connect(app, await new_person(club, f"{people[0].handle}#2"), "one")

    assert namesake.table["seat"] is None and namesake.hand["frame"]["hands"] == [None] * 4
    claim = {"seat": 0, "player": people[0].id, "name": people[0].handle}
    answers = [
        await namesake.move("bid 50", **claim),
        await namesake.ask("hint", **claim),
        await namesake.ask("auto", on=True, **claim),
        await namesake.ask("leave", hand=table.hand.stream.id, fine=45, **claim),
    ]
    assert {answer["code"] for answer in answers} == {"no_seat_here"}
    assert moves_stored(club, table) == []


async def test_an_ambiguous_joker_lead_is_asked_about(club, app, people):
    cards = ("H3", "D3", "H4", "D4", "LJ", "BJ")
    await dealt_table(club, people, "bendi", deal=bendi_deal_with(cards))
    wire = await connect(app, people[0], "one")
    await wire.move("bid 3")
    lead = f"play {' '.join(cards)}"

    asked = await wire.move(lead, ask_kind=True)
    assert (asked["code"], asked["parameters"]) == ("kind_needed", {"kinds": "pair_run triple_run"})
    await wire.move(f"{lead} as pair_run", ask_kind=True)
    assert wire.hand["frame"]["spots"][0]["kind"] == "pair_run"


async def test_a_hosts_buttons_reach_it_only_from_those_who_have_them(
    club, app, people, monkeypatch
):
    monkeypatch.setitem(PHRASES, "knock", "Knock")
    table = await dealt_table(club, people, guest_buttons=("knock",))
    visitor = await new_person(club, "看客")
    player, guest = await seated(app, [people[0], visitor])

    assert guest.table["buttons"] == [{"button": "knock", "label": "Knock"}]
    assert (await player.ask("press", button="knock"))["code"] == "button_gone"
    assert (await guest.ask("press", button="knock"))["type"] == "done"
    assert table.host.requests == [(visitor.id, "knock")]
    club.tables.close()


async def test_text_that_is_no_command_is_refused_and_the_socket_lives(club, app, people):
    await dealt_table(club, people)
    wire = await connect(app, people[0], "one")
    for text in ("", "{", "[]", "[" * 1_000, json.dumps({"type": "ping", "id": "\0\ud800"})):
        wire.send(text)
    await wire.ask("ping")
    await quiet(club)

    assert [m["code"] for m in wire.messages if m["type"] == "refused"] == ["bad_command"] * 5
