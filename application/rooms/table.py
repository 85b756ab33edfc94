"""One table outside tournaments: its seats, raised hands, secret and deals."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from application.clock import Clock, Timer
from application.ids import new_id
from application.log.stream import Stream
from application.log.writer import Writer
from application.rooms.setting import setting_of
from application.tables.setting import Host, Setting
from application.tables.tables import Tables
from domain.chain import Entry
from domain.errors import Refused
from domain.events import Event, HouseRules
from domain.fair_deal import commitment_to
from domain.rooms import ROOMS
from domain.sitting import Occupant, Sitting, TableClosed
from domain.text import clean_text
from tournaments.commands.roster import LONGEST_WORDS
from tournaments.plan import MINUTE

IDLE_IN_HALLS = 2 * MINUTE
IDLE_ELSEWHERE = 30 * MINUTE
EMPTY_FOR = 10_000  # Long enough for spectators to read the last settlement.

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class House:
    """What a table needs of the rooms around it."""

    host: Host
    tables: Tables
    writer: Writer
    clock: Clock
    rules_for: Callable[[Sitting], HouseRules]
    reviewed: Callable[[RoomTable], None]


def latest(_before: Event | None, event: Event) -> Event | None:
    return event


class RoomTable:
    """Every change ends in `review`, which does whatever the new state calls for."""

    def __init__(self, house: House, stream: Stream[Event | None], sitting: Sitting) -> None:
        self.id = stream.id
        self.sitting = sitting
        self.words: dict[str, str] = {}  # Of those whose hands are up.
        # Those who have asked to play before seeing the commitment. Their clients answer at once.
        self.keen: set[str] = set()
        self.dealing: asyncio.Task[None] | None = None
        self._house = house
        self._stream = stream
        self._kept = stream.state
        self._keeping: asyncio.Future[list[Entry]] | None = None
        self._timers: dict[str | None, Timer] = {}  # For idle players; under None, for the table.
        self._renew_secret()
        self.live = house.tables.open(self.id, self._setting(), house.host)

    @property
    def binds(self) -> bool:
        """Whether its players must finish a hand, or escape from it, before they go."""
        return self.sitting.hand is not None and self.live.setting.fines

    async def resume(self) -> None:
        if hand := self.sitting.hand:
            try:
                live = await self._house.tables.deal(self.live, hand)
                if proof := live.stream.state.deal.proof:
                    self._commitment = proof.commitment
            except Refused as refusal:
                if refusal.code != "not_found":
                    raise
                self.sitting = self.sitting.after(None)  # The server stopped just before the deal.
        self.review()

    async def stored(self) -> RoomTable:
        """Returns once the seats as they stand are in the log, or have failed to get there."""
        if self._keeping:
            await asyncio.wait([self._keeping])
        return self

    def change(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.review()

    def seat(self, seat: int, occupant: Occupant, keen: bool) -> None:
        if keen:
            self.keen.add(occupant.player)
        self.change(self.sitting.with_seat(seat, occupant))

    def unseat(self, player: str) -> None:
        """In a hand, a bot takes their cards, and no fine comes of it."""
        self._forget(player)
        self.change(self.sitting.without(player))

    def raise_hand(self, player: str, commitment: str, typed: str) -> None:
        if self.sitting.hand or player not in self.sitting.people:
            raise Refused("button_gone")
        if commitment != self._commitment:
            raise Refused("commitment_changed")
        words = clean_text(typed, "words", LONGEST_WORDS, needed=False)
        self._forget(player)
        self.words[player] = words
        self.review()

    def lower_hand(self, player: str) -> None:
        self._forget(player)
        self.review()

    def ask_again(self) -> None:
        """Hands were raised to terms that no longer hold."""
        if self.sitting.hand is None:
            self._renew_secret()
            self.review()

    def review(self) -> None:
        if self.live.closed:
            return
        self._follow_the_hand()
        if self.sitting.hand is None:
            self.sitting = replace(self.sitting, rules=self._house.rules_for(self.sitting))
            if not self.sitting.vacancies and self.sitting.people and not self._unready():
                hand = new_id("h", self._house.clock.now())
                self.sitting = replace(self.sitting, hand=hand)
                self.dealing = asyncio.create_task(self._deal(hand))
            elif self._all_have_read_the_result():
                self.live.clear()
        if self._kept != self.sitting:
            self._keep(self.sitting)
        self.live.set(self._setting())
        self._wind_timers()
        self._house.reviewed(self)

    def _follow_the_hand(self) -> None:
        if self.live.hand is None or self.live.hand.stream.id != self.sitting.hand:
            return
        hand = self.live.hand.stream.state
        for escape in hand.escapes:
            self.sitting = self.sitting.without(hand.deal.players[escape.seat])
        if hand.settlement:
            self.sitting = self.sitting.after(hand.settlement)
            self.live.stand_ins.clear()
            self._renew_secret()

    async def _deal(self, hand: str) -> None:
        try:
            deal = self.sitting.deal(hand, self._secret, self.words, salt=secrets.token_hex(16))
            # The table must know of the hand first, or a restart would leave the hand stranded.
            if self._keeping:
                await self._keeping
            await self._house.tables.deal(self.live, hand, deal)
        except Exception:
            logger.exception("Table %s could not deal", self.id)
            self.sitting = self.sitting.after(None)
            self._renew_secret()
        self.review()

    def _renew_secret(self) -> None:
        self._secret = secrets.token_hex(32)
        self._commitment = commitment_to(self._secret)
        self.words.clear()
        self.keen.clear()

    def _forget(self, player: str) -> None:
        self.keen.discard(player)
        if self.sitting.hand is None:
            self.words.pop(player, None)
            self.live.stand_ins.pop(player, None)

    def _unready(self) -> list[str]:
        """Nobody is dealt to while disconnected, since that could end in a fine."""
        return [p for p in self.sitting.people if not (p in self.words and self.live.is_online(p))]

    def _all_have_read_the_result(self) -> bool:
        hand = self.live.hand
        stayed = [p for p in self.sitting.people if hand and hand.seat_of(p) is not None]
        return bool(stayed) and all(player in self.words for player in stayed)

    def _setting(self) -> Setting:
        return setting_of(self.id, self.sitting, self._commitment, self.words, self.keen)

    def _wind_timers(self) -> None:
        due: list[str | None] = []
        if self.sitting.hand is None:
            due = [*self._unready()] if self.sitting.people else [None]
        for key in self._timers.keys() - due:
            self._timers.pop(key).cancel()
        idle = IDLE_IN_HALLS if self.sitting.room in ROOMS else IDLE_ELSEWHERE
        for key in due:
            if key not in self._timers:
                delay, act = (idle, partial(self.unseat, key)) if key else (EMPTY_FOR, self._close)
                self._timers[key] = self._house.clock.after(delay, act)

    def _close(self) -> None:
        if not self.live.closed:
            self._keep(TableClosed())
            self._house.tables.remove(self.live)
            self._house.reviewed(self)

    def _keep(self, event: Event) -> None:
        self._kept = event
        self._keeping = self._house.writer.execute(self._stream, lambda _: [event], "system")
        self._keeping.add_done_callback(self._stored)

    def _stored(self, answer: asyncio.Future[list[Entry]]) -> None:
        if not answer.cancelled() and (error := answer.exception()):
            logger.error("The seats of table %s could not be stored: %r", self.id, error)
            self._kept = None  # The next review tries again.
