"""Four signed-in players at one table of a 举手 hall, playing hand after hand."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random
from typing import Any

import httpx
import msgspec
from msgspec import Struct

from benchmarks.live.moves import Chooser
from benchmarks.live.sockets import Socket
from domain.cards import Cards
from domain.offer import Offer

ROOMS = ("anshan-raise", "bendi-raise-masses")


class Frame(Struct):
    turn: int | None
    hands: list[Cards | None]


class Heard(Struct):
    """As much of any message as the benchmark reads."""

    type: str
    hand: str | None = None
    version: int = 0
    frame: Frame | None = None
    offer: Offer | None = None
    commitment: str | None = None
    ready: dict[str, Any] | None = None
    code: str | None = None


_decode = msgspec.json.Decoder(Heard).decode
_command_ids = count()


class Table:
    """It sends one command a move, and four more for each deal."""

    def __init__(self, rng: Random) -> None:
        self.deals = 0
        self._rng = rng
        self._chooser = Chooser(rng)
        self._sockets: list[Socket] = []
        self._tables = [Heard("table")] * 4
        self._hands = [Heard("hand")] * 4
        self._awaited: Callable[[], bool] = bool
        self._arrival: asyncio.Future[float] | None = None
        self._fault: str | None = None

    async def open(self, site: httpx.AsyncClient, number: int, tokens: list[str]) -> None:
        for seat, token in enumerate(tokens):
            seated = await site.post(
                f"/api/rooms/{ROOMS[number % 2]}/seats",
                json={"number": number // 2 + 1, "seat": seat},
                headers={"Authorization": f"Bearer {token}"},
            )
            table = seated.raise_for_status().json()["id"]
            address = f"ws://{site.base_url.netloc.decode()}/api/live?table={table}"
            lost = partial(self._fail, "a socket was closed")
            await (socket := Socket(address, token, partial(self._hear, seat), lost)).open()
            self._sockets.append(socket)
        await self._deal()

    async def play(self) -> float:
        """One move, and any deal that is then due. Gives the seconds until all four had it."""
        seat = self._hands[0].frame.turn
        seen = self._hands[seat]
        move, sent = self._chooser.move(seen.offer, seen.frame.hands[seat]), time.perf_counter()
        self._send(seat, type="move", hand=seen.hand, version=seen.version, move=move)
        arrived = await self._until(lambda: all(h.version > seen.version for h in self._hands))
        if self._hands[0].frame.turn is None:
            await self._deal()
        return arrived - sent

    def hang_up(self) -> None:
        for socket in self._sockets:
            socket.hang_up()

    async def _deal(self) -> None:
        last = self._hands[0].hand
        await self._until(lambda: all(table.ready for table in self._tables))
        for seat, table in enumerate(self._tables):
            words = self._rng.randbytes(8).hex()
            self._send(seat, type="ready", commitment=table.commitment, words=words)
        await self._until(lambda: all(hand.hand != last for hand in self._hands))
        self.deals += 1

    def _send(self, seat: int, **command: Any) -> None:
        self._sockets[seat].send(msgspec.json.encode({"id": f"c{next(_command_ids)}", **command}))

    def _hear(self, seat: int, text: bytes) -> None:
        heard = _decode(text)
        if heard.code:
            self._fail(f"the server said {heard.code}")
        elif heard.type in ("hand", "table"):
            (self._hands if heard.type == "hand" else self._tables)[seat] = heard
            self._look()

    def _fail(self, fault: str) -> None:
        self._fault = self._fault or fault
        self._look()

    def _until(self, happened: Callable[[], bool]) -> asyncio.Future[float]:
        """Gives the moment when it happened."""
        self._awaited, self._arrival = happened, asyncio.get_running_loop().create_future()
        self._look()
        return self._arrival

    def _look(self) -> None:
        if self._arrival and not self._arrival.done():
            if self._fault:
                self._arrival.set_exception(RuntimeError(self._fault))
            elif self._awaited():
                self._arrival.set_result(time.perf_counter())
