"""Random interleavings of everything that can happen, first in memory and then for real."""

import asyncio
import tempfile
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from application.players import add_player
from domain.errors import Problem
from domain.events import NO_SCORES, Settled
from domain.hand import ABANDONED
from domain.ledger import Crediting
from sandayi.wiring import open_club
from tests.audit.checks import assert_verifies
from tests.clock import HOUR, MINUTE, SECOND, FakeClock
from tests.events import announce, plan_for, settle
from tests.tournament_life.given import Desk, P, won
from tests.tournament_life.mischief import (
    assert_sound,
    counted_totals,
    directors_next_step,
    random_command,
    random_entry,
    random_plan,
)
from tests.views import assert_careers_match_the_ledger, assert_equal_to_rebuild
from tournaments.commands.life import Start
from tournaments.commands.roster import CheckIn
from tournaments.paper import HandEntered
from tournaments.standings import standings

CROWD = 20
# Beyond these the club has only bots, whose tables play at once.
PEOPLE = 2


def advance_a_table(desk, luck):
    if not desk.live or not (tables := desk.live.unfinished()):
        return
    table = luck.choice(tables)
    if desk.live.in_hall:
        desk.do(random_entry(desk.t, luck))
    elif table.in_play is None:
        desk.deal(table.number)
    elif luck.random() < 0.15:
        outcome = luck.choice(["passed_out", ABANDONED])
        desk.finish(table.number, Settled(outcome, NO_SCORES, redeal=True))
    else:
        desk.finish(table.number, won(luck.randrange(4), luck.randint(-3, 3)))


@pytest.mark.parametrize("seed", range(150))
def test_any_interleaving_ends_with_sound_books(seed):
    luck = Random(seed)
    desk = Desk(luck.randint(4, 14), start=False, **random_plan(luck))
    desk.step(45 * MINUTE)
    for player in desk.t.entrants if desk.t.status == "check_in" else ():
        if luck.random() < 0.9:
            desk.do(CheckIn(player))
    with suppress(Problem):
        desk.do(Start())
    for _ in range(120):
        with suppress(Problem):
            if luck.random() < 0.35:
                desk.do(random_command(desk.t, luck, CROWD))
            elif luck.random() < 0.2:
                desk.step(luck.choice([0, 0, MINUTE, 6 * MINUTE]))
            else:
                advance_a_table(desk, luck)
        assert_sound(desk.t)
    for _ in range(2_000):
        if desk.t.is_over:
            break
        if command := directors_next_step(desk.t):
            desk.do(command)
        desk.step(20 * SECOND)
        with suppress(Problem):
            advance_a_table(desk, luck)

    assert desk.t.is_over
    assert_sound(desk.t)
    disputed = {e.hand for e in desk.events if isinstance(e, HandEntered) and e.dissent}
    assert disputed == {case.hand for case in desk.t.docket.cases if case.report}
    credited, hands = Counter(), Counter()
    for credit in (c for e in desk.events if isinstance(e, Crediting) for c in e.credits):
        credited[credit.player] += credit.points
        hands[credit.player] += credit.hands
    assert {player: credited[player] for player in +hands} == counted_totals(desk.t)


class RunningClub(RuleBasedStateMachine):
    """The real services on a real store, with restarts and a fake clock."""

    def __init__(self):
        super().__init__()
        self.lasting, self.session, self.clock = ExitStack(), ExitStack(), FakeClock()
        self.folder = Path(self.lasting.enter_context(tempfile.TemporaryDirectory()))
        self.run = self.lasting.enter_context(asyncio.Runner()).run
        self.id, self.hands_seen = None, set()
        self.club = self.session.enter_context(open_club(self.folder, clock=self.clock))

    @property
    def t(self):
        return self.club.tournaments.state(self.id)

    def pass_time(self, milliseconds, times=1):
        async def tick():
            for _ in range(times):
                self.clock.advance(milliseconds)
                await self.club.scheduler.tick()
                await self.club.writer.idle()

        self.run(tick())

    @initialize(seed=st.integers(0, 10**9))
    def announce(self, seed):
        async def prepare(luck):
            for number in range(1, CROWD + 1):
                await add_player(self.club.writer, f"选手{number}", "system", bot=number > PEOPLE)
            await self.club.follower.caught_up()
            plan, first = plan_for(**random_plan(luck)), luck.choice([1, 2, 3])
            return await announce(self.club, plan, P[first : first + luck.randint(7, 14)], MINUTE)

        self.id = self.run(prepare(Random(seed)))
        self.pass_time(15 * SECOND, 8)

    @rule(seed=st.integers(0, 10**9))
    def someone_acts(self, seed):
        luck = Random(seed)
        for _ in range(3):
            command, end = random_command(self.t, luck, CROWD, lambda n: n > PEOPLE), self.end()
            try:
                self.run(self.club.tournaments.execute(self.id, command, P[0]))
            except Problem:
                assert self.end() == end

    @rule(seed=st.integers(0, 10**9))
    def results_are_entered(self, seed):
        luck = Random(seed)
        for _ in range(6):
            if (live := self.t.live_round) and live.in_hall and live.unfinished():
                entry = random_entry(self.t, luck)
                with suppress(Problem):
                    self.run(self.club.tournaments.execute(self.id, entry, P[0]))

    def end(self):
        return self.club.store.last(self.id).version

    @rule(step=st.sampled_from([0, SECOND, 31 * SECOND, 4 * MINUTE]), times=st.integers(1, 6))
    def time_passes(self, step, times):
        self.pass_time(step, times)

    @rule()
    def a_hand_is_abandoned(self):
        live = self.t.live_round
        for table in live.tables if live else ():
            if table.in_play:
                with suppress(Problem):
                    self.run(self.club.tables.abandon(table.in_play.hand, P[0], "牌散了"))
                return

    @rule(down_for=st.sampled_from([0, MINUTE, 2 * HOUR]))
    def the_server_restarts(self, down_for):
        self.run(self.club.writer.idle())
        self.clock.timers.clear()
        self.session.close()
        self.clock.advance(down_for)
        self.club = self.session.enter_context(open_club(self.folder, clock=self.clock))
        self.run(self.club.scheduler.resume())

    @invariant()
    def the_tournament_is_sound_and_has_lost_no_hand(self):
        assert_sound(self.t)
        hands = {result.hand for round in self.t.rounds for _, result in round.results()}
        assert self.hands_seen <= hands
        self.hands_seen = hands

    def teardown(self):
        with self.lasting, self.session:
            if self.id:
                self.finish()

    def finish(self):
        for _ in range(400):
            if self.t.is_over:
                break
            if command := directors_next_step(self.t):
                self.run(self.club.tournaments.execute(self.id, command, P[0]))
            self.pass_time(31 * SECOND, 10)
        self.run(settle(self.club))

        t, reads = self.t, self.club.reads
        assert t.is_over
        assert reads.standings.all(t.id) == standings(t)
        assert {r.player: r.points for r in reads.ledger.ranks(t.plan.game)} == counted_totals(t)
        assert_verifies(self.club)
        assert_careers_match_the_ledger(self.club)
        assert_equal_to_rebuild(self.club)


TestRunningClub = RunningClub.TestCase
TestRunningClub.settings = settings(max_examples=15, stateful_step_count=25)
