"""How long this program's latest commits took."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

KEPT = 1_000


class CommitTimes:
    def __init__(self) -> None:
        self._seconds = deque[float](maxlen=KEPT)

    @contextmanager
    def timed(self) -> Iterator[None]:
        """A commit that fails is not counted."""
        began = time.perf_counter()
        yield
        self._seconds.append(time.perf_counter() - began)

    def milliseconds(self) -> list[float]:
        return [1000 * seconds for seconds in self._seconds.copy()]
