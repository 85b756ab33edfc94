"""What a server does besides answering: it is the club's host, or stands by to become it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, nullcontext

import uvicorn
from fastapi import FastAPI

from application.backups.daily import DailyBackups
from application.club import Club
from application.hosting import sole_host
from application.review.strong_moves import StrongMoves
from web.standby import answer_call
lazy from application.cluster.node import Node


class ServedSite:
    def __init__(self, app: FastAPI, server: uvicorn.Server, backups: DailyBackups | None) -> None:
        self._app = app
        self._club: Club = app.state.club
        self._server = server
        self._backups = backups

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        if self._club.databases.url:
            node = self._app.state.node = Node(self._club)
            async with node.running(self):
                yield
        else:
            with sole_host(self._club.databases):
                async with self.hosting():
                    yield

    @asynccontextmanager
    async def hosting(self) -> AsyncIterator[None]:
        with closing(StrongMoves()) as strong_moves:
            async with self._club.running(strong_moves.choose):
                with self._backups.running() if self._backups else nullcontext():
                    yield

    async def answer(self, request: bytes) -> bytes:
        return await answer_call(self._app, request)

    def hang_up(self) -> None:
        for connection in list(self._server.server_state.connections):
            connection.shutdown()

    def stop(self) -> None:
        self._server.should_exit = True
