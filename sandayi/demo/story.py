"""What happens in the demo: two tournaments, an escape, two disputes and a series to come."""

import asyncio
from collections.abc import Callable
from hashlib import sha256

from application.club import Club
from application.players import add_player
from domain.players import player_id
from sandayi.demo import plans
from sandayi.demo.cast import DIRECTOR, PLAYER, bot_handles, demo_move
from tournaments.commands.disputes import Object, RuleOnHand
from tournaments.commands.roster import Enter
from tournaments.disputes import Decision, Objection
from tournaments.plan import Plan
from tournaments.state import AFTER_PLAY, Result, Tournament

BOTS_IN_NEXT_EVENT = 7

_DIRECTOR, _PLAYER = player_id(DIRECTOR), player_id(PLAYER)


def hands_to_play(players: int) -> int:
    stages = (*plans.anshan_open().stages, *plans.bendi_duplicate(players).stages)
    return sum(stage.rounds * stage.hands * -(-(stage.cut or players) // 4) for stage in stages)


async def tell(club: Club, players: int, seed: str, done: Callable[[int], None]) -> list[str]:
    """Gives the ids of the two tournaments. `done` hears how many hands have been played."""
    bots = bot_handles(players - 1)
    await _found_club(club, bots)
    ids = [
        await _announce(club, plan, [PLAYER, *bots], seed)
        for plan in (plans.anshan_open(), plans.bendi_duplicate(players))
    ]
    usual, club.tables.choose = club.tables.choose, demo_move
    while await club.scheduler.tick():
        await club.writer.idle()
        anshan, bendi = states = [club.tournaments.state(id) for id in ids]
        done(sum(table.boards_done for t in states for r in t.rounds for table in r.tables))
        if bendi.rounds and bendi.rounds[0].closed and not bendi.docket.cases:
            await _uphold_a_dispute(club, bendi)
        if anshan.status in AFTER_PLAY and not anshan.docket.cases:
            await _dispute_the_fine(club, anshan)
    club.tables.choose = usual
    await _plan_saturdays(club, bots[:BOTS_IN_NEXT_EVENT])
    return ids


async def _found_club(club: Club, bots: list[str]) -> None:
    await club.accounts.members.change_settings(plans.SETTINGS)
    await club.accounts.members.add([DIRECTOR, PLAYER])
    await club.accounts.grant(_DIRECTOR, "administrator")
    await asyncio.gather(*(add_player(club.writer, bot, "system", bot=True) for bot in bots))


async def _announce(club: Club, plan: Plan, handles: list[str], seed: str) -> str:
    secret = sha256(ascii((plan.game, seed)).encode()).hexdigest()
    id = await club.tournaments.announce(plan, club.clock.now(), _DIRECTOR, secret=secret)
    await _enter_as_bots(club, id, handles)
    return id


async def _enter_as_bots(club: Club, id: str, handles: list[str]) -> None:
    stream = await club.tournaments.open(id)
    entries = [Enter(player_id(handle), handle, bot=True, by_director=True) for handle in handles]
    await asyncio.gather(*(club.tournaments.send(stream, entry, _DIRECTOR) for entry in entries))


def _own_first_round(t: Tournament) -> list[Result]:
    return [result for _, result in t.rounds[0].results() if _PLAYER in result.players]


async def _uphold_a_dispute(club: Club, t: Tournament) -> None:
    hand = _own_first_round(t)[-1].hand
    objection = Objection("这副牌打到一半，旁边有人报出了别人的牌。", move=12)
    await club.tournaments.execute(t.id, Object(hand, _PLAYER, objection), _PLAYER)
    ruling = Decision("void", "情况属实，这副牌作废。", after=0, case=1)
    await club.tournaments.execute(t.id, RuleOnHand(hand, _DIRECTOR, ruling), _DIRECTOR)


async def _dispute_the_fine(club: Club, t: Tournament) -> None:
    result = next(result for result in _own_first_round(t) if any(result.fines))
    seat = result.players.index(_PLAYER)
    unfined = result.scores[seat] + result.fines[seat]
    objection = Objection("我不是逃跑，是手机没电了。请免除罚分。", expected=unfined)
    await club.tournaments.execute(t.id, Object(result.hand, _PLAYER, objection), _PLAYER)


async def _plan_saturdays(club: Club, bots: list[str]) -> None:
    id = await club.calendar.plan(*plans.saturday_series(club.clock.now()), _DIRECTOR)
    series = await asyncio.to_thread(club.calendar.state, id)
    await _enter_as_bots(club, next(iter(series.occurrences)), bots)
    await club.scheduler.tick()
    await club.follower.caught_up()
