"""Who is being stood in for, and how long the disconnected have been gone."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Literal

from application.clock import Clock, Timer
from domain.chain import Agent, Entry
from domain.events import Escaped, Move

# Why a bot moves for a person: 托管, or an absence that has been fined. Both end at a take-over.
StandIn = Literal["auto", "absent"]
StandIns = dict[str, StandIn]

# The log marks every move with who made it, so it remembers the stand-ins through a restart.
MARKS: dict[StandIn, Agent] = {"auto": "clock", "absent": "bot"}
_MARKED = {mark: stand_in for stand_in, mark in MARKS.items()}


def recall(stand_ins: StandIns, players: Sequence[str], entries: Iterable[Entry]) -> None:
    """Brings `stand_ins` up to date with a hand's entries."""
    for entry in entries:
        if isinstance(move := entry.event, Move):
            stand_in = "absent" if isinstance(move, Escaped) else _MARKED.get(entry.stamped.by)
            if stand_in:
                stand_ins[players[move.seat]] = stand_in
            else:
                stand_ins.pop(players[move.seat], None)


class Absences:
    """A stopwatch for each player, which runs only while the table is missing them."""

    def __init__(self, clock: Clock, ran_out: Callable[[str], None]) -> None:
        self._clock = clock
        self._ran_out = ran_out
        self._used: dict[str, int] = {}
        self._running: dict[str, tuple[int, Timer]] = {}

    def count(self, missing: frozenset[str], grace: int) -> None:
        """Runs these players' stopwatches, and holds all the others."""
        now = self._clock.now()
        for player in self._running.keys() - missing:
            since, timer = self._running.pop(player)
            timer.cancel()
            self._used[player] = self._used.get(player, 0) + now - since
        for player in sorted(missing - self._running.keys()):
            left = max(grace - self._used.get(player, 0), 0)
            self._running[player] = now, self._clock.after(left, partial(self._ran_out, player))

    def forgive(self, player: str) -> None:
        self._used.pop(player, None)
        if running := self._running.pop(player, None):
            running[1].cancel()

    def forgive_all(self) -> None:
        for player in [*self._used, *self._running]:
            self.forgive(player)
