"""Limits on guessing. Only wrong guesses count, so a hall behind one address is never held up."""

from application.clock import Clock
from application.rations import Allowance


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
