"""What the console warns of, and what it does not."""

import pytest

from domain.restores import RESTORES_STREAM, Restored
from tests.clock import DAY
from tests.directing.desk import read, tell
from tests.events import add_players, announce, plan_for, settle
from tournaments.plan import Stage

pytestmark = pytest.mark.anyio


async def test_players_who_are_still_in_another_event_are_named(club, director):
    players = await add_players(club, 9, bot=False)
    morning = await announce(club, plan_for(automatic=False), players[:4])
    afternoon = await announce(club, plan_for(automatic=False), players[3:])
    name = club.reads.players.get(players[3]).handle

    async def console():
        return (await director.get(f"/direct/tournaments/{afternoon}")).text

    assert "another event" not in await console()
    await tell(director, morning, "start")
    assert f"a start now leaves them out: {name}<" in await console()
    assert "But 1 of those players" in await console()
    await tell(director, afternoon, "start")
    assert f"still playing in another event: {name}<" in await console()
    await tell(director, morning, "leave", player=players[3])
    assert "another event" not in await console()


async def test_for_a_day_after_a_restore_the_desk_says_what_is_lost(club, director):
    assert 'id="restored"' not in (await director.get("/direct")).text
    restores = await club.writer.open(RESTORES_STREAM, None, lambda *_: None)
    await club.writer.execute(restores, lambda _: [Restored(club.clock.now(), 1)], "person")

    assert "Enter again whatever came later" in (await director.get("/direct")).text
    club.clock.advance(DAY + 1)
    assert 'id="restored"' not in (await director.get("/direct")).text


async def test_meeting_again_is_no_flaw_at_a_single_table(club, director):
    plan = plan_for(automatic=False, stages=[Stage(rounds=2, hands=1)])
    id = await announce(club, plan, await add_players(club, 4, bot=True))
    await tell(director, id, "start")
    for _ in ("publish", "close"):
        await settle(club)
        await tell(director, id, **(await read(director, id))["next"]["command"])
    await settle(club)

    draft = await read(director, id, "draft")
    assert (draft["repeats"], (await read(director, id))["rounds_begun"]) == (0, 1)
