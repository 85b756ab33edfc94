"""One hand in play: it takes people's moves, keeps their clock, and moves for the bots."""

import asyncio
import logging
from collections.abc import Callable, Sequence

from msgspec import Struct

from application.clock import Clock, Timer
from application.log.stream import Stream
from application.log.writer import Writer
from domain import bots
from domain import hand as hands
from domain.actions import Action
from domain.chain import Agent, Entry
from domain.errors import Refused
from domain.events import Event
from domain.hand import Hand
from domain.view import view_of

BOT_PAUSE = 900  # Milliseconds, so that people can follow what a bot does.
RETRY_AFTER = 1_000

logger = logging.getLogger(__name__)


class Terms(Struct, frozen=True):
    """How a hand is to be run. Whoever hosts it can change this at any time."""

    bots: frozenset[int]  # The seats that a bot plays.
    move_seconds: int
    paused: bool = False


# Chooses the move of the seat in turn.
Chooser = Callable[[Hand], Action]


def bot_move(hand: Hand) -> Action:
    seat = hand.phase.turn
    return bots.choose(view_of(hand, seat), hands.legal_actions(hand, seat))


class LiveHand:
    def __init__(
        self, stream: Stream[Hand], terms: Terms, writer: Writer, clock: Clock, choose: Chooser
    ) -> None:
        self.stream = stream
        self.terms = terms
        self.timed_out: set[int] = set()  # A bot moves for these until they move again.
        self._writer = writer
        self._clock = clock
        self._choose = choose
        self._timer: Timer | None = None
        self._closed = False
        stream.listeners.append(lambda _: self._wind_clock())
        self._wind_clock()

    def set_terms(self, terms: Terms) -> None:
        if terms != self.terms:
            self.terms = terms
            self._wind_clock()

    async def act(self, action: Action, command: str | None = None) -> list[Entry]:
        def decide(hand: Hand) -> Sequence[Event]:
            if self.terms.paused:
                raise Refused("paused")
            return hands.decide(hand, action)

        self.timed_out.discard(action.seat)
        return await self._writer.execute(self.stream, decide, "person", command=command)

    async def abandon(self, director: str, reason: str) -> None:
        await self._writer.execute(
            self.stream, lambda hand: hands.abandon(hand, director, reason), "person", director
        )

    def close(self) -> None:
        self._closed = True
        self._wind_clock()

    def _wind_clock(self) -> None:
        if self._timer:
            self._timer.cancel()
        seat = self.stream.state.turn
        if seat is None or self.terms.paused or self._closed:
            return
        if len(self.terms.bots) == 4:
            self._move_for(seat)
        else:
            waits = seat not in self.terms.bots and seat not in self.timed_out
            delay = self.terms.move_seconds * 1000 if waits else BOT_PAUSE
            self._timer = self._clock.after(delay, lambda: self._move_for(seat))

    def _move_for(self, seat: int) -> None:
        seen = self.stream.state
        by: Agent = "bot" if seat in self.terms.bots else "clock"
        if by == "clock":
            self.timed_out.add(seat)

        def decide(hand: Hand) -> Sequence[Event]:
            return hands.decide(hand, self._choose(hand)) if hand is seen else ()

        self._writer.execute(self.stream, decide, by).add_done_callback(self._moved)

    def _moved(self, answer: "asyncio.Future[list[Entry]]") -> None:
        if error := answer.exception():
            logger.error("Hand %s could not move on; trying again: %r", self.stream.id, error)
            self._timer = self._clock.after(RETRY_AFTER, self._wind_clock)
