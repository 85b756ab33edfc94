"""Clocks, stand-ins and escapes, at a tournament's tables."""

from contextlib import ExitStack

import pytest

from application.tables.table import BOT_PAUSE
from application.tournaments.host import table_id
from domain.events import Escaped, Move
from sandayi.wiring import open_club
from tests.accounts.people import app_client
from tests.clock import HOUR, MINUTE, SECOND, FakeClock
from tests.events import add_players, announce, plan_for, play_until, settle
from tests.live.wire import connect, play_on, quiet
from tournaments.commands.life import Pause, Resume
from tournaments.commands.roster import Leave
from tournaments.plan import Stage
from web.app import create_app

pytestmark = pytest.mark.anyio

GRACE = 3 * MINUTE


class Event:
    """A tournament of one table."""

    def __init__(self, club, id, people):
        self.club, self.id, self.app = club, id, create_app(club)
        self._by_id = {one.id: one for one in people}

    @classmethod
    async def start(cls, club, people, game="bendi", bots=(), **terms):
        players = [*(one.id for one in people), *bots]
        event = cls(club, await announce(club, plan_for(game, **terms), players, 0), people)
        await settle(club)
        return event

    @property
    def people(self):
        """By seat."""
        return [self._by_id[one.player] for one in self.table.setting.seats]

    @property
    def table(self):
        return self.club.tables.by_id[table_id(self.id, len(self.state.rounds), 1)]

    @property
    def state(self):
        return self.club.tournaments.state(self.id)

    async def sit(self, *seats):
        return [await connect(self.app, self.people[seat], self.table.id) for seat in seats]

    async def wait(self, milliseconds):
        self.club.clock.advance(milliseconds)
        await settle(self.club)
        await quiet(self.club)

    async def direct(self, command):
        await self.club.tournaments.execute(self.id, command, self.people[0].id)
        await self.wait(0)

    def moves(self):
        entries = self.club.store.read(self.table.hand.stream.id)
        return [(e.event.seat, e.stamped.by) for e in entries if isinstance(e.event, Move)]

    def escapes(self):
        pages = self.club.store.pages(0, self.club.store.end(), [Escaped.topic])
        return [(e.event.seat, e.stamped.by) for page in pages for e in page]

    async def play_hand(self, wires):
        """Those connected play unless a bot is standing in, which gets its moment."""
        hand = self.table.hand.stream
        while (turn := hand.state.turn) is not None:
            if self.table.time_left() is None:
                self.club.clock.advance(BOT_PAUSE)
            else:
                await wires[turn].move(await wires[turn].hinted())
            await quiet(self.club)
        await self.wait(0)


@pytest.fixture
def restarting(tmp_path):
    async def restart(event, down_for):
        event.club.tables.close()
        clock = FakeClock(event.club.clock.now() + down_for)
        event.club = clubs.enter_context(open_club(tmp_path / "club", clock=clock))
        await event.club.scheduler.resume()

    with ExitStack() as clubs:
        yield restart


async def test_a_bot_moves_when_the_clock_runs_out_and_until_the_player_takes_over(club, people):
    event = await Event.start(club, people)
    wires = await event.sit(0, 1, 2, 3)
    assert wires[1].hand["time_left"] == 60 * SECOND  # Twice the usual, with new cards.

    await event.wait(60 * SECOND - 1)
    assert event.moves() == []
    await event.wait(1)
    assert event.moves() == [(0, "clock")]
    assert wires[2].table["seats"][0]["stand_in"] == "auto"

    await event.play_hand(wires)
    await event.wait(8 * SECOND)
    assert wires[0].table["title"].endswith("2/2")
    assert wires[0].table["seats"][0]["stand_in"] == "auto"

    await wires[0].ask("auto", on=False)
    await play_on(club, wires, 8)
    assert (0, "person") in event.moves() and (0, "clock") not in event.moves()
    assert event.escapes() == []


async def test_nothing_that_a_player_or_spectator_does_winds_the_clock_back(club, people):
    event = await Event.start(club, people)
    (wire,) = await event.sit(0)
    await event.wait(500)
    await wire.ask("auto", on=True)
    await wire.ask("auto", on=False)
    await event.wait(20 * SECOND)
    await wire.hang_up()

    (wire,) = await event.sit(0)
    assert wire.hand["time_left"] == 39_500


async def test_leaving_needs_the_fine_to_have_been_seen(club, people):
    event = await Event.start(club, people)
    wires = await event.sit(0, 1, 2, 3)
    leaver, hand = wires[2], wires[2].hand["hand"]

    unseen = await leaver.ask("leave", hand=hand)
    assert (unseen["code"], unseen["parameters"]) == ("fine_not_accepted", {"fine": 9})
    assert leaver.hand["fine"] == 9 and event.escapes() == []

    done = await leaver.ask("leave", id="bye", hand=hand, fine=9)
    assert await leaver.ask("leave", id="bye", hand=hand, fine=9) == done
    await leaver.ask("auto", on=False)
    assert (await leaver.move("pass"))["code"] == "bot_has_seat"

    await event.play_hand(wires)
    assert {by for seat, by in event.moves()[1:] if seat == 2} == {"bot"}
    assert event.state.rounds[0].tables[0].results[0].fines == (0, 0, 9, 0)

    await event.wait(8 * SECOND)
    assert await leaver.ask("leave", id="bye", hand=hand, fine=9) == done
    assert event.escapes() == [(2, "person")]
    assert leaver.table["seats"][2]["stand_in"] is None


