"""Puts every card that may have been seen since the backup out of play. Calls block."""

import secrets
from collections.abc import Sequence
from typing import Any, cast

from application.club import Club
from application.hands import evolve_hand
from application.log.mapper import chain
from application.log.stream import Stream
from domain import hand as hands
from domain.chain import Stamped
from domain.events import Dealt, Event
from domain.hand import Hand
from domain.sitting import Sitting
from tournaments.commands.life import Pause
from tournaments.commands.play import RecordResult
from tournaments.commands.restores import RenewSecret, may_deal_more
from tournaments.dealing import deal_for
from tournaments.evolve import evolve
from tournaments.state import Tournament


class SeenCards:
    """For a club that nothing else is writing to. A room's next secret is never stored."""

    def __init__(self, club: Club, now: int) -> None:
        self._club = club
        self._now = now

    def retire(self, backup_at: int, awake: int) -> None:
        club = self._club
        for id in club.reads.rooms.open_tables():
            last = club.store.last(id)
            if last and isinstance(last.event, Sitting) and last.event.hand:
                self._stop(last.event.hand)
        for id in club.reads.tournaments.unfinished():
            stream = cast(Stream[Tournament], Stream(id, None, evolve, club.store.read(id)))
            self._stop_tables(stream)
            if may_deal_more(t := stream.state):
                # Everyone is signed out, and would be fined for hands dealt in their absence.
                if t.status == "running" and t.paused_at is None:
                    self._store(stream, Pause().decide(t, awake))
                renew = RenewSecret(secrets.token_hex(32), backup_at)
                self._store(stream, renew.decide(stream.state, self._now))

    def _stop_tables(self, stream: Stream[Tournament]) -> None:
        t = stream.state
        if (live := t.live_round) is None:
            return
        for table in live.tables:
            if in_play := table.in_play:
                # The backup may have come between the hand's start and its deal.
                owed = deal_for(t, live, table, in_play, salt=secrets.token_hex(16))
                hand = self._stop(in_play.hand, owed)
                assert hand.state and hand.state.settlement
                ending = hand.state.settlement, hand.tip.hash.hex()
                result = RecordResult(live.number, table.number, hand.id, *ending)
                self._store(stream, result.decide(stream.state, self._now))

    def _stop(self, id: str, owed: Dealt | None = None) -> Stream[Hand | None]:
        hand: Stream[Hand | None] = Stream(id, None, evolve_hand, self._club.store.read(id))
        if hand.state is None and owed:
            self._store(hand, [owed])
        if hand.state and not hand.state.settlement:
            self._store(hand, hands.abandon(hand.state, director="", reason=""))
        return hand

    def _store(self, stream: Stream[Any], events: Sequence[Event]) -> None:
        store, tip = self._club.store, stream.tip
        store.commit([chain(tip, [Stamped(event, self._now, "system") for event in events])])
        stream.absorb(store.read(stream.id, tip.version))
