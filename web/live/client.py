"""One socket. Nothing that it does, or fails to do, can hold up anyone else."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect

from application.accounts.service import SignedIn
from application.clock import Clock
from application.tables.table import Table
from domain.errors import Refused
from web.i18n import Language
from web.live.direct import EXTENSION, Write
from web.live.messages import Closed, Message, encoded
from web.wording import explain

MOST_BYTES_WAITING = 256 * 1024
BURST = 200
MILLISECONDS_A_COMMAND = 50
FAREWELL_SECONDS = 5


class Client:
    def __init__(
        self, socket: WebSocket, user: SignedIn | None, language: Language, clock: Clock
    ) -> None:
        self.socket = socket
        self.user = user
        self.player = user.id if user else None
        self.language = language
        self.table: Table | None = None
        self.dismissed = False
        self.patience = asyncio.timeout(None)  # The socket's whole life is spent inside it.
        self._clock = clock
        self._write: Write = socket.scope["extensions"][EXTENSION]["write"]
        self._held: list[bytes] | None = None
        self._farewell = asyncio.Event()
        self._spent_until = 0

    def tell(self, message: Message) -> None:
        self.send(encoded(message))

    def send(self, text: bytes) -> None:
        if self._held is None:
            self._deliver((text,))
        else:
            self._held.append(text)

    def hold(self) -> None:
        """Keeps messages back until the next `answer`, so that they all leave in one packet."""
        self._held = []

    def answer(self, message: Message) -> None:
        self._deliver(self._after_those_held(message))

    def dismiss(self, why: Refused) -> None:
        """Says why and hangs up, whether or not the other end is listening."""
        if not self.dismissed:
            self.dismissed = True
            self._write(self._after_those_held(Closed(why.code, explain(why, self.language))))
            self._farewell.set()
            self.patience.reschedule(asyncio.get_running_loop().time() + FAREWELL_SECONDS)

    def count_command(self) -> None:
        now = self._clock.now()
        self._spent_until = max(self._spent_until, now) + MILLISECONDS_A_COMMAND
        if self._spent_until - now > BURST * MILLISECONDS_A_COMMAND:
            self.dismiss(Refused("too_fast"))

    async def close_when_dismissed(self) -> None:
        await self._farewell.wait()
        with suppress(WebSocketDisconnect):
            await self.socket.close()

    def _after_those_held(self, message: Message) -> list[bytes]:
        held, self._held = self._held or (), None
        return [*held, encoded(message)]

    def _deliver(self, texts: Sequence[bytes]) -> None:
        if not self.dismissed and self._write(texts) > MOST_BYTES_WAITING:
            self.dismiss(Refused("too_slow"))
