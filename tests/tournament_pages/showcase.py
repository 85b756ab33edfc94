"""A club with a tournament of every kind and in every state."""

from datetime import datetime
from types import SimpleNamespace

from tests.accounts.people import make_public, new_person
from tests.clock import DAY, HOUR
from tests.events import add_players, announce, plan_for, play_until, settle
from tournaments.commands.disputes import RuleOnHand, RuleOnPlayer
from tournaments.commands.life import Cancel
from tournaments.commands.roster import Leave
from tournaments.disputes import Decision
from tournaments.plan import Stage
from tournaments.series import Recurrence

MARKUP = "<b>甲</b>,;"


async def fill(club):
    """`ids` has the tournaments by what they show. `me` plays in "live"."""
    make_public(club)
    bots, ids = await add_players(club, 12), {}
    me, director = await new_person(club, "王芳"), await new_person(club, "李强", "director")

    async def played(key, players, *stages, **terms):
        ids[key] = await announce(club, plan_for(stages=stages, **terms), players, starts_in=0)
        return await play_until(club, ids[key])

    async def rule(command, t, subject, kind, **terms):
        after = len(club.tournaments.state(t.id).docket.rulings)
        decision = Decision(kind, "核对无误", after, **terms)
        await club.tournaments.execute(t.id, command(subject, director.id, decision), director.id)

    final = Stage(rounds=1, hands=1, cut=4, carry_over=True)
    terms = {"odd_players": "byes", "bye_score": 3, "prizes": ("奖杯", MARKUP), "name": "新年杯"}
    cup = await played("cup", bots[:10], Stage(rounds=2, hands=2), final, **terms)
    hand = cup.rounds[0].tables[0].results[-1]
    await rule(RuleOnHand, cup, hand.hand, "correct", scores=(33, -11, -11, -11))
    await rule(RuleOnPlayer, cup, hand.players[0], "penalty", points=5)
    await club.tournaments.execute(cup.id, Leave(bots[9], "disqualified", MARKUP), director.id)

    for scoring in ("matchpoints", "mean"):
        stage = Stage(rounds=1, hands=3, scoring=scoring)
        t = await played(scoring, bots, stage, min_players=8, name="复式赛")
        first, second, _ = (table.results[0].hand for table in t.rounds[0].tables)
        await rule(RuleOnHand, t, first, "void")
        await rule(RuleOnHand, t, second, "correct", scores=(33, -11, -11, -11))
    await played("knockout", bots[:7], Stage(format="knockout", hands=1), game="bendi")

    weekly = Recurrence(first=datetime.fromisoformat("2027-01-01T08:00"), time_zone="Asia/Shanghai")
    plan = plan_for(stages=[Stage(rounds=1, hands=1)], name="每周例赛")
    series = await club.calendar.plan(plan, weekly, None)
    first = next(iter(club.calendar.state(series).occurrences))
    for bot in bots[:4]:
        await club.tournaments.enter(first, bot, None, by_director=True)
    await play_until(club, first)

    plan = plan_for(name=MARKUP, description=MARKUP, max_players=4, check_in_minutes=30)
    ids["coming"] = await announce(club, plan, bots[:5], starts_in=DAY)
    ids["cancelled"] = await announce(club, plan_for(), starts_in=HOUR)
    await club.tournaments.execute(ids["cancelled"], Cancel(MARKUP), director.id)

    stage = Stage(rounds=2, hands=2, scoring="matchpoints")
    plan = plan_for(stages=[stage], min_players=8, round_minutes=40, name="周五复式赛")
    ids["live"] = await announce(club, plan, [me.id, *bots[:7]], starts_in=0)
    await settle(club)
    return SimpleNamespace(club=club, ids=ids, series=series, bots=bots, me=me, director=director)


def paths_in(t):
    """Below the tournament's own address, for pages and the API alike."""
    yield from ("", *(f"/players/{player}" for player in t.entrants))
    for round in t.rounds:
        yield f"/rounds/{round.number}"
        yield from (f"/rounds/{round.number}/tables/{table.number}" for table in round.tables)
        if round.terms.duplicate:
            yield from (f"/rounds/{round.number}/boards/{n + 1}" for n in range(round.terms.hands))
