"""Cases and rulings in a tournament's life."""

import pytest

from application.disputes import files
from application.disputes.history import hindsight
from application.disputes.objections import Objections
from application.disputes.rulings import Confirmation, Rulings, Terms
from domain.errors import Problem
from projections.roles import Member
from tests.accounts.people import new_person
from tests.clock import HOUR, MINUTE
from tests.disputes.hearing import results_of, rule
from tests.events import add_players, announce, plan_for, played_tournament, settle
from tournaments.commands.life import Finalise, Start
from tournaments.commands.play import CorrectSeats
from tournaments.commands.rounds import CloseRound, PublishRound
from tournaments.disputes import Objection
from tournaments.plan import Stage

pytestmark = pytest.mark.anyio

SHORT = [Stage(rounds=1, hands=1)]


@pytest.fixture
async def director(club):
    return await new_person(club, "裁判", "director")


async def refusal(awaitable):
    with pytest.raises(Problem) as raised:
        await awaitable
    return raised.value.code


def objecting(club, result):
    objector = Member(result.players[0], "", "player")
    return Objections(club).object(result.hand, objector, Objection("不对"))


async def first_round_played(club, **plan):
    """Its round waits for the director to close it."""
    plan = plan_for(automatic=False, **plan)
    id = await announce(club, plan, await add_players(club, 8), starts_in=0)
    await club.tournaments.execute(id, Start(), None)
    await settle(club)
    await club.tournaments.execute(id, PublishRound(club.tournaments.state(id).revision), None)
    await settle(club)
    return club.tournaments.state(id)


async def test_an_open_case_holds_the_result_and_a_late_ruling_amends_it(club, director):
    t = await played_tournament(club, stages=SHORT)
    disputed, other = results_of(t)[0], results_of(t)[-1]
    await objecting(club, disputed)
    [queued] = files.queue(club, club.reads.members.get(director.id)).items
    assert (queued.tournament, queued.protest_ends) == (t.plan.name, t.waits_until)

    club.clock.advance(HOUR)
    await settle(club)
    assert club.tournaments.state(t.id).status == "provisional"
    assert await refusal(club.tournaments.execute(t.id, Finalise(), None)) == "cases_open"
    assert await refusal(objecting(club, other)) == "protest_window_closed"

    assert (await rule(club, disputed.hand, director, "dismiss", case=1)).closes == [1]
    await settle(club)
    assert club.reads.tournaments.get(t.id).status == "final"

    assert (await rule(club, other.hand, director, "penalty", seat=0, points=1)).amends
    assert club.reads.tournaments.get(t.id).status == "amended"


async def test_a_penalty_changes_qualification_but_not_who_played_or_club_points(club, director):
    stages = [*SHORT, Stage(format="knockout", hands=1, cut=4)]
    t = await played_tournament(club, stages=stages, prizes=("金",))
    winner, ranks = club.reads.standings.all(t.id)[0], club.reads.ledger.ranks("anshan")
    early = next(one for one in reversed(results_of(t)[:-1]) if winner.player in one.players)

    fined = await rule(club, t.id, director, "penalty", player=winner.player, points=500)
    [own] = [shift for shift in fined.standings if shift.player == winner.player]
    assert (own.before.prize, own.after.prize, own.after.place) == ("金", None, 4)
    assert (fined.totals, club.reads.ledger.ranks("anshan")) == ([], ranks)
    await rule(club, t.id, director, "reverse", reverses=1)
    assert club.reads.standings.all(t.id)[0] == winner

    seat = early.players.index(winner.player)
    late = await rule(club, early.hand, director, "penalty", seat=seat, points=500)
    moved = {shift.qualifies: shift.player for shift in late.standings if shift.qualifies}
    assert moved[-1] == winner.player
    assert moved[1] not in t.rounds[-1].tables[0].seats
    assert club.tournaments.state(t.id).rounds[-1] == t.rounds[-1]


