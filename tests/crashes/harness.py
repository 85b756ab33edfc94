"""A real server in the middle of two tournaments: one of socket clients and one of bots."""

import asyncio
import json
import os
import sys
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress
from subprocess import PIPE
from uuid import uuid4

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from application.accounts.credentials import Credentials
from application.audit.verify import verify_store
from domain.events import Move
from sandayi.wiring import open_club
from tests.events import add_players, announce, plan_for
from tournaments.events import RoundStarted
from tournaments.plan import Stage

PATIENCE_SECONDS = 90
BOTS_HANDS = 3


async def until(happened):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not happened():
            await asyncio.sleep(0.005)


class Player:
    """Plays its first hint, and sends a move again under the same id until it has a verdict."""

    def __init__(self, hall, session):
        self.headers = {"Authorization": f"Bearer {session}", "Accept-Language": "en"}
        self.socket = None
        self._hall = hall
        self._unanswered = {}

    async def play(self):
        table = None
        while True:
            await until(lambda: self._hall.address)
            address = f"ws://{self._hall.address}/api/live" + (f"?table={table}" if table else "")
            with suppress(OSError, WebSocketException):
                async with connect(address, additional_headers=self.headers, proxy=None) as socket:
                    self.socket = socket
                    table = await self._follow(socket, table)
            await asyncio.sleep(0.02)

    async def _follow(self, socket, table):
        """Gives the table to go to next."""

        async def send(**command):
            with suppress(WebSocketException):  # What was said before the close is still to read.
                await socket.send(json.dumps(command))

        turns = {}
        for move in list(self._unanswered.values()):
            await send(**move)
        async for text in socket:
            match message := json.loads(text):
                case {"type": "places", "places": [first, *_]} if table is None:
                    return first["table"]
                case {"type": "hand", "offer": _, "hand": hand, "version": version}:
                    if (turn := {"hand": hand, "version": version}) not in turns.values():
                        turns[id := uuid4().hex] = turn
                        await send(type="hint", id=id)
                case {"type": "done", "id": id, "hints": [best, *_]}:
                    await self._hall.think()
                    self._unanswered[id] = {"type": "move", "id": id, "move": best, **turns[id]}
                    await send(**self._unanswered[id])
                case {"type": "done", "id": id, "version": version}:
                    self._hall.acknowledged[id] = self._unanswered.pop(id)["hand"], version
                case {"type": "refused", "id": id, "code": "moves_not_saved"}:
                    self._hall.told.append(message["message"])
                    await asyncio.sleep(0.2)
                    await send(**self._unanswered[id])
                case {"type": "refused", "id": id}:
                    self._unanswered.pop(id, None)
        return None


class Hall:
    module = "sandayi"

    def __init__(self, folder, url):
        self.folder, self.url = folder, url
        self.server = self.address = None
        self.thinking_seconds = self._start_up_seconds = 0
        self.acknowledged = {}  # The hand and version of each command's move.
        self.told = []  # Why moves could not be stored.
        self.players, self.tournaments, self.rounds = [], [], 0

    async def announce(self, people, rounds):
        self.rounds = rounds
        with open_club(self.folder, self.url) as club:
            credentials = Credentials(club.databases.accounts, club.clock)
            for bot in (False, True):
                entrants = await add_players(club, people, bot, "电脑" if bot else "牌友")
                # People wait between a round's hands, so theirs has one. Bots need several.
                stage = Stage(rounds=rounds, hands=BOTS_HANDS if bot else 1)
                plan = plan_for(stages=[stage], move_seconds=600, protest_minutes=0)
                self.tournaments.append(await announce(club, plan, entrants, starts_in=0))
                if not bot:
                    sessions = [credentials.issue_link("session", one) for one in entrants]
                    self.players = [Player(self, session) for session in sessions]

    async def think(self):
        await asyncio.sleep(self.thinking_seconds)

    async def _launch(self):
        self.server = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", self.module, "serve", "--data", self.folder),
            *("--port", "0", "--lang", "en", "--keep-backups", "0"),
            env=os.environ | {"SANDAYI_DATABASE_URL": self.url or ""},
            stdout=PIPE,
            stderr=PIPE,
        )
        self.errors = asyncio.create_task(self.server.stderr.read())

    async def start(self):
        began = time.monotonic()
        await self._launch()
        welcome = (await self.server.stdout.readline()).decode()
        assert "//" in welcome, (await self.errors).decode()
        self.address = welcome.partition("//")[2].split()[0]
        self._start_up_seconds = time.monotonic() - began

    async def kill(self):
        self.address = None
        self.server.kill()
        await self.server.wait()

    async def stop(self):
        if self.server and self.server.returncode is None:
            await self.kill()

    def drop_sockets(self):
        for player in self.players:
            if player.socket:
                player.socket.transport.abort()

    async def moves(self, count):
        goal = len(self.acknowledged) + count
        await until(lambda: len(self.acknowledged) >= goal)

    async def crash(self, random, most_moves, twice=False):
        """Counted in moves, so that it falls within play however slow the machine is."""
        await self.moves(random.randint(1, most_moves))
        await asyncio.sleep(random.random() / 100)
        await self.kill()
        if twice:  # Again late in the start-up, where it takes up unfinished work.
            await self._launch()
            await asyncio.sleep(random.uniform(0.7, 1) * self._start_up_seconds)
            await self.kill()
        assert verify_store(self.folder, self.url).faults == []
        await self.start()

    async def finish(self):
        site = httpx.AsyncClient(headers=self.players[0].headers, trust_env=False, timeout=None)
        async with site, asyncio.timeout(PATIENCE_SECONDS):
            for id in self.tournaments:
                page = f"http://{self.address}/api/tournaments/{id}"
                while (await site.get(page)).raise_for_status().json()["status"] != "final":
                    await asyncio.sleep(0.1)

    def check(self):
        """With the server stopped, after `finish`. Gives the log."""
        with open_club(self.folder, self.url) as club:
            log = [entry for page in club.store.pages(0, club.store.end()) for entry in page]
            people, bots = map(club.tournaments.state, self.tournaments)
        moves = [entry for entry in log if isinstance(entry.event, Move)]
        sent = [(e.stamped.command, (e.stream, e.version)) for e in moves if e.stamped.command]
        assert self.acknowledged.items() <= set(sent), "a move was lost"
        assert len(dict(sent)) == len(sent), "a move was doubled"

        seated = Counter(entry.stream for entry in log if isinstance(entry.event, RoundStarted))
        assert seated == dict.fromkeys(self.tournaments, self.rounds)
        results = [r for t in (people, bots) for round in t.rounds for _, r in round.results()]
        boards = self.rounds * len(self.players) // 4 * (1 + BOTS_HANDS)
        assert sum(not result.again for result in results) == boards
        assert Counter(result.hand for result in results) == Counter({e.stream for e in moves})
        theirs = {result.hand for result in results if result.players[0] in people.entrants}
        movers = {entry.stamped.by for entry in moves if entry.stream in theirs}
        assert movers == {"person"}, "someone was fined or put on 托管"

        report = verify_store(self.folder, self.url)  # It rebuilds the read models to compare.
        assert report.faults == [] and report.view_rows > 0
        return log


@asynccontextmanager
async def busy_hall(folder, url, people=8, rounds=2, kind=Hall):
    hall = kind(folder, url)
    await hall.announce(people, rounds)
    try:
        await hall.start()
        async with asyncio.TaskGroup() as tasks:
            playing = [tasks.create_task(player.play()) for player in hall.players]
            yield hall
            for task in playing:
                task.cancel()
    finally:
        await hall.stop()
