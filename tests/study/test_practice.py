"""Playing on from a move: no clock, no fine, and no trace."""

import asyncio
import multiprocessing
import time

import pytest

from application.study import practice
from application.tables.table import BOT_PAUSE
from domain.hand import legal_actions
from sandayi.wiring import open_club
from tests.accounts.people import app_client, new_person
from tests.clock import HOUR
from tests.disputes.hearing import store, with_escape
from tests.events import played_tournament
from tests.hands import deal_for, played_out
from tests.live.wire import connect

pytestmark = pytest.mark.anyio


async def start(app, who, hand, move, seat):
    body = {"move": move, "seat": seat}
    return (await app_client(app, who).post(f"/api/hands/{hand}/practice", json=body)).json()


async def play_to_the_end(club, wire):
    while "result" not in (seen := wire.hand):
        if "offer" in seen:
            await wire.move(await wire.hinted())
        else:
            club.clock.advance(BOT_PAUSE)
        await wire.until(lambda: wire.hand["version"] > seen["version"])


@pytest.mark.parametrize("game", ["anshan", "bendi"])
async def test_an_escapers_seat_is_played_on_and_nothing_is_stored(club, app, game):
    hand, who = store(club, with_escape(game, 1)), await new_person(club, "王芳")
    frames = (await app_client(app, who).get(f"/api/hands/{hand}/frames?seat=1")).json()
    move, end = len(frames) - 12, club.store.end()
    wire = await connect(app, who, (await start(app, who, hand, move, 1))["table"])
    await wire.until(lambda: "hand" in wire.latest)
    assert wire.hand["frame"] == frames[move] | {"escaped": []}
    assert club.tables.of(who.id) == []

    await play_to_the_end(club, wire)
    result = wire.hand["result"]
    assert sum(result["scores"]) == 0
    assert (result["replay"], result["dispute"]) == (f"/hands/{hand}?move={move}&seat=1", None)
    await wire.ask("press", button=practice.AGAIN)
    assert wire.hand["frame"] == frames[move] | {"escaped": []}
    assert wire.table["buttons"] == []
    assert (await wire.ask("leave"))["type"] == "done"
    await wire.hang_up()
    assert club.store.end() == end


async def test_it_waits_for_its_player_and_goes_when_they_have(club, app, monkeypatch):
    monkeypatch.setattr(practice, "MOST_TABLES", 1)
    hand = store(club, played_out(deal_for("anshan", "0")))
    who, other = await new_person(club, "王芳"), await new_person(club, "李强")
    await start(app, who, hand, 5, 2)
    id = (await start(app, who, hand, 0, 0))["table"]
    assert list(club.tables.by_id) == [id]
    last = len((await app_client(app, who).get(f"/api/hands/{hand}")).json()["moves"])
    codes = [(await start(app, other, hand, move, 0))["code"] for move in (0, last, last + 1)]
    assert codes == ["practice_full", "nothing_left_to_play", "no_such_move"]

    wire = await connect(app, who, id)
    club.clock.advance(HOUR)
    await wire.ask("ping")
    assert (wire.hand["version"], {"time_left", "fine"} & wire.hand.keys()) == (0, set())
    await wire.hang_up()
    club.clock.advance(practice.KEPT_FOR - 1)
    assert club.tables.by_id[id].playing
    club.clock.advance(1)
    assert club.tables.by_id == {}


def test_the_solvers_process_ends_with_the_club(tmp_path):
    with open_club(tmp_path) as club:
        worker = club.study.reviews._worker
        worker.submit(time.sleep, 0).result()
        worker.submit(time.sleep, 600)
        assert (process := worker._running[0]) in multiprocessing.active_children()
    assert not process.is_alive()


async def test_only_bots_beside_a_person_take_time_to_think(club, app):
    thought_for = []

    async def think(hand):
        thought_for.append(hand.turn)
        await asyncio.sleep(0)
        return legal_actions(hand, hand.turn)[-1]

    club.tables.think = think
    await played_tournament(club, 4)
    assert thought_for == []

    hand, who = store(club, played_out(deal_for("anshan", "0"))), await new_person(club, "王芳")
    wire = await connect(app, who, (await start(app, who, hand, 0, 0))["table"])
    await wire.ask("auto", on=True)
    for version in (1, 2):
        club.clock.advance(BOT_PAUSE)
        await wire.until(lambda made=version: wire.hand["version"] >= made)
    assert (thought_for, wire.hand["frame"]["bid"]) == ([1], 70)
    await wire.hang_up()
