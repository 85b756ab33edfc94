"""A timer that is cheap to put off, since every move puts it off."""

from collections.abc import Callable

from application.clock import Clock, Timer


class Alarm:
    def __init__(self, clock: Clock, ring: Callable[[], None]) -> None:
        self._clock = clock
        self._ring = ring
        self._timer: Timer | None = None
        self._due = self._wakes = 0

    def set(self, due: int) -> None:
        self._due, now = due, self._clock.now()
        if self._timer is None or not now < self._wakes <= due:
            self._wake_after(due - now)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _wake_after(self, delay: int) -> None:
        self.stop()
        self._wakes, self._timer = self._due, self._clock.after(max(delay, 0), self._wake)

    def _wake(self) -> None:
        # The wait is over even if the computer's clock has been set back meanwhile.
        if (left := self._due - max(self._wakes, self._clock.now())) > 0:
            self._wake_after(left)
        else:
            self._timer = None
            self._ring()
