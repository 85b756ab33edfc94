"""Argon2, off the event loop and two hashes at a time, since each takes 64 MB."""

import asyncio
import time
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from domain.errors import Malformed, Refused

SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 200
AT_ONCE = 2
MOST_WAITING = 500


class Passwords:
    def __init__(self) -> None:
        self.hasher = PasswordHasher()
        self._threads = ThreadPoolExecutor(AT_ONCE, "sandayi-passwords")
        self._waiting = 0
        self._last_seconds = 0.1

    async def hash(self, password: str) -> str:
        if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
            raise Malformed("bad_password", shortest=SHORTEST_PASSWORD, longest=LONGEST_PASSWORD)
        return await self._run(lambda: self.hasher.hash(_bytes(password)))

    async def matches(self, hashed: str | None, password: str) -> bool:
        if hashed is None or len(password) > LONGEST_PASSWORD:
            # Takes as long as a real check, without letting made-up names fill the queue.
            await asyncio.sleep(self._last_seconds)
            return False
        try:
            return await self._run(lambda: self.hasher.verify(hashed, _bytes(password)))
        except VerifyMismatchError:
            return False

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    async def _run[T](self, work: Callable[[], T]) -> T:
        if self._waiting >= MOST_WAITING:
            raise Refused("too_many_attempts", seconds=10)
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._threads.submit(self._timed, work))
        finally:
            self._waiting -= 1

    def _timed[T](self, work: Callable[[], T]) -> T:
        start = time.monotonic()
        try:
            return work()
        finally:
            self._last_seconds = time.monotonic() - start


def _bytes(password: str) -> bytes:
    """A Chinese keyboard may type full-width letters one day and plain ones the next."""
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
