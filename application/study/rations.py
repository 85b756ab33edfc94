"""How often one person may do something that costs the server time or space."""

from threading import Lock

from application.accounts.guesses import Allowance
from application.clock import Clock
from domain.errors import Refused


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
