"""After a restore nobody is dealt cards that the lost time may have shown."""

import json

import pytest

from application.audit.bundles import verify_bundle
from application.audit.verify import verify_store
from application.backups.making import existing_club
from domain.errors import Refused
from domain.events import Dealt
from domain.hand import ABANDONED
from sandayi.wiring import open_club
from tests.accounts.people import app_client, new_person
from tests.audit.checks import assert_verifies
from tests.backups.clubs import back_up, opened, restore, where
from tests.clock import FakeClock
from tests.commands.running import run
from tests.events import add_players, announce, plan_for, play_until, settle
from tests.live.wire import connect
from tests.rooms.visits import ANSHAN, Site
from tournaments.commands.life import Pause, Resume, Start
from tournaments.commands.paper import StopTables
from tournaments.commands.play import StartHand
from tournaments.commands.restores import RenewSecret
from tournaments.dealing import board_deal
from tournaments.plan import Stage
from tournaments.scoring import sheet_of
from tournaments.timetable import BETWEEN_HANDS
from web.app import create_app
from web.hall_lists.deals import boards_of

pytestmark = pytest.mark.anyio


def duplicate(rounds, **terms):
    stages = [Stage(rounds=rounds, hands=3, scoring="matchpoints")]
    return plan_for(stages=stages, min_players=8, **terms)


@pytest.fixture
def restored(tmp_path):
    """Opens the club that `b.zip` holds, in a new folder."""

    def restored(folder="new"):
        restore(tmp_path / "b.zip", tmp_path / folder)
        return opened(tmp_path / folder)

    return restored


def deals_in(club, after=0):
    pages = club.store.pages(after, club.store.end(), [Dealt.topic])
    return [entry.event for page in pages for entry in page]


def cards(deals):
    return {deal.hands for deal in deals}


async def until(club, id, reached):
    while not ((t := club.tournaments.state(id)).rounds and reached(t.rounds[-1])):
        await club.scheduler.tick()
        await club.writer.idle()
    return t


@pytest.mark.parametrize("moment", ["announced", "named"])
async def test_a_tournament_that_ended_since_shares_no_deal_with_its_second_run(
    club, tmp_path, restored, moment
):
    plan = plan_for(stages=[Stage(rounds=1, hands=2)])
    id = await announce(club, plan, await add_players(club, 4), starts_in=0)
    if moment == "named":  # A hand that has begun, and whose deal is still owed.
        await until(club, id, lambda _round: True)
        await club.tournaments.execute(id, StartHand(1, 1, "h" + "0" * 24), None)
    back_up(club, tmp_path / "b.zip")
    first = await play_until(club, id)

    with restored() as again:
        end = again.store.end()
        await again.scheduler.resume()
        await again.tournaments.execute(id, Start() if moment == "announced" else Resume(), None)
        second = await play_until(again, id)
        dealt = deals_in(again, end)
        assert len(dealt) >= 2 and not cards(dealt) & cards(deals_in(club))
        assert first.commitment not in {deal.proof.commitment for deal in dealt}
        assert second.rounds[0].drawn == first.rounds[0].drawn
        outcomes = [result.outcome for _, result in second.rounds[0].results()]
        assert outcomes.count(ABANDONED) == (moment != "announced")
        assert assert_verifies(again).deals_recomputed == len(outcomes)


async def test_boards_that_one_table_has_had_are_void_at_the_others(club, tmp_path, restored):
    """The table of bots is two boards ahead of the table with a person."""
    players = [(await new_person(club, "王芳")).id, *await add_players(club, 7)]
    id = await announce(club, duplicate(1), players, starts_in=0)
    await until(club, id, lambda round: max(table.boards_done for table in round.tables) == 2)
    back_up(club, tmp_path / "b.zip")
    t = club.tournaments.state(id)
    seen = cards(board_deal(t, t.rounds[0], board) for board in (1, 2, 3))

    with restored() as again:
        end, player = again.store.end(), await new_person(again, "王芳")
        client, entry = app_client(create_app(again), player), f"/api/tournaments/{id}/entry"
        assert again.tournaments.state(id).rounds[0].boards_open == 2
        card = (await client.get(f"/api/tournaments/{id}/players/{player.id}")).json()
        assert [line["kind"] for line in card["legs"][0]["rounds"][0]["lines"]] == ["average"] * 2
        assert "Give new lucky words" in (await client.get(f"/tournaments/{id}")).text
        assert (await client.post(entry + "/words", json={"words": "再来"})).status_code == 200
        refused = await client.post(entry + "/words", json={"words": "又来"})
        assert refused.json()["code"] == "no_new_words_now"
        hidden = again.tournaments.state(id).dealing_secret
        for path in ("/api/tournaments/{}", "/tournaments/{}/proof", "/tournaments/{}/terms"):
            assert hidden not in (await client.get(path.format(id))).text

        await again.tournaments.execute(id, Resume(), None)
        await settle(again)
        again.clock.advance(BETWEEN_HANDS)
        await settle(again)
        again.tables.of(player.id)[0].set_auto(player.id, True)
        t = await play_until(again, id, step=2_000)
        third = deals_in(again, end)
        assert not cards(third) & seen
        assert [deal.placing.board for deal in third] == [3, 3]
        assert cards(third) == cards([board_deal(t, t.rounds[0], 3)])
        assert third[0].proof.contributions != (t.rounds[0].words,)  # The new words went in.
        lines = sheet_of(t.rounds[0]).lines[player.id]
        assert [line.kind for line in lines] == ["average", "average", "hand"]
        assert {line.value for line in lines} == {lines[2].value}

        assert_verifies(again)
        secrets = set()
        for _, result in t.rounds[0].results():
            deal = (await client.get(f"/api/hands/{result.hand}/deal")).json()
            assert deal["secret_fits"] and deal["cards_fit"]
            secrets.add(deal["secret"])
        assert secrets == {t.secret, hidden}
        assert hidden in (await client.get(f"/tournaments/{id}/proof")).text
        card = await client.get(f"/tournaments/{id}/players/{player.id}")
        assert "This board was voided" in card.text
        (tmp_path / "t.gz").write_bytes((await client.get(f"/api/tournaments/{id}/bundle")).content)
    report = verify_bundle(tmp_path / "t.gz")
    assert (report.faults, [one.code for one in report.notices]) == ([], ["secret_renewed"])


