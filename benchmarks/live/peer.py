"""boardgame.io under load, installed from npm into a temporary folder."""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.processes import ask, next_line, running

NAME = "boardgame.io 0.50, in memory, a trivial game"

_INSTALL = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]


@dataclass(frozen=True)
class Peer:
    pid: int
    _load: subprocess.Popen[str]

    def saturate(self, seconds: float) -> int:
        """Gives the number of moves made."""
        return int(ask(self._load, seconds))


@contextmanager
def seated_peer(tables: int) -> Iterator[Peer]:
    with TemporaryDirectory() as folder:
        shutil.copytree(Path(__file__).with_name("boardgame"), folder, dirs_exist_ok=True)
        subprocess.run(_INSTALL, cwd=folder, stdout=subprocess.DEVNULL, check=True)
        # With FLATFILE_DIR set it would store its matches on disk.
        settings = {"NODE_ENV": "production", "FLATFILE_DIR": ""}
        with (
            running(["node", f"{folder}/server.js"], **settings) as server,
            running(["node", f"{folder}/load.js", next_line(server), str(tables)]) as load,
        ):
            next_line(load)
            yield Peer(server.pid, load)