async def test_the_grace_period_runs_from_the_deal_and_from_each_disconnection(club, people):
    event = await Event.start(club, people, move_seconds=600)
    wires = await event.sit(0, 1, 2)
    await event.wait(GRACE - 1)
    assert event.escapes() == []
    await wires[1].hang_up()
    await event.wait(1)
    assert event.escapes() == [(3, "clock")]  # Who never came.

    await event.wait(GRACE - 2)
    (back,) = await event.sit(1)
    (second_tab,) = await event.sit(2)
    await back.hang_up()
    await second_tab.hang_up()
    await event.wait(GRACE - 1)
    assert event.escapes() == [(3, "clock")]
    await event.wait(1)
    assert event.escapes() == [(3, "clock"), (1, "clock")]


async def test_one_absence_is_fined_once_through_hands_rounds_and_restarts(
    club, people, restarting
):
    bots = await add_players(club, 3)
    event = await Event.start(club, people[:1], "anshan", bots, move_seconds=600)
    await event.wait(GRACE)
    assert len(event.escapes()) == 1

    for _ in range(2):
        await restarting(event, HOUR)
        await event.wait(2 * GRACE)
        await event.wait(2 * GRACE)
        await event.play_hand([])
    await play_until(event.club, event.id, step=GRACE)
    assert len(event.escapes()) == 1


async def test_looking_in_on_a_later_hand_and_leaving_again_is_the_same_absence(club, people):
    event = await Event.start(club, people, move_seconds=600)
    wires = await event.sit(0, 1, 2)
    await event.wait(GRACE)
    await event.play_hand(wires)
    await event.wait(8 * SECOND)

    (late,) = await event.sit(3)
    assert "fine" not in late.hand
    assert (await late.ask("leave", hand=late.hand["hand"]))["type"] == "done"
    assert len(event.escapes()) == 1

    await late.ask("auto", on=False)
    assert late.hand["fine"] == 9


async def test_someone_who_returns_and_goes_again_is_fined_again(club, people):
    event = await Event.start(club, people, move_seconds=600)
    wires = await event.sit(0, 1, 2)
    await event.wait(GRACE)
    await event.play_hand(wires)
    (late,) = await event.sit(3)
    assert late.table["seats"][3]["stand_in"] == "absent"
    await late.ask("auto", on=False)
    await late.hang_up()

    await event.wait(8 * SECOND)
    await event.wait(GRACE - 1)
    assert len(event.escapes()) == 1
    await event.wait(1)
    assert event.escapes() == [(3, "clock")] * 2


async def test_a_pause_is_held_against_nobody(club, people):
    event = await Event.start(club, people, move_seconds=600)
    wires = await event.sit(0, 1, 2)
    await event.wait(2 * MINUTE)
    await event.direct(Pause())
    assert wires[0].table["paused"] and "time_left" not in wires[0].hand
    assert (await wires[0].move("bid 3"))["code"] == "paused"

    await event.wait(HOUR)
    await event.direct(Resume())
    assert wires[0].hand["time_left"] == 600 * SECOND
    await event.wait(MINUTE - 1)
    assert event.moves() == []
    await event.wait(1)
    assert event.escapes() == [(3, "clock")]


async def test_an_outage_is_held_against_nobody_and_keeps_the_stand_ins(club, people, restarting):
    event = await Event.start(club, people, move_seconds=100)
    wires = await event.sit(0, 1, 2, 3)
    await wires[0].ask("auto", on=True)
    await event.wait(BOT_PAUSE)
    while event.table.hand.stream.state.turn == 0:
        await event.wait(BOT_PAUSE)
    await wires[3].hang_up()
    await event.wait(99 * SECOND)
    before = event.moves()

    await restarting(event, HOUR)
    await event.wait(GRACE - 1)
    assert event.moves() == before
    assert event.table.stand_ins == {event.people[0].id: "auto"}


async def test_withdrawing_in_mid_hand_is_no_way_round_the_fine(club, app, people):
    event = await Event.start(club, people)
    (wire,) = await event.sit(0)
    client, entry = app_client(app, event.people[0]), f"/api/tournaments/{event.id}/entry"
    assert (await client.delete(entry)).json()["code"] == "leave_table_first"

    await wire.ask("leave", hand=wire.hand["hand"], fine=9)
    assert (await client.delete(entry)).is_success


async def test_a_bot_finishes_for_a_player_whom_a_director_withdraws(club, app, people):
    event = await Event.start(club, people)
    wires = await event.sit(0, 1, 2, 3)
    await event.direct(Leave(event.people[0].id))

    assert (await wires[0].move("bid 3"))["code"] == "bot_has_seat"
    assert wires[0].latest["places"]["places"] == []
    await event.wait(BOT_PAUSE)
    assert event.moves() == [(0, "bot")]
    assert (await app_client(app, event.people[0]).get("/play")).headers["location"] == "/rooms"


async def test_play_leads_to_the_table_and_between_rounds_to_the_standings(club, app, people):
    plan = plan_for("bendi", [Stage(rounds=2, hands=1)], break_seconds=60)
    id = await announce(club, plan, [one.id for one in people], starts_in=MINUTE)
    browser, usher = app_client(app, people[0]), await connect(app, people[0])
    assert "Round 1 starts in" in (await browser.get("/play")).text

    event = Event(club, id, people)
    await event.wait(MINUTE)
    assert usher.latest["places"]["places"][0]["table"] == f"{id}-1-1"
    assert (await browser.get("/play")).headers["location"] == f"/play/{id}-1-1"

    wires = await event.sit(0, 1, 2, 3)
    await event.play_hand(wires)
    assert wires[0].latest["closed"]["code"] == "table_closed" and wires[0].hand["result"]
    waiting = (await browser.get(f"/play/{id}-1-1", follow_redirects=True)).text
    assert "Round 2 starts in" in waiting and "Your place" in waiting

    await event.wait(MINUTE)
    assert usher.latest["places"]["places"][0]["table"] == f"{id}-2-1"
