"""One hand in play: it checks each move, stores it once, and remembers what it answered."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence

from application.log.stream import Stream
from application.log.writer import Writer
from domain import bots
from domain import hand as hands
from domain.actions import Action
from domain.chain import Entry
from domain.errors import Refused
from domain.events import Event, Move
from domain.hand import Hand
from domain.view import view_of

MOST_REMEMBERED = 200  # Refusals, that is. Accepted commands are in the log.

# Chooses the move of the seat in turn.
Chooser = Callable[[Hand], Action]
Thinker = Callable[[Hand], Awaitable[Action]]  # The same, taking its time.
Decide = Callable[[Hand], Sequence[Event]]
# A seat, and the id that it gave a command.
CommandKey = tuple[int, str]


def bot_move(hand: Hand) -> Action:
    seat = hand.phase.turn
    return bots.choose(view_of(hand, seat), hands.legal_actions(hand, seat))


def commands_in(entries: Iterable[Entry]) -> Iterator[tuple[CommandKey, int]]:
    """Each stored command, with the version of its move."""
    for entry in entries:
        if entry.stamped.command is not None and isinstance(entry.event, Move):
            yield (entry.event.seat, entry.stamped.command), entry.version


class LiveHand:
    def __init__(
        self, stream: Stream[Hand], stored: Sequence[Entry], names: Sequence[str], writer: Writer
    ) -> None:
        self.stream = stream
        self.names = names
        self._writer = writer
        self._accepted = dict(commands_in(stored))
        self._unaccepted: dict[CommandKey, asyncio.Future[list[Entry]]] = {}
        stream.listeners.append(self._remember)

    def seat_of(self, player: str | None) -> int | None:
        players = self.stream.state.deal.players
        return players.index(player) if player in players else None

    def has_escaped(self, seat: int) -> bool:
        escapes = self.stream.state.escapes
        return bool(escapes) and any(escape.seat == seat for escape in escapes)

    def fine_for(self, seat: int) -> int | None:
        """What leaving now would cost; None if it would be no escape."""
        hand = self.stream.state
        return None if hand.settlement or self.has_escaped(seat) else hand.phase.escape(seat).fine

    async def once(self, key: CommandKey, decide: Decide) -> int:
        """Gives the version of the command's move. A resend gets the first answer."""
        if key in self._accepted:
            return self._accepted[key]
        if key not in self._unaccepted:
            if len(self._unaccepted) >= MOST_REMEMBERED:
                del self._unaccepted[next(iter(self._unaccepted))]
            answer = self._writer.execute(self.stream, decide, "person", command=key[1])
            self._unaccepted[key] = answer
        try:
            # The sender may hang up, but a resend will still want this answer.
            return (await asyncio.shield(self._unaccepted[key]))[0].version
        except Refused as refusal:
            if key in self._accepted:  # It was stored after all, and the database's reply lost.
                return self._accepted[key]
            if refusal.code != "storage_unavailable":
                raise
            self._unaccepted.pop(key, None)  # That was no verdict on the move.
            raise Refused("moves_not_saved") from refusal

    async def abandon(self, director: str, reason: str) -> None:
        await self._writer.execute(
            self.stream, lambda hand: hands.abandon(hand, director, reason), "person", director
        )

    def _remember(self, entries: Sequence[Entry]) -> None:
        for key, version in commands_in(entries):
            self._accepted[key] = version
            self._unaccepted.pop(key, None)
