"""The busy hall of `tests.crashes`, with several real servers, each in a folder of its own."""

import asyncio
import shutil
import signal
import time
from itertools import count
from typing import NamedTuple

import httpx

from application.audit.keys import KEY_FILE
from tests.crashes.harness import PATIENCE_SECONDS, Hall


class Server(NamedTuple):
    process: asyncio.subprocess.Process
    address: str
    errors: asyncio.Task


class Fleet(Hall):
    """Players go to `address`, which follows the health check as a load balancer would."""

    def __init__(self, folder, url):
        super().__init__(folder, url)
        self.standbys, self.processes = [], []
        self._numbers = count(2)

    async def add_standby(self):
        other = Hall(self.folder / f"server-{next(self._numbers)}", self.url)
        other.folder.mkdir()
        shutil.copy(self.folder / KEY_FILE, other.folder)
        await other.start()
        self.processes.append(other.server)
        self.standbys.append(Server(other.server, other.address, other.errors))
        return self.standbys[-1]

    async def strike(self, blow):
        """Sends the host a signal. Gives that server, and the seconds until another is host."""
        struck, began = Server(self.server, self.address, self.errors), time.monotonic()
        self.processes.append(struck.process)
        struck.process.send_signal(blow)
        self.address = None
        heir = await self._next_host()
        self.standbys.remove(heir)
        self.server, self.address, self.errors = heir
        if blow == signal.SIGSTOP:
            self.drop_sockets()  # A frozen server closes nothing. Browsers give up by themselves.
        return struck, time.monotonic() - began

    async def stop(self):
        for process in self.processes:
            if process.returncode is None:
                process.kill()
                await process.wait()
        await super().stop()

    async def _next_host(self):
        async with httpx.AsyncClient(trust_env=False) as site, asyncio.timeout(PATIENCE_SECONDS):
            while True:
                for one in self.standbys:
                    if (await site.get(f"http://{one.address}/api/health/host")).is_success:
                        return one
                await asyncio.sleep(0.02)
