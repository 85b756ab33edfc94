"""The strong bots for live tables."""

import asyncio
from concurrent.futures import Future

from application.worker import Worker, WorkerLost
from domain import bots
from domain.actions import Action
from domain.hand import Hand, legal_actions
from domain.view import view_of

PATIENCE_SECONDS = 0.5
MOST_WAITING = 12
_NICENESS = 5  # Below the server, and above reviews.


class StrongMoves:
    """One for each server. Its worker starts with the first move asked for, or with `prepare`."""

    def __init__(self, patience: float = PATIENCE_SECONDS) -> None:
        self._patience = patience
        self._worker = Worker(_NICENESS)
        self._loaded: Future[None] | None = None
        self._waiting = 0

    def prepare(self) -> Future[None]:
        """Done once the worker has loaded the bots. Until then all moves are quick ones."""
        if self._loaded is None:
            self._loaded = self._worker.submit(_load)
        return self._loaded

    async def choose(self, hand: Hand) -> Action:
        """A move for the seat in turn: the quick one if the worker is busy, late or lost."""
        seat = hand.phase.turn
        view, legal = view_of(hand, seat), legal_actions(hand, seat)
        quick, loaded = bots.choose(view, legal), self.prepare()
        ready = loaded.done() and not loaded.exception() and self._waiting < MOST_WAITING
        if not ready or not bots.takes_thought(view, legal):
            return quick
        self._waiting += 1
        try:
            thought = asyncio.wrap_future(self._worker.submit(bots.think_over, view, quick))
            return await asyncio.wait_for(thought, self._patience)
        except TimeoutError, WorkerLost:
            return quick
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._worker.close()


def _load() -> None:
    import domain.bots.strong  # noqa: F401
