"""One backup a day while a server runs, of which the newest few are kept."""

import logging
import threading
from contextlib import AbstractContextManager, suppress
from datetime import datetime
from pathlib import Path

from application.backups.archive import manifest_of
from application.backups.making import Source
from application.club import Club
from application.failures import Failures
from application.tasks import in_thread

LOOK_EVERY_SECONDS = 15 * 60
_ANY_DAY = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"

logger = logging.getLogger(__name__)


class _Stopped(Exception):
    pass


class DailyBackups:
    """Its files carry the club's mark, so other files in the folder are never touched."""

    def __init__(self, club: Club, folder: Path, keep: int) -> None:
        self._club = club
        self.folder = folder
        self.keep = keep
        self.failures = Failures(logger, f"No backup could be made in {folder}; trying again later")
        self._stop = threading.Event()

    def running(self) -> AbstractContextManager[None]:
        """A backup that is under way at the end is given up."""
        return in_thread("backups", self._run, self._stop)

    def make_if_due(self) -> Path | None:
        club, now = self._club, self._club.clock.now()
        if not self.keep or club.store.is_empty():
            return None
        source = Source(club.databases, club.sealer.log)
        day = datetime.fromtimestamp(now / 1000, club.reads.settings.get().zone).date()
        today, ours = _name(source, day.isoformat()), _name(source, _ANY_DAY)
        path, earlier = self.folder / today, sorted(self.folder.glob(ours))
        newest = manifest_of(earlier[-1]) if earlier else None
        if path in earlier or (newest and newest.state == source.state()):
            return None
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for draft in self.folder.glob(f".{ours}.*"):  # Left by a server that was killed.
            draft.unlink()
        source.back_up(path, now, self._give_up_if_stopped, serving=True)
        for old in earlier[::-1][self.keep - 1 :]:
            old.unlink()
        return path

    def newest(self) -> tuple[int, int] | None:
        """The time and size of the newest that can be read."""
        ours = _name(Source(self._club.databases, self._club.sealer.log), _ANY_DAY)
        with suppress(OSError):  # The next backup reports a folder that cannot be used.
            for path in sorted(self.folder.glob(ours), reverse=True):
                if manifest := manifest_of(path):
                    return manifest.at, path.stat().st_size
        return None

    def _run(self) -> None:
        while True:
            with self.failures.logged_once(), suppress(_Stopped):
                self.make_if_due()
            if self._stop.wait(LOOK_EVERY_SECONDS):
                return

    def _give_up_if_stopped(self, _events: int) -> None:
        if self._stop.is_set():
            raise _Stopped


def _name(source: Source, day: str) -> str:
    return f"sandayi-{source.club}-{day}.zip"
