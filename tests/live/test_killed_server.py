"""The real server is killed in mid-hand, under one browser and three of the example bots."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from domain.events import Move
from sandayi.wiring import open_club
from tests.accounts.people import run
from tests.events import announce, plan_for
from tests.live.hall import cards_shown, take_turns
from tests.live.wire import four_people
from tournaments.plan import Stage
from web.access import COOKIE

BOT = Path(__file__).parents[2] / "docs" / "examples" / "bot.py"


def start(stack, *arguments, **variables):
    environment = os.environ | {"no_proxy": "*", "SANDAYI_DATABASE_URL": ""} | variables
    command = [sys.executable, *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
    stack.enter_context(process)
    stack.callback(process.kill)
    return process


def serve(stack, folder, port):
    options = ["--data", folder, "--port", port, "--lang", "en"]
    server = start(stack, "-m", "sandayi", "serve", *options)
    return server, next(word for word in server.stdout.readline().split() if "//" in word)


def test_no_acknowledged_move_is_lost_and_play_goes_on(tmp_path, browser):
    with open_club(tmp_path) as club:
        human, *others = people = run(four_people(club))
        plan = plan_for(stages=[Stage(rounds=1, hands=1)], move_seconds=600)
        id = run(announce(club, plan, [one.id for one in people], starts_in=0))
        users = [club.accounts.identify(one.session, "session") for one in others]
        tokens = [club.accounts.issue_token(user, "bot")[0] for user in users]

    with ExitStack() as stack:
        server, address = serve(stack, tmp_path, 0)
        sockets = address.replace("http", "ws")
        bots = [start(stack, BOT, sockets, SANDAYI_TOKEN=token) for token in tokens]
        context = stack.enter_context(browser.new_context())
        context.add_cookies([{"name": COOKIE, "value": human.session, "url": address}])
        page, heard = context.new_page(), []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda t: heard.append(t)))
        page.goto(f"{address}/play")
        page.wait_for_selector("#hand .card")
        take_turns(page, 5)

        server.kill()
        page.wait_for_selector("#offline")
        held, before = cards_shown(page), [json.loads(text) for text in heard]
        serve(stack, tmp_path, address.rpartition(":")[2])
        page.wait_for_selector("#offline", state="hidden")
        assert 0 < len(held) < 12
        take_turns(page)
        page.wait_for_selector("[data-do=continue]")

        for bot in bots:
            bot.kill()
        said = [line.split() for bot in bots for line in bot.stdout]

    with open_club(tmp_path) as club:
        (result,) = club.tournaments.state(id).rounds[0].tables[0].results
        moves = [e for e in club.store.read(result.hand) if isinstance(e.event, Move)]
    told = [message for text in heard if (message := json.loads(text))["type"] == "done"]
    own = {m["version"]: m["id"] for m in told if "version" in m}
    acknowledged = [*own, *(int(words[2]) for words in said if words[0] == "stored")]
    stored = {entry.version: entry.stamped.command for entry in moves}

    assert sum("version" in m for m in before if m["type"] == "done") >= 4
    # A move that had been lost would have had its version given out again.
    assert len(set(acknowledged)) == len(acknowledged) > 45
    assert set(acknowledged) <= stored.keys() and own.items() <= stored.items()
    assert {entry.stamped.by for entry in moves} == {"person"}
