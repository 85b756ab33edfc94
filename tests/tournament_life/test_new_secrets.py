"""However far each table has got, and however often the club is restored."""

from collections import defaultdict

from hypothesis import given, settings
from hypothesis import strategies as st

from domain import fair_deal
from tests.tournament_life.given import Desk, won
from tournaments.commands.life import Pause, Resume
from tournaments.commands.play import CallTime
from tournaments.commands.restores import RenewSecret
from tournaments.dealing import board_deal, deal_for
from tournaments.plan import Stage

TABLES = st.integers(1, 3)
STEPS = st.one_of(TABLES, TABLES, TABLES, st.sampled_from(["restore", "twice", "time"]))


@settings(max_examples=40)
@given(st.sampled_from(["points", "mean"]), st.lists(STEPS, min_size=10, max_size=30))
def test_each_deal_is_from_the_newest_secret_and_a_board_has_one_deal(scoring, steps):
    desk = Desk(12, stages=[Stage(rounds=2, hands=3, scoring=scoring)], min_players=8)
    newest, boards = desk.t.secret, defaultdict(set)
    for number, step in enumerate(steps):
        if desk.live is None:
            break
        if step == "time":
            desk.do(CallTime(desk.live.number, desk.live.unfinished()[0].number))
        elif step in ("restore", "twice"):
            desk.do(Pause())
            for again in range(1 + (step == "twice")):
                desk.do(RenewSecret(newest := f"{number:062x}{again:02x}", desk.now))
            desk.do(Resume())
        elif not desk.live.is_done(desk.live.table(step)):
            desk.deal(step)
            table = desk.live.table(step)
            deal = deal_for(desk.t, desk.live, table, table.in_play, salt="")
            assert deal.proof.commitment == fair_deal.commitment_to(newest)
            boards[deal.placing.round, deal.placing.board].add(deal.hands)
            desk.finish(step, won(0))
        desk.step()
    desk.play_out()

    assert all(result.open for round in desk.t.rounds for _, result in round.results())
    for (round, board), dealt in boards.items() if scoring == "mean" else ():
        assert dealt == {board_deal(desk.t, desk.t.rounds[round - 1], board).hands}
