"""Servers in this process: each has its own connections, folder and site, but no port."""

import shutil
from contextlib import asynccontextmanager
from itertools import count

import uvicorn

from application.audit.keys import KEY_FILE
from sandayi.site import ServedSite
from sandayi.wiring import open_club
from tests.clock import FakeClock
from web.app import create_app


@asynccontextmanager
async def served(club):
    app = create_app(club)
    async with ServedSite(app, uvicorn.Server(uvicorn.Config(app)), None).running():
        yield app


class Servers:
    def __init__(self, folder, url, stack):
        self.url, self.clock = url, FakeClock()
        self._folder, self._stack, self._numbers = folder, stack, count(1)

    def open(self):
        folder, key = self._folder / str(next(self._numbers)), self._folder / "1" / KEY_FILE
        folder.mkdir()
        if key.exists():
            shutil.copy(key, folder)
        return self._stack.enter_context(open_club(folder, self.url, self.clock, catch_up=False))

    async def serve(self, club):
        return await self._stack.enter_async_context(served(club))
