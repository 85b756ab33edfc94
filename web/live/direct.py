"""Uvicorn's WebSocket, with an ASGI extension that writes at once. Serve the site with it.

ASGI's own `send` must be awaited, so each socket would need a queue and a task to empty it. Waking
four of those costs more than judging, storing and showing a move.
"""

from collections.abc import Callable, Sequence

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import TEXT, Frame
from websockets.protocol import OPEN

EXTENSION = "sandayi.write"

# Takes messages in UTF-8, and gives the number of bytes that are still waiting to leave.
Write = Callable[[Sequence[bytes]], int]


class DirectSocket(WebSocketsSansIOProtocol):
    async def run_asgi(self) -> None:
        self.scope["extensions"][EXTENSION] = {"write": self._write}
        await super().run_asgi()

    def _write(self, texts: Sequence[bytes]) -> int:
        transport = self.transport
        if self.conn.state is not OPEN or transport.is_closing():
            return 0
        transport.write(b"".join([Frame(TEXT, text).serialize(mask=False) for text in texts]))
        return transport.get_write_buffer_size()
