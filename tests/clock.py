"""A clock that moves only when told to."""

from dataclasses import dataclass
from datetime import UTC, datetime

from application.clock import Clock

SECOND = 1_000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
NEW_YEAR = int(datetime(2027, 1, 1, tzinfo=UTC).timestamp()) * SECOND


@dataclass(eq=False)
class _Timer:
    due: int
    call: object
    timers: list

    def cancel(self):
        if self in self.timers:
            self.timers.remove(self)


class FakeClock(Clock):
    def __init__(self, now=NEW_YEAR):
        self.time = now
        self.timers = []

    def now(self):
        return self.time

    def after(self, milliseconds, call):
        self.timers.append(_Timer(self.time + milliseconds, call, self.timers))
        return self.timers[-1]

    def advance(self, milliseconds):
        self.time += milliseconds
        for timer in sorted(self.timers, key=lambda timer: timer.due):
            if timer.due <= self.time and timer in self.timers:
                timer.cancel()
                timer.call()
