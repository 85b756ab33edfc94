"""A table: seats that outlast its hands, with their clocks, stand-ins and escapes."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal

from application.clock import Clock
from application.log.writer import Writer
from application.tables.absences import MARKS, Absences, StandIns, recall
from application.tables.alarm import Alarm
from application.tables.live import Chooser, Decide, LiveHand, Thinker
from application.tables.setting import Host, Setting
from domain import hand as hands
from domain.actions import Action, Escape, Play
from domain.chain import Agent, Entry
from domain.errors import Refused
from domain.events import BiddingEnded, Escaped, Event
from domain.hand import Hand
from domain.offer import kinds_open_to
from domain.view import Viewer

BOT_PAUSE = 1_100  # Milliseconds, so that people can follow what a bot does.
RETRY_AFTER = 1_000

# "move" changed the hand alone; "table" may have changed anything.
Change = Literal["move", "table", "closed"]

logger = logging.getLogger(__name__)


class Table:
    def __init__(
        self,
        id: str,
        setting: Setting,
        host: Host,
        stand_ins: StandIns,
        writer: Writer,
        clock: Clock,
        choose: Chooser,
        think: Thinker | None = None,
    ) -> None:
        self.id = id
        self.setting = setting
        self.host = host
        self.stand_ins = stand_ins
        self.hand: LiveHand | None = None  # A finished one stays until the next deal.
        self.closed = False
        # Called only with what has been committed.
        self.listeners: list[Callable[[Change], None]] = []
        self._writer = writer
        self._clock = clock
        self._choose = choose
        self._think = think
        self._thoughts = set[asyncio.Future[Action]]()
        self._connections = Counter[str]()
        self._absences = Absences(clock, self._escape_for)
        self._alarm = Alarm(clock, self._move_for_the_seat_in_turn)
        self._turn_began = self._turn_ends = 0

    # What there is to see

    @property
    def playing(self) -> bool:
        return self.hand is not None and self.hand.stream.state.settlement is None

    @property
    def in_outage(self) -> bool:
        """No move can be stored, so no clock runs."""
        return bool(self._writer.outage_since)

    def people(self) -> list[str]:
        return [one.player for one in self.setting.seats if one and not one.bot]

    def seat_of(self, player: str | None) -> int | None:
        seats = enumerate(self.setting.seats)
        return next((seat for seat, one in seats if one and one.player == player), None)

    def is_online(self, player: str) -> bool:
        return player in self._connections

    def admits(self, player: str | None) -> bool:
        seated = self.seat_of(player) is not None
        return not self.setting.sealed or seated or self.viewer(player) is not None

    def viewer(self, player: str | None) -> Viewer | None:
        """How the player may see the hand on the table, if at all."""
        if self.hand is None:
            return None
        if (seat := self.hand.seat_of(player)) is not None:
            return seat
        return None if self.setting.sealed or self.seat_of(player) is not None else "public"

    def time_left(self) -> int | None:
        """Of the turn, in milliseconds. None unless a person's clock is running."""
        seat = self._turn()
        if seat is None or self._mover(seat) != "person" or self.setting.practice or self.in_outage:
            return None
        return max(self._turn_ends - self._clock.now(), 0)

    def fine_for(self, seat: int | None) -> int | None:
        """None if leaving now is no escape. One absence is fined once, however long it lasts."""
        if self.hand is None or seat is None or not self.setting.fines:
            return None
        absent = self.stand_ins.get(self.hand.stream.state.deal.players[seat]) == "absent"
        return None if absent else self.hand.fine_for(seat)

    # For the host

    def set(self, setting: Setting) -> None:
        before, self.setting = self.setting, setting
        if setting != before:
            if before.paused and not setting.paused:
                self._begin_turn()
            self._changed()

    def lay(self, hand: LiveHand) -> None:
        self.hand = hand
        hand.stream.listeners.append(self._committed)
        self._begin_turn(new_cards=True)
        self._changed()

    def clear(self) -> None:
        if self.hand and not self.playing:
            self.hand = None
            self._changed()

    def restart_clocks(self) -> None:
        self._absences.forgive_all()
        self._begin_turn(new_cards=True)
        self._changed()

    def tell_listeners(self, change: Change = "table") -> None:
        for listener in tuple(self.listeners):
            listener(change)

    def close(self) -> None:
        self.closed = True
        self._changed("closed")

    # For players

    def connect(self, player: str) -> None:
        self._connections[player] += 1
        if self._connections[player] == 1:
            self._absences.forgive(player)
            self._attendance_changed(player)

    def disconnect(self, player: str) -> None:
        self._connections[player] -= 1
        if not self._connections[player]:
            del self._connections[player]
            self._attendance_changed(player)

    async def move(
        self, hand: LiveHand, action: Action, command: str, version: int, ask_kind: bool = False
    ) -> int:
        """With `ask_kind`, cards that could be played as either of two kinds must name one."""
        seen = hand.stream.state if version == hand.stream.tip.version else None

        def decide(state: Hand) -> Sequence[Event]:
            self._check_can_act(state, action.seat)
            if state is not seen:
                raise Refused("stale_move")
            if hand.has_escaped(action.seat):
                raise Refused("bot_has_seat")
            events = hands.decide(state, action)
            if ask_kind and isinstance(action, Play) and action.kind is None:
                kinds = kinds_open_to(state, action)
                if len(kinds) > 1:
                    raise Refused("kind_needed", kinds=" ".join(kinds))
            return events

        return await hand.once((action.seat, command), decide)

    async def escape(self, hand: LiveHand, seat: int, command: str, fine: int | None) -> int:
        """`fine` is the one that the player was shown. Others' moves do not make it stale."""

        def decide(state: Hand) -> Sequence[Event]:
            self._check_can_act(state, seat)
            events = hands.decide(state, Escape(seat))
            if (due := state.phase.escape(seat).fine) != fine:
                raise Refused("fine_not_accepted", fine=due)
            return events

        return await hand.once((seat, command), decide)

    def set_auto(self, player: str, on: bool) -> None:
        if player not in self.people():
            raise Refused("no_seat_here")
        if on:
            self.stand_ins.setdefault(player, "auto")
        else:
            self.stand_ins.pop(player, None)
        self._attendance_changed(player)

    def buttons_for(self, player: str | None) -> tuple[str, ...]:
        sitter = next((one for one in self.setting.seats if one and one.player == player), None)
        if sitter:
            return sitter.buttons
        return self.setting.guest_buttons if player else ()

    def _check_can_act(self, state: Hand, seat: int) -> None:
        if state.settlement:
            raise Refused("hand_over")
        if self.setting.paused:
            raise Refused("paused")
        if state.deal.players[seat] not in self.people():
            raise Refused("bot_has_seat")

    # Keeping time

    def _committed(self, entries: Sequence[Entry]) -> None:
        if self.hand is None or self.hand.stream.id != entries[0].stream:
            return
        players = self.hand.stream.state.deal.players
        before = [*map(self.stand_ins.get, players)]
        # A bot finishes an escaper's hand even if they have come back for the next.
        recall(self.stand_ins, players, [e for e in entries if e.stamped.by != "bot"])
        kinds = {type(entry.stamped.event) for entry in entries}
        if kinds != {Escaped}:
            self._begin_turn(new_cards=BiddingEnded in kinds)
        if self.playing and Escaped not in kinds and before == [*map(self.stand_ins.get, players)]:
            self._changed("move")
        else:
            self._changed()
            self.host.changed(self)

    def _attendance_changed(self, player: str) -> None:
        if player in self.people() and not self.closed:
            self._changed()
            self.host.changed(self)

    def _changed(self, change: Change = "table") -> None:
        self._wind_clock()
        if change != "move":
            self._absences.count(self._missing(), self.setting.grace_seconds * 1000)
        self.tell_listeners(change)

    def _begin_turn(self, new_cards: bool = False) -> None:
        """Whoever must act on cards that they have only just been given has twice as long."""
        self._turn_began = self._clock.now()
        self._turn_ends = self._turn_began + self.setting.move_seconds * 1000 * (1 + new_cards)

    def _turn(self) -> int | None:
        stopped = self.setting.paused or self.closed
        return None if stopped or self.hand is None else self.hand.stream.state.turn

    def _mover(self, seat: int) -> Agent:
        sitter = self.setting.seats[seat]
        if sitter is None or sitter.bot or (self.hand and self.hand.has_escaped(seat)):
            return "bot"
        stand_in = self.stand_ins.get(sitter.player)
        return MARKS[stand_in] if stand_in else "person"

    def _missing(self) -> frozenset[str]:
        if self._turn() is None or not self.setting.fines:
            return frozenset()
        return frozenset(
            one.player
            for seat, one in enumerate(self.setting.seats)
            if one and self._mover(seat) != "bot" and not self.is_online(one.player)
        )

    def _wind_clock(self) -> None:
        if (seat := self._turn()) is None:
            self._alarm.stop()
        elif self._mover(seat) == "person":
            if self.setting.practice:
                self._alarm.stop()
            else:
                self._alarm.set(self._turn_ends)
        elif self.people():
            self._alarm.set(self._turn_began + BOT_PAUSE)
        else:
            self._alarm.stop()
            self._move_for_the_seat_in_turn()

    def _move_for_the_seat_in_turn(self) -> None:
        if (seat := self._turn()) is None:
            return
        seen, mover = self.hand and self.hand.stream.state, self._mover(seat)

        def move(choose: Chooser) -> None:
            def decide(state: Hand) -> Sequence[Event]:
                due = state is seen and self._turn() == seat and self._mover(seat) == mover
                return hands.decide(state, choose(state)) if due else ()

            self._store(decide, "bot" if mover == "bot" else "clock")

        def thought_out(thought: asyncio.Future[Action]) -> None:
            self._thoughts.remove(thought)
            if not (thought.cancelled() or self.closed):
                move(lambda _: thought.result())

        # 托管 stays quick, so that letting the clock run out is no way to play better.
        if seen and self._think and mover == "bot" and self.people():
            self._thoughts.add(thought := asyncio.ensure_future(self._think(seen)))
            thought.add_done_callback(thought_out)
        else:
            move(self._choose)

    def _escape_for(self, player: str) -> None:
        def decide(state: Hand) -> Sequence[Event]:
            if state.settlement or player not in self._missing():
                return ()
            return hands.decide(state, Escape(state.deal.players.index(player)))

        self._store(decide, "clock")

    def _store(self, decide: Decide, by: Agent) -> None:
        def in_service(state: Hand) -> Sequence[Event]:
            # The end of an outage restarts the clocks, and with them whatever is dropped here.
            return () if self.in_outage else decide(state)

        if self.hand:
            self._writer.execute(self.hand.stream, in_service, by).add_done_callback(self._stored)

    def _stored(self, answer: asyncio.Future[list[Entry]]) -> None:
        if not answer.cancelled() and (error := answer.exception()):
            logger.error("Table %s could not move on; trying again: %r", self.id, error)
            # People's moves cannot have been stored either, so this counts as an outage.
            self._clock.after(RETRY_AFTER, self.restart_clocks)
