"""The time, in milliseconds from 1970. Tests replace it to run a whole day in a moment."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> int:
        return time.time_ns() // 1_000_000

    def after(self, milliseconds: int, call: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(milliseconds / 1000, call)
