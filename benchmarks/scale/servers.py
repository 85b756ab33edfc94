"""A real `serve` on loopback, and the time that it takes to start and to answer."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import msgspec

from benchmarks.scale.present import Scene
from benchmarks.scale.probes import Probe

LONGEST_WAIT = 120


class Answer(NamedTuple):
    status: int
    milliseconds: float
    size: int  # As sent, so mostly compressed.


class Server:
    def __init__(self, port: int, scenes: dict[str, list[Scene]], began: float) -> None:
        self._port = port
        self._scenes = {kind: cycle(some) for kind, some in scenes.items()}
        self.request("GET", "/")
        self.start_up = (time.perf_counter() - began) * 1000

    def next_scene(self, kind: str) -> Scene:
        return next(self._scenes[kind])

    def ask(self, probe: Probe, scene: Scene) -> Answer:
        body = probe.body and msgspec.json.encode(probe.body(scene))
        return self.request(probe.method, probe.address_in(scene), scene[probe.asker], body)

    def request(
        self, method: str, address: str, session: str = "", body: bytes | None = None
    ) -> Answer:
        """With the standard library's client, whose own time would least flatter a ratio."""
        headers = {"accept-language": "zh-CN", "accept-encoding": "gzip"}
        headers |= {"authorization": f"Bearer {session}", "content-type": "application/json"}
        with closing(HTTPConnection("127.0.0.1", self._port, LONGEST_WAIT)) as connection:
            connection.connect()
            began = time.perf_counter()
            connection.request(method, address, body, headers)
            response = connection.getresponse()
            size = len(response.read())
            return Answer(response.status, (time.perf_counter() - began) * 1000, size)


@contextmanager
def serving(folder: Path, scenes: dict[str, list[Scene]]) -> Iterator[Server]:
    """Start-up lasts until the home page has arrived. The daily backup is off."""
    options = ["--data", str(folder), "--port", "0", "--lang", "en", "--keep-backups", "0"]
    command = [sys.executable, "-m", "sandayi", "serve", "--host", "127.0.0.1", *options]
    environment, began = os.environ | {"SANDAYI_DATABASE_URL": ""}, time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            address = next(word for word in process.stdout.readline().split() if "//" in word)
            yield Server(int(address.rpartition(":")[2]), scenes, began)
        finally:
            process.terminate()
