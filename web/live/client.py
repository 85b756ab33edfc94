"""One socket. Nothing that it does, or fails to do, can hold up anyone else."""

import asyncio
from collections import deque

from fastapi import WebSocket

from application.accounts.service import SignedIn
from application.clock import Clock
from application.tables.table import Table
from domain.errors import Refused
from web.i18n import Language
from web.live.messages import Closed, Message, encoded
from web.wording import explain

MOST_QUEUED = 256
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
        self._queue = deque[str]()
        self._woken = asyncio.Event()
        self._spent_until = 0

    def tell(self, message: Message) -> None:
        self.send(encoded(message))

    def send(self, text: str) -> None:
        if len(self._queue) >= MOST_QUEUED and not self.dismissed:
            self._queue.clear()
            self.dismiss(Refused("too_slow"))
        if not self.dismissed:
            self._queue.append(text)
            self._woken.set()

    def dismiss(self, why: Refused) -> None:
        """Says why and hangs up, whether or not the other end is listening."""
        if not self.dismissed:
            self.tell(Closed(why.code, explain(why, self.language)))
            self.dismissed = True
            self.patience.reschedule(asyncio.get_running_loop().time() + FAREWELL_SECONDS)

    def count_command(self) -> None:
        now = self._clock.now()
        self._spent_until = max(self._spent_until, now) + MILLISECONDS_A_COMMAND
        if self._spent_until - now > BURST * MILLISECONDS_A_COMMAND:
            self.dismiss(Refused("too_fast"))

    async def deliver(self) -> None:
        while not self.dismissed or self._queue:
            await self._woken.wait()
            while self._queue:
                await self.socket.send_text(self._queue.popleft())
            self._woken.clear()
        await self.socket.close()
