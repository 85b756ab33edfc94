"""After any rulings the books balance, each preview came true, and a rebuild agrees."""

import asyncio
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from application.disputes import files
from application.disputes.history import hindsight
from application.disputes.objections import Objections
from application.disputes.shifts import position_of
from domain.errors import Problem
from domain.titles import title_for
from projections.roles import Member
from tests.accounts.people import person
from tests.disputes.hearing import results_of, rule, store, with_escape
from tests.events import played_tournament
from tests.views import assert_careers_match_the_ledger, assert_equal_to_rebuild, open_hands
from tournaments.disputes import Objection
from tournaments.plan import Stage

KINDS = ["object", "dismiss", "correct", "void", "waive_fine", "penalty", "reverse", "reverse"]
STEP = st.tuples(st.sampled_from(KINDS), st.integers(0, 4), st.integers(0, 3), st.integers(1, 70))
STAGES = [Stage(rounds=1, hands=2, scoring="mean"), Stage(format="knockout", hands=1, cut=4)]


def totals(club):
    return {rank.player: rank.points for rank in club.reads.ledger.ranks("anshan")}


def positions(club, tournament):
    return {row.player: position_of(row) for row in club.reads.standings.all(tournament)}


def accounts(club):
    hands = open_hands(club)
    return {hand.id: files.score_account(club, club.history(hand.id)) for hand in hands}


async def take_step(club, director, t, subject, kind, seat, figure):
    if subject == t.id:
        in_force = [r for r in club.tournaments.state(t.id).docket.in_force() if not r.hand]
        players, cases = list(t.entrants), []
    else:
        account = files.score_account(club, club.history(subject))
        in_force = [one.ruling for one in account.disputes.rulings if one.in_force]
        players, cases = account.players, [c.case.number for c in account.disputes.cases if c.open]
    if kind == "object":
        await Objections(club).object(
            subject, Member(players[seat], "", "player"), Objection("不对")
        )
        return None
    terms = {"case": cases[0] if cases else None, "seat": seat, "player": players[seat]}
    terms |= {"points": figure, "scores": (3 * figure, -figure, -figure, -figure)}
    terms["reverses"] = in_force[figure % len(in_force)].number if in_force else None
    return await rule(club, subject, director, kind, **terms)


def check_preview(club, t, preview, old_totals, old_positions):
    new_totals, new_positions = totals(club), positions(club, t.id)
    foretold = {one.player: one.after for one in preview.totals}
    for player in old_totals | new_totals:
        assert new_totals.get(player, 0) == foretold.get(player, old_totals.get(player, 0))
    for one in preview.totals:
        assert (one.before, one.title_after) == (
            old_totals.get(one.player, 0),
            title_for(one.after),
        )
    assert new_positions == old_positions | {s.player: s.after for s in preview.standings}
    assert all(s.before == old_positions[s.player] != s.after for s in preview.standings)
    if preview.hand:
        assert (
            preview.hand.after
            == files.score_account(club, club.history(preview.ruling.hand)).counted
        )


def check_books(club):
    summed, played, open_cases = Counter(), Counter(), 0
    for account in accounts(club).values():
        open_cases += sum(case.open for case in account.disputes.cases)
        if account.counted:
            summed.update(dict(zip(account.players, account.counted, strict=True)))
            played.update(account.players)
    ranks = club.reads.ledger.ranks("anshan")
    assert {r.player: (r.points, r.hands) for r in ranks} == {
        p: (summed[p], played[p]) for p in played
    }
    assert club.reads.cases.open_count() == open_cases
    for rank in ranks:
        lines = club.reads.statements.lines(rank.player, "anshan")
        assert not lines.more
        running = 0
        for line in reversed(lines.items):
            running += line.points
            assert (line.total, line.kind == "ruling") == (running, line.ruling is not None)
        assert running == rank.points


def test_any_sequence_of_rulings(either_club):
    """The examples follow one another in one club, and so make one long history too."""
    club, made = either_club, Counter()
    plan = {"stages": STAGES, "min_players": 8, "prizes": ("金", "银")}
    t = asyncio.run(played_tournament(club, **plan))
    hands = [result.hand for result in results_of(t)]
    subjects = [store(club, with_escape("anshan", seat=0)), hands[0], hands[1], hands[-1], t.id]
    director, unruled = person(club, "裁判", "director"), club.store.last(t.id).version

    async def take_steps(steps):
        for kind, subject, seat, figure in steps:
            before = totals(club), positions(club, t.id)
            end = club.store.end()
            try:
                preview = await take_step(club, director, t, subjects[subject], kind, seat, figure)
            except Problem:
                assert club.store.end() == end
                continue
            made[kind] += 1
            if preview:
                check_preview(club, t, preview, *before)

    @settings(max_examples=8)
    @given(st.lists(STEP, min_size=12, max_size=12, unique=True))
    def run(steps):
        asyncio.run(take_steps(steps))
        check_books(club)
        assert_careers_match_the_ledger(club)
        corrected = hindsight(club, t.id, unruled).standings
        assert {shift.player: shift.after for shift in corrected} == positions(club, t.id)

    run()
    assert made.keys() >= {"object", "correct", "void", "penalty", "reverse"}
    assert_equal_to_rebuild(club)