async def test_rulings_that_need_a_hand_or_a_competitor(club, director):
    t = await played_tournament(club, stages=SHORT)
    entrant, hand = club.reads.players.get(next(iter(t.entrants))), results_of(t)[0].hand
    assert await refusal(rule(club, t.id, director, "void")) == "ruling_needs_a_hand"
    outsider = rule(club, t.id, director, "penalty", player=director.id, points=1)
    assert await refusal(outsider) == "has_not_played"
    assert (
        await rule(club, t.id, entrant, "penalty", player=entrant.id, points=1)
    ).ruling.interested
    assert await refusal(rule(club, hand, director, "reverse", reverses=1)) == "ruling_not_in_force"


async def test_a_preview_is_outdated_by_a_ruling_other_terms_seats_or_the_rounds_end(
    club, director
):
    t = await first_round_played(club)
    first, last, rulings = results_of(t)[0], results_of(t)[-1], Rulings(club)
    terms, pair = Terms("penalty", seat=0, points=5), (first.players[0], last.players[0])

    def confirm(seen, terms=terms):
        return rulings.confirm(first.hand, director.id, Confirmation(terms, "理由", seen))

    for meanwhile in (
        lambda: rule(club, last.hand, director, "void"),
        lambda: club.tournaments.execute(t.id, CorrectSeats(1, pair, "坐错了"), None),
        lambda: club.tournaments.execute(t.id, CloseRound(1), None),
    ):
        seen = rulings.preview(first.hand, director.id, terms).seen
        await meanwhile()
        assert await refusal(confirm(seen)) == "preview_outdated"
    kinds = {line.kind for line in club.reads.statements.lines(pair[0], "anshan").items}
    assert "seats_corrected" in kinds

    await settle(club)
    end, preview = club.store.end(), rulings.preview(first.hand, director.id, terms)
    assert (preview.redraws, preview.totals[0].player, club.store.end()) == (True, pair[1], end)
    assert await refusal(confirm(preview.seen, Terms("void"))) == "preview_outdated"
    await confirm(preview.seen)
    assert await refusal(confirm(preview.seen)) == "preview_outdated"


async def test_a_sealed_board_is_as_good_as_missing(club, director):
    [slow], bots = await add_players(club, 1, False, "慢"), await add_players(club, 7)
    plan = plan_for(stages=[Stage(rounds=1, hands=1, scoring="mean")], min_players=8)
    id = await announce(club, plan, [slow, *bots], starts_in=0)
    await settle(club)
    [sealed] = results_of(club.tournaments.state(id))
    assert await refusal(objecting(club, sealed)) == "not_found"
    assert await refusal(rule(club, sealed.hand, director, "void")) == "not_found"
    assert {shift.after.score for shift in hindsight(club, id).standings} == {0}


async def test_standings_as_known_and_as_corrected(club, director):
    t = await played_tournament(club, stages=[Stage(rounds=2, hands=1)])
    first, last = results_of(t)[0], results_of(t)[-1]
    club.clock.advance(MINUTE)
    await rule(club, first.hand, director, "penalty", seat=0, points=100)
    club.clock.advance(MINUTE)
    await rule(club, last.hand, director, "penalty", seat=1, points=7)

    def differences(**when):
        found = hindsight(club, t.id, **when).standings
        return {s.player: d for s in found if (d := s.after.score - s.before.score)}

    moments = hindsight(club, t.id).moments
    assert [(m.kind, m.number) for m in moments] == [
        (k, n) for k in ("round", "ruling") for n in (1, 2)
    ]
    assert differences(version=moments[0].version) == {first.players[0]: -100}
    assert sum(differences(version=moments[1].version).values()) == -107
    assert differences() == differences(at=club.clock.now() - 1) == {last.players[1]: -7}
    assert differences(at=club.clock.now()) == {}
    assert hindsight(club, t.id, at=0).standings == []
