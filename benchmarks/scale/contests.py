"""Tournaments, played by their own commands and timetable with nobody to wait for."""

from collections.abc import Sequence

from msgspec.structs import replace

from benchmarks.scale.scribe import Scribe, play_of
from domain.games import GAMES
from domain.players import player_id
from tests.clock import MINUTE
from tournaments.commands.base import Command
from tournaments.commands.disputes import Comment, Object, RuleOnHand
from tournaments.commands.paper import EnterSlip
from tournaments.commands.play import RecordResult, StartHand
from tournaments.commands.roster import Enter
from tournaments.dealing import deal_for
from tournaments.disputes import Decision, Objection
from tournaments.events import Announced
from tournaments.evolve import after, evolve
from tournaments.plan import Plan, Stage, checked
from tournaments.state import Round, Table
from tournaments.timetable import next_step

# One for all tournaments: they then deal the same cards, and bots need play each deal only once.
SECRET = "5c" * 32
OBJECTION = Objection("这副牌的分数算错了。")


def plan_of(name: str, game: str, stage: Stage, venue: str = "online") -> Plan:
    # Nobody comes to the tables, so their clocks are set not to run out during a measurement.
    patience = {"move_seconds": 600, "grace_seconds": 3_600, "check_in_minutes": 0}
    return checked(
        Plan(name=name, game=game, venue=venue, stages=(stage,), min_players=8, **patience)
    )


class Contest:
    def __init__(self, scribe: Scribe, announced: Announced, director: str) -> None:
        self._scribe = scribe
        self._director = director
        self.t = evolve(None, announced)
        scribe.write(announced.id, [announced])

    def enter(self, handles: Sequence[str]) -> None:
        for handle in handles:
            self.send(Enter(player_id(handle), handle, by_director=True), self._director)

    def play(self, until: tuple[int, int] | None = None) -> None:
        """To the end of play, or of a round's board. A seal follows each round."""
        scribe = self._scribe
        while self.t.status != "provisional":
            if self._step():
                continue
            live = self.t.live_round
            if (live.number, max(table.boards_done for table in live.tables)) == until:
                return
            scribe.clock.advance(5 * MINUTE)
            for table in live.unfinished():
                (self._on_paper if live.in_hall else self._online)(live, table)
                scribe.hands += 1
            if not self.t.live_round.unfinished():
                scribe.seal()

    def dispute(self, decide: bool = True) -> None:
        result = self._scribe.random.choice([result for _, result in self.t.rounds[0].results()])
        player, director, docket = result.players[0], self._director, self.t.docket
        case = len(docket.cases) + 1
        self.send(Object(result.hand, player, OBJECTION), player)
        self.send(Comment(case, director, "正在核对。"), director)
        if decide:
            ruling = Decision("void", "情况属实。", len(docket.rulings), case)
            self.send(RuleOnHand(result.hand, director, ruling), director)

    def finish(self) -> None:
        while self._step():
            pass
        self._scribe.seal()

    def _step(self) -> bool:
        clock = self._scribe.clock
        if step := next_step(self.t, clock.now()):
            clock.advance(max(step[0] - clock.now(), 0))
            self.send(step[1])
        return step is not None

    def _online(self, live: Round, table: Table) -> None:
        hand = self._scribe.new_id("h")
        self.send(StartHand(live.number, table.number, hand))
        in_play = self.t.rounds[-1].table(table.number).in_play
        deal = deal_for(self.t, live, table, in_play, self._scribe.random.randbytes(16).hex())
        play = play_of(deal)
        tip = self._scribe.write(hand, [deal, *play], "person")
        self.send(RecordResult(live.number, table.number, hand, play[-1], tip.hash.hex()))

    def _on_paper(self, live: Round, table: Table) -> None:
        plan = self.t.plan
        play = play_of(replace(self._scribe.any_deal(plan.game), rules=plan.rules))
        report = GAMES[plan.game].scoresheet(plan.rules).report_of(play)
        slip = EnterSlip(live.number, table.number, self._director, len(table.results), (report,))
        self.send(slip, self._director)

    def send(self, command: Command, who: str | None = None) -> None:
        events = command.decide(self.t, self._scribe.clock.now())
        self.t = after(self.t, events)
        self._scribe.write(self.t.id, events, "person" if who else "system", who)
