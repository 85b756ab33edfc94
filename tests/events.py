"""Running tournaments in tests, through the club's own services and a fake clock."""

import asyncio

from application.players import add_player
from domain.players import player_id
from tests.clock import HOUR, SECOND
from tournaments.plan import Plan, Stage


def plan_for(game="anshan", stages=None, **terms):
    stages = stages or [Stage(rounds=2, hands=2)]
    terms = {"name": "周六赛", "check_in_minutes": 0, "break_seconds": 0} | terms
    return Plan(game=game, stages=tuple(stages), **terms)


async def add_players(club, count, bot=True, prefix="选手"):
    handles = [f"{prefix}{number}" for number in range(1, count + 1)]
    await asyncio.gather(*(add_player(club.writer, h, "system", bot=bot) for h in handles))
    await club.follower.caught_up()
    return [player_id(handle) for handle in handles]


async def announce(club, plan, players=(), starts_in=HOUR):
    id = await club.tournaments.announce(plan, club.clock.now() + starts_in, None, secret="ab" * 32)
    for player in players:
        await club.tournaments.enter(id, player, None, by_director=True)
    return id


async def settle(club):
    """Does all that is due without moving the clock. Tables of four bots play to their end."""
    await club.writer.idle()
    while await club.scheduler.tick():
        await club.writer.idle()
    await club.follower.caught_up()


async def play_until(club, id, status="provisional", step=60 * SECOND, most_steps=2_000):
    for _ in range(most_steps):
        await settle(club)
        if club.tournaments.state(id).status == status:
            return club.tournaments.state(id)
        club.clock.advance(step)
    raise AssertionError(f"stuck at {club.tournaments.state(id).status}")


async def played_tournament(club, count=8, status="provisional", **plan):
    """A whole tournament of bots, in a club with a `FakeClock`."""
    id = await announce(club, plan_for(**plan), await add_players(club, count), starts_in=0)
    return await play_until(club, id, status)
