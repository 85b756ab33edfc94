"""Hosts the tables of tournaments' rounds: it seats the players, deals, and records the results."""

import secrets
from collections.abc import Awaitable, Callable, Iterator

from application.clock import Clock
from application.ids import new_id
from application.log.stream import Stream
from application.tables.absences import StandIns
from application.tables.setting import Phrase, Setting, Sitter
from application.tables.table import Table as LiveTable
from application.tables.tables import Tables
from application.tournaments.service import Tournaments
from domain.hand import ABANDONED
from tournaments.commands.play import RecordResult, StartHand
from tournaments.dealing import deal_for
from tournaments.state import Round, Table, Tournament
from tournaments.timetable import next_deal_at


def table_id(tournament: str, round: int, table: int) -> str:
    return f"{tournament}-{round}-{table}"


class TournamentHost:
    def __init__(
        self, tournaments: Tournaments, tables: Tables, clock: Clock, wake: Callable[[], None]
    ) -> None:
        self._tournaments = tournaments
        self._tables = tables
        self._clock = clock
        self._wake = wake
        # By tournament. Each open table is kept with what its setting was made from.
        self._open: dict[str, dict[int, tuple[LiveTable, tuple[object, ...]]]] = {}
        self._stand_ins: dict[str, StandIns] = {}
        tournaments.listeners.append(self._tidy)

    def changed(self, table: LiveTable) -> None:
        if not table.playing:
            self._wake()

    async def request(self, table: LiveTable, player: str, button: str) -> None:
        """The seat stays the player's. If they stay away, the grace period sees to it."""

    async def resume(self, stream: Stream[Tournament]) -> None:
        """Opens the tables before anyone can reconnect to them."""
        t = stream.state
        if t.plan.venue == "hall":
            return
        for hand in _latest_hands(t):
            await self._tables.recall(self._stand_ins.setdefault(t.id, {}), hand)
        if live := t.live_round:
            for table in live.unfinished():
                hosted = self._host(t, live, table)
                if table.in_play:
                    await self._deal(t, live, table, hosted)

    def due(self, stream: Stream[Tournament]) -> Iterator[Awaitable[object]]:
        t, now = stream.state, self._clock.now()
        if (live := t.live_round) is None or live.in_hall:
            return
        for table in live.tables:
            if live.is_done(table):
                self._close(t.id, table.number)
                continue
            hosted = self._host(t, live, table)
            hand = hosted.hand.stream if hosted.hand else None
            if table.in_play is None:
                if (deal_at := next_deal_at(t, live, table)) is not None and deal_at <= now:
                    start = StartHand(live.number, table.number, new_id("h", now))
                    yield self._tournaments.send(stream, start)
            elif hand is None or hand.id != table.in_play.hand:
                yield self._deal(t, live, table, hosted)
            elif end := hand.state.settlement:
                result = RecordResult(live.number, table.number, hand.id, end, hand.tip.hash.hex())
                yield self._tournaments.send(stream, result)

    def _host(self, t: Tournament, live: Round, table: Table) -> LiveTable:
        opened, source = self._open.setdefault(t.id, {}), (table, t.entrants, t.paused_at)
        if table.number not in opened:
            id, stand_ins = table_id(t.id, live.number, table.number), self._stand_ins
            setting = _setting(t, live, table)
            hosted = self._tables.open(id, setting, self, stand_ins.setdefault(t.id, {}))
        else:
            hosted, earlier = opened[table.number]
            if any(old is not new for old, new in zip(earlier, source, strict=True)):
                hosted.set(_setting(t, live, table))
        opened[table.number] = hosted, source
        return hosted

    async def _deal(self, t: Tournament, live: Round, table: Table, hosted: LiveTable) -> None:
        if in_play := table.in_play:
            deal = deal_for(t, live, table, in_play, salt=secrets.token_hex(16))
            await self._tables.deal(hosted, in_play.hand, deal)

    def _close(self, tournament: str, number: int) -> None:
        if opened := self._open.get(tournament, {}).pop(number, None):
            self._tables.remove(opened[0])

    def _tidy(self, t: Tournament) -> None:
        if t.live_round is None:
            for hosted, _ in self._open.pop(t.id, {}).values():
                self._tables.remove(hosted)
        if t.is_over:
            self._stand_ins.pop(t.id, None)


def _setting(t: Tournament, live: Round, table: Table) -> Setting:
    def sitter(seat: int, player: str) -> Sitter:
        one = t.entrants[player]
        total = sum(result.counted[seat] for result in table.results if result.counted)
        # A duplicate round's raw scores are not its result, and not a substitute's to know.
        shown = None if live.terms.duplicate else total
        return Sitter(player, one.handle, one.bot or one.status != "playing", shown)

    players = table.in_play.dealt_to if table.in_play else table.seats
    just_played = table.results[-1].board if table.results else 1
    place = {"round": live.number, "table": table.number, "hands": live.terms.hands}
    board = table.in_play.board if table.in_play else just_played
    return Setting(
        game=t.plan.game,
        title=Phrase("tournament_table", {**place, "hand": board}),
        home=f"/tournaments/{t.id}",
        seats=tuple(sitter(seat, player) for seat, player in enumerate(players)),
        move_seconds=t.plan.move_seconds,
        grace_seconds=t.plan.grace_seconds,
        paused=t.paused_at is not None,
        sealed=live.terms.duplicate,
        next_deal_at=next_deal_at(t, live, table) or None,
        summons=True,
    )


def _latest_hands(t: Tournament) -> list[str]:
    """The last hand that each person played out, oldest first."""
    latest = {
        player: (result.at, result.hand)
        for round in t.rounds
        for _, result in round.results()
        for player in result.players
        if result.outcome != ABANDONED and not t.entrants[player].bot
    }
    return [hand for _, hand in sorted(set(latest.values()))]
