"""Background work that lasts as long as a block."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress


@asynccontextmanager
async def in_background(*work: Coroutine[object, object, None]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(one) for one in work]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


@contextmanager
def in_thread(name: str, work: Callable[[], None], ended: threading.Event) -> Iterator[None]:
    """`work` must return soon after `ended` is set."""
    thread = threading.Thread(target=work, name=f"sandayi-{name}")
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


class Bell:
    """What a loop waits for between its rounds. It looks anyway every so many `seconds`."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._rung = asyncio.Event()

    def ring(self) -> None:
        self._rung.set()

    @property
    def ringing(self) -> bool:
        return self._rung.is_set()

    async def next(self) -> None:
        """Returns at once if it has rung since the last call."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._seconds):
                await self._rung.wait()
        self._rung.clear()
