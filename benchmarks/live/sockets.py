"""A client's socket with no task or queue of its own, so that the load outruns the server."""

import asyncio
from collections.abc import Callable

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri


class Socket(asyncio.Protocol):
    def __init__(
        self, address: str, token: str, hear: Callable[[bytes], None], lost: Callable[[], None]
    ) -> None:
        self._wire = ClientProtocol(parse_uri(address))
        self._token, self._hear, self._lost = token, hear, lost

    async def open(self) -> None:
        loop, uri = asyncio.get_running_loop(), self._wire.uri
        self._transport, _ = await loop.create_connection(lambda: self, uri.host, uri.port)
        request = self._wire.connect()
        request.headers["Authorization"] = f"Bearer {self._token}"
        self._wire.send_request(request)
        self._flush()

    def send(self, text: bytes) -> None:
        self._wire.send_text(text)
        self._flush()

    def hang_up(self) -> None:
        self._transport.abort()

    def data_received(self, data: bytes) -> None:
        self._wire.receive_data(data)
        for event in self._wire.events_received():
            if type(event) is Frame and event.opcode is Opcode.TEXT:
                self._hear(event.data)
        self._flush()  # The answer to a ping.

    def connection_lost(self, error: Exception | None) -> None:
        self._lost()

    def _flush(self) -> None:
        for data in self._wire.data_to_send():
            self._transport.write(data)
