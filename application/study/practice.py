"""Playing on from a move of an open hand, against bots. It lives in memory and is never stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import cast

from msgspec.structs import replace

from application.clock import Clock, Timer
from application.hands import HandHistory
from application.ids import new_id
from application.log.mapper import StoredEvent
from application.log.store import Store
from application.log.stream import Stream
from application.log.writer import Writer
from application.tables.live import LiveHand
from application.tables.setting import Phrase, Setting, Sitter
from application.tables.table import Table
from application.tables.tables import Tables
from domain.errors import Malformed, Refused
from domain.events import Abandoned, Escaped, Move, Settled
from domain.hand import Hand, begin, evolve
from domain.seats import SEATS
from projections.roles import Member

MOST_TABLES = 100
KEPT_FOR = 10 * 60 * 1000  # Once its player has gone.
AGAIN = "practise_again"


class _Nowhere:
    """Takes the store's place behind a writer."""

    def commit(self, appends: Sequence[Sequence[StoredEvent]]) -> list[bool]:
        return [True] * len(appends)


@dataclass
class _Lesson:
    table: Table
    start: Hand
    expiry: Timer | None = None


class Practice:
    """Hosts one table for each member. A new one closes their last."""

    def __init__(self, tables: Tables, clock: Clock) -> None:
        self._tables = tables
        self._clock = clock
        self._writer = Writer(cast(Store, _Nowhere()), clock)
        self._lessons: dict[str, _Lesson] = {}

    def begin(
        self, hand: HandHistory, names: Sequence[str], move: int, seat: int, member: Member
    ) -> Table:
        """From the position after `move`. Bots take the other seats, and keep their names."""
        seats = [Sitter(f"bot-{at}", names[at], bot=True) for at in SEATS]
        seats[seat] = Sitter(member.id, member.handle)
        start = _position(hand, move, tuple(one.player for one in seats))
        self._end(member.id)
        if len(self._lessons) >= MOST_TABLES:
            raise Refused("practice_full", most=MOST_TABLES)
        setting = Setting(
            game=start.deal.game,
            title=Phrase("replay_practice"),
            home=f"/hands/{hand.summary.id}?move={move}&seat={seat}",
            seats=tuple(seats),
            practice=True,
            fines=False,
        )
        table = self._tables.open(self._new_id(), setting, self, writer=self._writer)
        self._lessons[member.id] = lesson = _Lesson(table, start)
        self._lay(lesson)
        return table

    def changed(self, table: Table) -> None:
        (player,) = table.people()
        if table.closed:
            return
        lesson = self._lessons[player]
        buttons = () if table.playing else (AGAIN,)
        seats = (
            s if s is None or s.bot else replace(s, buttons=buttons) for s in table.setting.seats
        )
        table.set(replace(table.setting, seats=tuple(seats)))
        if lesson.expiry:
            lesson.expiry.cancel()
        if not table.is_online(player):
            lesson.expiry = self._clock.after(KEPT_FOR, partial(self._end, player))

    async def request(self, table: Table, player: str, button: str) -> None:
        """Whoever leaves can still come back, until the table expires."""
        if button == AGAIN and not table.closed:
            self._lay(self._lessons[player])

    def close(self) -> None:
        self._writer.close()

    def _lay(self, lesson: _Lesson) -> None:
        table = lesson.table
        names = [one.name for one in table.setting.seats if one]
        table.stand_ins.clear()
        table.lay(LiveHand(Stream(self._new_id(), lesson.start, evolve), (), names, self._writer))
        self.changed(table)

    def _end(self, player: str) -> None:
        if lesson := self._lessons.pop(player, None):
            if lesson.expiry:
                lesson.expiry.cancel()
            self._tables.remove(lesson.table)

    def _new_id(self) -> str:
        return new_id("x", self._clock.now())


def _position(history: HandHistory, move: int, players: tuple[str, ...]) -> Hand:
    """Escapes are left out, so that any seat can be taken and nobody is fined."""
    hand = begin(replace(history.deal, players=players, rated=False, proof=None, placing=None))
    made = 0
    for event in (entry.event for entry in history.entries[1:]):
        made += isinstance(event, Move | Abandoned)
        if made > move:
            return hand
        if not isinstance(event, Escaped | Abandoned | Settled):
            hand = evolve(hand, event)
    raise Refused("nothing_left_to_play") if made == move else Malformed("no_such_move", moves=made)
