"""One stream's state, held in memory. It only ever shows what has been committed."""

from collections.abc import Callable, Sequence

from application.log.mapper import Tip
from domain.chain import Entry
from domain.events import Event

Listener = Callable[[Sequence[Entry]], None]


class Stream[S]:
    def __init__(
        self, id: str, initial: S, evolve: Callable[[S, Event], S], entries: Sequence[Entry] = ()
    ) -> None:
        self.id = id
        self.state = initial
        self.evolve = evolve
        self.tip = Tip(id)
        # Called on the event loop, after the commit and before its command is answered.
        self.listeners: list[Listener] = []
        self.absorb(entries)

    def absorb(self, entries: Sequence[Entry]) -> None:
        state = self.state
        for entry in entries:
            state = self.evolve(state, entry.event)
        self.advance(entries, state)

    def advance(self, entries: Sequence[Entry], state: S) -> None:
        if entries:
            self.state = state
            self.tip = Tip(self.id, entries[-1].version, entries[-1].hash)
            for listener in tuple(self.listeners):
                listener(entries)
