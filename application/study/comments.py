"""Reading and writing the comments on an open hand."""

from asyncio import to_thread
from collections.abc import Callable, Sequence

from application.clock import Clock
from application.hands import HandHistory
from application.log.store import Store
from application.log.stream import Stream
from application.log.writer import Writer
from application.rations import Ration
from domain import comments
from domain.comments import MoveCommented, Thread, evolve_thread, thread_of
from domain.errors import Malformed, Refused
from domain.events import Abandoned, Event, Move
from projections.roles import Member

BURST = 30
SECONDS_A_COMMENT = 120


class Comments:
    """Each call takes the hand's history, which only an open hand has."""

    def __init__(self, store: Store, writer: Writer, clock: Clock) -> None:
        self._store = store
        self._writer = writer
        self._clock = clock
        self._ration = Ration(clock, BURST, SECONDS_A_COMMENT)

    def on(self, hand: HandHistory) -> list[MoveCommented]:
        """By move, then oldest first. Blocks."""
        return sorted(self._thread(hand).state.shown, key=lambda comment: comment.move)

    async def add(self, hand: HandHistory, move: int, author: Member, text: str) -> None:
        if not hand.entries:
            raise Refused("hand_has_no_cards")
        moves = sum(isinstance(entry.event, Move | Abandoned) for entry in hand.entries)
        if not 0 <= move <= moves:
            raise Malformed("no_such_move", moves=moves)
        self._ration.spend(author.id)
        now = self._clock.now()
        await self._write(hand, lambda t: comments.comment(t, move, author.id, text, now), author)

    async def withdraw(self, hand: HandHistory, number: int, by: Member) -> None:
        await self._write(hand, lambda t: comments.withdraw(t, number, by.id, by.directs), by)

    def _thread(self, hand: HandHistory) -> Stream[Thread]:
        id = thread_of(hand.summary.id)
        return Stream(id, Thread(), evolve_thread, self._store.read(id))

    async def _write(
        self, hand: HandHistory, decide: Callable[[Thread], Sequence[Event]], by: Member
    ) -> None:
        await self._writer.execute(await to_thread(self._thread, hand), decide, "person", by.id)
