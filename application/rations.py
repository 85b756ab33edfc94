"""How often someone may guess, or do what costs the server time or space."""

from collections import OrderedDict
from collections.abc import Hashable
from threading import Lock

from application.clock import Clock
from domain.errors import Refused

MOST_KEYS = 20_000


class Allowance:
    """Each key may be charged `burst` times at once, and regains one try every `seconds`."""

    def __init__(self, clock: Clock, burst: int, seconds: int) -> None:
        self._clock = clock
        self._burst = burst
        self._step = seconds * 1000
        self._clear_at = OrderedDict[int, int]()  # By the key's hash, whose size is fixed.

    def wait(self, key: Hashable, burst: int | None = None) -> int:
        """Milliseconds until the key may try again."""
        allowed = ((burst or self._burst) - 1) * self._step
        return max(0, self._clear_at.get(hash(key), 0) - self._clock.now() - allowed)

    def check(self, key: Hashable, burst: int | None = None) -> None:
        if wait := self.wait(key, burst):
            raise Refused("too_many_attempts", seconds=-(-wait // 1000))

    def charge(self, key: Hashable) -> None:
        now = self._clock.now()
        clear_at = max(now, self._clear_at.pop(hash(key), 0)) + self._step
        self._clear_at[hash(key)] = min(clear_at, now + self._burst * self._step)
        if len(self._clear_at) > MOST_KEYS:
            self._clear_at.popitem(last=False)

    def refund(self, key: Hashable) -> None:
        if hash(key) in self._clear_at:
            self._clear_at[hash(key)] -= self._step


class Ration:
    """`burst` times at once, and then once every `seconds`."""

    def __init__(self, clock: Clock, burst: int, seconds: int) -> None:
        self._allowance = Allowance(clock, burst, seconds)
        self._lock = Lock()

    def spend(self, who: str) -> None:
        with self._lock:
            if wait := self._allowance.wait(who):
                raise Refused("too_often", seconds=-(-wait // 1000))
            self._allowance.charge(who)
