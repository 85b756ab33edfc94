"""All the hands that are in play on this server."""

from typing import cast

from application.clock import Clock
from application.hands import evolve_hand
from application.log.stream import Stream
from application.log.writer import Writer
from application.tables.live import Chooser, LiveHand, Terms, bot_move
from domain.errors import Refused
from domain.events import Dealt
from domain.hand import Hand
from domain.text import clean_text
from tournaments.commands.base import LONGEST_REASON


class Tables:
    def __init__(self, writer: Writer, clock: Clock) -> None:
        self.choose: Chooser = bot_move
        self._writer = writer
        self._clock = clock
        self._live: dict[str, LiveHand] = {}

    def get(self, hand: str) -> LiveHand | None:
        return self._live.get(hand)

    async def open(self, hand: str, deal: Dealt, terms: Terms) -> LiveHand:
        """Deals the hand, or takes it up where the log left it."""
        stream: Stream[Hand | None] = await self._writer.open(hand, None, evolve_hand)
        await self._writer.execute(stream, lambda dealt: () if dealt else (deal,), "system")
        live = LiveHand(cast(Stream[Hand], stream), terms, self._writer, self._clock, self.choose)
        self._live[hand] = live
        return live

    async def abandon(self, hand: str, director: str, reason: str) -> None:
        """Stops a hand with no score. Its deal stays in the log."""
        if (live := self.get(hand)) is None:
            raise Refused("hand_not_in_play")
        await live.abandon(director, clean_text(reason, "reason", LONGEST_REASON))

    def remove(self, hand: str) -> None:
        self._live.pop(hand).close()

    def close(self) -> None:
        for hand in list(self._live):
            self.remove(hand)
