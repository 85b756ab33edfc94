"""The log's one writer. It commits whatever has queued, together, with no timer.

Commands are decided here, in the order they came, each against the state that the ones before it
left. So nobody needs a lock, and nobody is answered before the commit.
"""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from application.clock import Clock
from application.log.mapper import HASH_SIZE, StoredEvent, Tip, chain
from application.log.store import Store
from application.log.stream import Stream
from domain.chain import Agent, Entry, Stamped
from domain.errors import Refused
from domain.events import Event

MOST_ATTEMPTS = 5

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class _Request:
    stream: Stream[Any]
    decide: Callable[[Any], Sequence[Event]]
    by: Agent
    who: str | None
    command: str | None
    answer: asyncio.Future[list[Entry]]
    attempts: int = 0


class _Draft:
    """What one batch does to one stream, before it is committed."""

    def __init__(self, stream: Stream[Any]) -> None:
        self.stream = stream
        self.state = stream.state
        self.tip = stream.tip
        self.stored: list[StoredEvent] = []
        self.entries: list[Entry] = []
        self.outcomes: list[tuple[_Request, list[Entry] | Exception]] = []

    def add(self, request: _Request, now: int) -> None:
        try:
            state, events = self.state, request.decide(self.state)
            for event in events:
                state = self.stream.evolve(state, event)
            stamps = [Stamped(e, now, request.by, request.who, request.command) for e in events]
            stored = chain(self.tip, stamps)
        except Exception as error:
            self.outcomes.append((request, error))
            return
        entries = [
            Entry(self.stream.id, row.originator_version, stamp, row.state[:HASH_SIZE])
            for row, stamp in zip(stored, stamps, strict=True)
        ]
        if entries:
            self.state = state
            self.tip = Tip(self.stream.id, entries[-1].version, entries[-1].hash)
            self.stored += stored
            self.entries += entries
        self.outcomes.append((request, entries))


class Writer:
    def __init__(self, store: Store, clock: Clock) -> None:
        # Tables keep no time from then until the scheduler has made up for the outage.
        self.outage_since: int | None = None
        self.outage_listeners: list[Callable[[], None]] = []  # Told when one begins.
        self._store = store
        self._clock = clock
        self._thread = ThreadPoolExecutor(1, "sandayi-writer")
        self._queue: list[_Request] = []
        self._draining: asyncio.Task[None] | None = None

    async def open[S](self, id: str, initial: S, evolve: Callable[[S, Event], S]) -> Stream[S]:
        """A stream as it is stored now; `initial` if it has no events."""
        return await asyncio.to_thread(lambda: Stream(id, initial, evolve, self._store.read(id)))

    def execute[S](
        self,
        stream: Stream[S],
        decide: Callable[[S], Sequence[Event]],
        by: Agent,
        who: str | None = None,
        command: str | None = None,
    ) -> asyncio.Future[list[Entry]]:
        """Stores what `decide` returns, or raises what it raises. It may be called again."""
        loop = asyncio.get_running_loop()
        request = _Request(stream, decide, by, who, command, loop.create_future())
        self._queue.append(request)
        if self._draining is None or self._draining.done():
            self._draining = loop.create_task(self._drain())
        return request.answer

    def note_outage(self, since: int) -> None:
        known, self.outage_since = self.outage_since, min(since, self.outage_since or since)
        if not known:
            for listener in self.outage_listeners:
                listener()

    async def check(self) -> None:
        """Refuses if the log is out of reach or, in an outage, still cannot be written to."""
        with self._noting_outages():
            await asyncio.to_thread(self._store.probe if self.outage_since else self._store.end)

    async def idle(self) -> None:
        while self._draining is not None and not self._draining.done():
            await asyncio.wait([self._draining])

    def close(self) -> None:
        self._thread.shutdown()

    @contextmanager
    def _noting_outages(self) -> Iterator[None]:
        began = self._clock.now()
        try:
            yield
        except Refused as refusal:
            if refusal.code == "storage_unavailable":
                self.note_outage(began)
            raise

    async def _drain(self) -> None:
        while self._queue:
            requests, self._queue = self._queue, []
            try:
                with self._noting_outages():
                    await self._write(requests)
            except Exception as error:
                if self.outage_since:  # Those who queued meanwhile would only wait as long again.
                    requests, self._queue = requests + self._queue, []
                for request in requests:
                    _answer(request, error)
            await asyncio.sleep(0)  # Those just answered may have more for the next batch.

    async def _write(self, requests: list[_Request]) -> None:
        now, drafts = self._clock.now(), dict[Stream[Any], _Draft]()
        for request in requests:
            if not request.answer.done():
                if request.stream not in drafts:
                    drafts[request.stream] = _Draft(request.stream)
                drafts[request.stream].add(request, now)
        changed = [draft for draft in drafts.values() if draft.stored]
        overtaken = []
        if changed:
            stored = await asyncio.get_running_loop().run_in_executor(
                self._thread, self._store.commit, [draft.stored for draft in changed]
            )
            overtaken = [draft for draft, kept in zip(changed, stored, strict=True) if not kept]
        for draft in drafts.values():
            if draft not in overtaken:
                _publish(draft)
        for draft in overtaken:
            await self._try_again(draft)

    async def _try_again(self, draft: _Draft) -> None:
        stream = draft.stream
        stream.absorb(await asyncio.to_thread(self._store.read, stream.id, stream.tip.version))
        for request, _ in reversed(draft.outcomes):
            request.attempts += 1
            if request.attempts < MOST_ATTEMPTS:
                self._queue.insert(0, request)
            else:
                _answer(request, Refused("store_busy"))


def _publish(draft: _Draft) -> None:
    try:
        draft.stream.advance(draft.entries, draft.state)
    except Exception:
        # The events are stored, so their commands must still be told so.
        logger.exception("A listener of stream %s failed", draft.stream.id)
    for request, outcome in draft.outcomes:
        _answer(request, outcome)


def _answer(request: _Request, outcome: list[Entry] | Exception) -> None:
    if request.answer.done():
        return
    if isinstance(outcome, Exception):
        request.answer.set_exception(outcome)
    else:
        request.answer.set_result(outcome)
