"""When the server was last awake. The log cannot say: it is silent while nothing happens."""

from contextlib import suppress
from pathlib import Path

BEAT_EVERY = 5_000


class Heartbeat:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "last-awake"
        self._written = 0

    def last(self) -> int | None:
        try:
            return int(self._path.read_text())
        except (OSError, ValueError):
            return None

    def beat(self, now: int) -> None:
        if abs(now - self._written) >= BEAT_EVERY:
            self._written = now
            # A full disk must not stop the scheduler, nor leave the file half written.
            with suppress(OSError):
                draft = self._path.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_text(str(now))
                draft.replace(self._path)
