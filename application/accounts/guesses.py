"""Limits on guessing. Only wrong guesses count, so a hall behind one address is never held up."""

from collections import OrderedDict
from collections.abc import Hashable

from application.clock import Clock
from domain.errors import Refused

MOST_KEYS = 20_000


class Allowance:
    """Each key may fail `burst` times at once, and regains one try every `seconds`."""

    def __init__(self, clock: Clock, burst: int, seconds: int) -> None:
        self._clock = clock
        self._burst = burst
        self._step = seconds * 1000
        self._clear_at = OrderedDict[int, int]()  # By the key's hash, whose size is fixed.

    def __len__(self) -> int:
        return len(self._clear_at)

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


class PasswordGuesses:
    """One address cannot use up a name's allowance, so it can never shut the name out elsewhere."""

    def __init__(self, clock: Clock) -> None:
        self._by_pair = Allowance(clock, burst=8, seconds=30)
        self._by_name = Allowance(clock, burst=30, seconds=10)
        self._by_address = Allowance(clock, burst=200, seconds=3)

    def begin(self, name: str, address: str) -> None:
        """Counts the guess as wrong until told otherwise, so that a volley gains nothing."""
        # An address that is trying name after name still gets a first try at each.
        self._by_pair.check((name, address), 1 if self._by_address.wait(address) else None)
        self._by_name.check(name)
        self._by_pair.charge((name, address))
        self._by_name.charge(name)

    def end(self, name: str, address: str, right: bool) -> None:
        if right:
            self._by_pair.refund((name, address))
            self._by_name.refund(name)
        else:
            self._by_address.charge(address)