async def test_a_halls_boards_stay_for_its_round_and_are_new_after_it(club, tmp_path, restored):
    players = await add_players(club, 8, bot=False)
    id = await announce(club, duplicate(2, venue="hall"), players, starts_in=0)

    async def second_round(club):
        await club.tournaments.execute(id, StopTables(1), None)
        return boards_of(await until(club, id, lambda round: round.number == 2), 2, "director")

    before = await until(club, id, lambda _round: True)
    back_up(club, tmp_path / "b.zip")
    printed = await second_round(club)
    with restored() as again:
        t = await again.tournaments.execute(id, Resume(), None)
        assert board_deal(t, t.rounds[0], 3) == board_deal(before, before.rounds[0], 3)
        with pytest.raises(Refused, match="deal_sheets_from_before_restore"):
            boards_of(t, 1, "director")
        assert not any(board in printed for board in await second_round(again))
        assert_verifies(again)


async def test_a_rooms_hand_is_stopped_and_its_table_deals_afresh(club, tmp_path, restored):
    site = await Site.at(club)
    wires = await site.dealt(ANSHAN)
    await wires[0].move("bid 70")
    table, hand = wires[0].table, wires[0].hand["hand"]
    back_up(club, tmp_path / "b.zip")
    with restored() as again:
        async with again.running():
            site = await Site.at(again)
            assert again.history(hand).summary.outcome == ABANDONED
            replay = await app_client(site.app, site.people[0]).get(f"/hands/{hand}")
            assert "Stopped because the club was restored" in replay.text
            wires = [await connect(site.app, one, table["id"]) for one in site.people]
            assert wires[0].table["commitment"] != table["commitment"]
            await site.raise_hands(wires)
            assert site.deal(wires[0]).hands not in cards(deals_in(club))
        assert_verifies(again)


@pytest.mark.parametrize("new_database", ["postgresql"], indirect=True)
async def test_a_move_with_nothing_lost_leaves_the_hand_in_play(tmp_path, database_url):
    with open_club(tmp_path / "old", clock=FakeClock()) as club:
        id = await announce(club, plan_for(), await add_players(club, 4, bot=False), starts_in=0)
        await settle(club)
        before = club.tournaments.state(id)
        back_up(club, tmp_path / "b.zip")
    move = ["restore", tmp_path / "b.zip", "--nothing-lost", "--json"]
    move += where(tmp_path / "new", database_url)
    refused = run(*move)
    assert (refused.exit_code, "while a server was running" in refused.output) == (2, True)

    with existing_club(tmp_path / "old", None) as source:
        source.back_up(tmp_path / "b.zip", club.clock.now())
    assert json.loads(run(*move).stdout)["paused"] == {}
    with opened(tmp_path / "new", database_url) as moved:
        assert moved.tournaments.state(id) == before
        assert moved.store.last(before.rounds[0].tables[0].in_play.hand).version == 1
        assert moved.store.last("restores").event.nothing_lost
        assert_verifies(moved)


async def test_each_restore_of_one_backup_has_its_own_secret(club, tmp_path, restored):
    id = await announce(club, plan_for())
    back_up(club, tmp_path / "b.zip")
    with restored("one") as one, restored("two") as two:
        assert len({each.tournaments.state(id).dealing_secret for each in (club, one, two)}) == 3


async def test_a_new_secret_without_a_restore_is_a_fault(club):
    id = await announce(club, plan_for(), await add_players(club, 4, bot=False), starts_in=0)
    await until(club, id, lambda _round: True)
    renew = RenewSecret("cd" * 32, club.clock.now())
    with pytest.raises(Refused, match="not_due"):
        await club.tournaments.execute(id, renew, None)
    await club.tournaments.execute(id, Pause(), None)
    await club.tournaments.execute(id, renew, None)
    assert [fault.code for fault in verify_store(club.databases.folder).faults] == [
        "event_misplaced"
    ]
