"""On a standby server: what only the host can answer is passed on to it.

That is every write, so that one process decides them all, and any read that raises `HostNeeded`.
"""

import logging
from contextlib import suppress
from typing import Any

import msgspec
from fastapi import Request, Response, WebSocket
from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from application.hosting import HostNeeded, Post
from domain.errors import Problem
from web.access import SAFE_METHODS
from web.errors import ERROR_HANDLERS
lazy from application.cluster.node import Node

LARGEST_PASSED_ON = 6 << 20  # The host holds each route to its own, lower limit.

_PASSED_ON = ("method", "scheme", "path", "raw_path", "query_string", "client", "server")

Headers = list[tuple[bytes, bytes]]

logger = logging.getLogger(__name__)


class _Call(Struct):
    scope: dict[str, Any]
    headers: Headers
    body: bytes


class _Reply(Struct):
    status: int = 500
    headers: Headers = []
    body: bytearray = bytearray()


class Standby:
    """Whoever makes the club a standby sets `app.state.node`."""

    def __init__(self, app: ASGIApp, post: Post) -> None:
        self._app = app
        self._post = post
        self._pass_on = RequestBodyLimitMiddleware(_pass_on, LARGEST_PASSED_ON)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and self._post.held != "host":
            # A proxy takes this status as its cue to try the next server.
            await WebSocket(scope, receive, send).send_denial_response(Response(status_code=503))
        elif self._post.held != "standby" or scope["path"].startswith("/static/"):
            await self._app(scope, receive, send)
        else:
            try:
                await self._stand_in(scope, receive, send)
            except Problem as problem:
                response = await run_in_threadpool(ERROR_HANDLERS[Problem], Request(scope), problem)
                await response(scope, receive, send)

    async def _stand_in(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] in SAFE_METHODS:
            node: Node = scope["app"].state.node
            await node.mirror.caught_up()  # So that nobody misses what they have just written.
            with suppress(HostNeeded):
                await self._app(scope, receive, send)
                return
        with suppress(ClientDisconnect):
            await self._pass_on(scope, receive, send)


async def _pass_on(scope: Scope, receive: Receive, send: Send) -> None:
    node: Node = scope["app"].state.node
    passed = {key: scope[key] for key in _PASSED_ON}
    call = _Call(passed, scope["headers"], await Request(scope, receive).body())
    reply = msgspec.msgpack.decode(await node.calls.make(msgspec.msgpack.encode(call)), type=_Reply)
    await send({"type": "http.response.start", "status": reply.status, "headers": reply.headers})
    await send({"type": "http.response.body", "body": bytes(reply.body)})


async def answer_call(app: ASGIApp, request: bytes) -> bytes:
    """On the host: puts a standby's request through the site, as if it had come directly."""
    call, reply = msgspec.msgpack.decode(request, type=_Call), _Reply()

    async def receive() -> Message:
        return {"type": "http.request", "body": call.body}

    async def send(message: Message) -> None:
        if message["type"] == "http.response.start":
            reply.status, reply.headers = message["status"], message["headers"]
        reply.body += message.get("body", b"")

    # From version 2.4 on, a streamed response does not keep asking whether its reader has gone.
    http = {"type": "http", "asgi": {"spec_version": "2.4"}, "headers": call.headers}
    try:
        await app(call.scope | http, receive, send)
    except Exception:
        logger.exception("Another server's request failed")
        reply = _Reply()
    return msgspec.msgpack.encode(reply)
