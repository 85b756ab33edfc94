"""Paper hands through the pages and the API, and in the audit."""

import json
import re
from io import BytesIO

import msgspec
import pytest
from msgspec.structs import replace

from application.audit.bundles import verify_bundle
from application.audit.verify import verify_store
from application.records.exporting import exported_records
from domain.games import GAMES
from domain.record import Record, actions_in, write_record
from tests.accounts.people import app_client, new_person
from tests.commands.running import run
from tests.directing.test_every_route import routes_of
from tests.events import settle
from tests.hall_lists.halls import long_list, seated
from tests.hall_results.facts import MADE, SET, anshan
from tests.hands import deal_for, played_out
from tests.views import assert_equal_to_rebuild
from tournaments.commands.paper import EnterSlip
from tournaments.commands.rounds import CloseRound
from tournaments.dealing import board_deal
from tournaments.plan import Stage
from web.app import create_app

pytestmark = pytest.mark.anyio

plain = msgspec.to_builtins


class Hall:
    """One round of two tables."""

    def __init__(self, club, app, director):
        self.club, self.app, self.director = club, app, director

    async def seat(self, scoring="points", hands=2, **plan):
        stages = [Stage(rounds=1, hands=hands, scoring=scoring)]
        self.id = await seated(self.club, long_list(8), stages=stages, min_players=8, **plan)
        return self

    @property
    def t(self):
        return self.club.tournaments.state(self.id)

    def table(self, number=1):
        return f"/tournaments/{self.id}/rounds/1/tables/{number}"

    def hands(self, table=1):
        return [result.hand for result in self.t.rounds[0].table(table).results]

    async def player(self, seat, table=1, role="player"):
        handle = self.t.entrants[self.t.rounds[0].table(table).seats[seat]].handle
        return app_client(self.app, await new_person(self.club, handle, role))

    async def slip(self, table, *reports, **more):
        body = {"after": 0, "reports": plain(reports), **more}
        return await self.director.post(f"/api/direct{self.table(table)}/slip", json=body)

    async def type(self, *lines, to="", after=0, columns=("trick_points", "last_trick")):
        names = ("soloist", "bid", *columns, "escapes")
        form = {"after": after} | {
            f"{board}-{name}": text
            for board, line in enumerate(lines, 1)
            for name, text in zip(names, line.split(), strict=False)
        }
        return await self.director.post(f"/direct{self.table()}{to}", data=form)

    async def correct(self, hand, report):
        await self.rule(hand, kind="correct", report=plain(report))

    async def rule(self, hand, **terms):
        address = f"/api/hands/{hand}/rulings"
        seen = (await self.director.post(address + "/preview", json=terms)).json()["seen"]
        body = {"terms": terms, "reason": "抄错了", "seen": seen}
        assert (await self.director.post(address, json=body)).status_code == 201


@pytest.fixture
def hall(club, app, director):
    return Hall(club, app, director)


def record_and_report(deal):
    _, *events = played_out(deal)
    report = GAMES[deal.game].scoresheet(deal.rules).report_of(events)
    return write_record(Record(deal, actions_in(events))), report


async def test_players_enter_confirm_and_disagree_through_the_api(hall):
    await hall.seat()
    declarer, defender, stranger = (
        await hall.player(0),
        await hall.player(1),
        await hall.player(0, 2),
    )
    api = "/api" + hall.table()
    await settle(hall.club)
    assert not hall.club.tables.by_id
    assert (await defender.get("/play")).headers["location"] == hall.table() + "/entry"
    assert hall.table() + "/entry" in (await defender.get(f"/tournaments/{hall.id}")).text

    entry = {"after": 0, "report": plain(MADE)}
    assert (await stranger.post(api + "/entry", json=entry)).status_code == 403
    waiting = (await declarer.post(api + "/entry", json=entry)).json()["waiting"]
    assert (waiting["settled"]["scores"], waiting["may_confirm"]) == ([3, -1, -1, -1], False)
    await defender.post(api + "/confirmation", json={"after": 0, "number": 1})
    await declarer.post(api + "/entry", json=entry | {"after": 1})
    own = {"after": 1, "number": 1, "report": plain(SET)}
    slip = (await defender.post(api + "/disagreement", json=own)).json()

    assert [(h["source"], h["case"]) for h in slip["hands"]] == [
        ("confirmed", None),
        ("disputed", 1),
    ]
    case = (await hall.director.get(f"/api/cases/{hall.id}/1")).json()
    assert case["as_expected"]["report"] == case["case"]["report"] == plain(SET)
    assert slip["done"] and (await defender.get("/play")).status_code == 200


async def test_the_desk_gets_every_fault_in_place_and_nothing_is_stored(hall):
    await hall.seat(hands=7)
    lines = ("0 50 42 1", "", "-", "1 45 20 1", "1 50 20 4", "1 50 20 1 x", "1 五十 20 1")
    page = await hall.type(*lines)

    assert page.status_code == 400 and hall.hands() == []
    assert "hand 1, 2, 3, 4, 5, 6, 7." in page.text and page.text.count('aria-invalid="true"') == 7
    for words in ("in fives", "line is empty", "dealt again:", "1, 2, 3.", "no escape", "“五十”"):
        assert words in page.text
    refused = await hall.slip(1, MADE, anshan(bid=45))
    assert refused.json()["message"].startswith("Report 2: Winning bid: “45”")


async def test_the_desk_types_pass_outs_escapes_and_buried_points(hall):
    await hall.seat(rules={"kitty_points": True})
    lines = ("-2 ６０ 45 3 25", "0 50 20 1 0 1*3")
    columns = ("trick_points", "last_trick", "buried_points")
    preview = await hall.type(*lines, to="/scores", columns=columns)
    assert "Trump dig with kang" in preview.text and hall.hands() == []

    answers = [(await hall.type(*lines, columns=columns)).status_code for _ in range(2)]
    assert answers == [303, 409]
    assert [(r.board, r.counted) for r in hall.t.rounds[0].table(1).results] == [
        (1, (0, 0, 0, 0)),
        (1, (15, 15, -45, 15)),
        (2, (3, -46, -1, -10)),
    ]


async def test_bendi_has_its_own_questions_on_every_form(hall):
    await hall.seat(game="bendi")
    player = await hall.player(2)
    page = (await player.get(hall.table() + "/entry")).text
    assert "Went out first" in page and "Passed out" not in page
    form = {"do": "claim", "after": 0, "soloist": 2, "bid": 3, "escape0": "bidding"}
    refused = await player.post(hall.table() + "/entry", data=form)
    assert (
        "Still to fill in: Went out first" in refused.text and 'value="3" checked' in refused.text
    )
    await player.post(hall.table() + "/entry", data=form | {"went_out": 2})

    assert 'name="1-escapes" value="0*"' in (await hall.director.get("/direct" + hall.table())).text
    assert "first speaker must bid" in (await hall.type("-", columns=["went_out"])).text
    await hall.type("2 3 2 0*", columns=["went_out"])
    assert hall.t.rounds[0].table(1).results[0].counted == (-12, -3, 9, -3)


async def test_a_sealed_board_reaches_only_its_table_and_a_desk_that_is_not_playing(hall):
    await hall.seat("matchpoints")
    playing, own = await hall.player(0, 2, "director"), await hall.player(0)
    await hall.slip(1, anshan(bid=65, points=0))
    (hand,) = hall.hands()

    assert "+36" in (await hall.director.get("/direct" + hall.table())).text
    assert "Shutout" in (await own.get(hall.table() + "/entry")).text
    for path in (f"/direct{hall.table()}", f"/api{hall.table()}/slip", hall.table() + "/entry"):
        assert (await playing.get(path)).status_code == 403
    guess = {"after": 0, "reports": [plain(MADE)]}
    assert (await playing.post(f"/api/direct{hall.table()}/slip", json=guess)).status_code == 403
    assert (await playing.get(f"/direct{hall.table(2)}")).status_code == 200
    for part in ("", "/receipt", "/correction", "/record", "/deal"):
        assert (await playing.get(f"/hands/{hand}{part}")).status_code == 404
    home = f"/tournaments/{hall.id}"
    for path in (hall.table(), "/api" + hall.table(), f"/api{home}/results.csv", "/hands"):
        assert "hutout" not in (await playing.get(path)).text

    await hall.slip(2, MADE)
    assert "Shutout" in (await playing.get(f"{home}/rounds/1/boards/1")).text


async def test_every_route_about_a_hand_copes_with_one_that_has_no_cards(hall):
    await hall.seat()
    await hall.slip(1, SET)
    (hand,), player = hall.hands(), await hall.player(0)
    objection = {"text": "是成牌", "expected": 3}
    assert (await player.post(f"/api/hands/{hand}/dispute", json=objection)).status_code == 201

    paths = [p for method, p in routes_of(hall.app) if method == "GET" and "/hands/{" in p]
    for path in [*paths, f"/cases/{hall.id}/1", f"/api/cases/{hall.id}/1"]:
        answer = await hall.director.get(re.sub(r"\{\w+\}", hand, path))
        assert answer.status_code < 500, path
    assert "move" not in (await (await hall.player(1)).get(f"/hands/{hand}/dispute")).text
    assert (await player.get(f"/api/hands/{hand}/record")).json()["code"] == "hand_has_no_cards"
    assert "105 − 50 = 55" in (await player.get(f"/hands/{hand}")).text
    ledger = f"/players/{hall.t.rounds[0].table(1).seats[0]}"
    for path in (f"/hands/{hand}", hall.table(), ledger, f"/api/tournaments/{hall.id}/results.csv"):
        assert "Entered at the desk" in (await player.get(path)).text
    assert (await player.get(f"/api{ledger}/ledger/anshan")).json()["items"][0]["source"] == "desk"


async def test_a_record_is_checked_then_replayed_and_exported(hall, tmp_path):
    await hall.seat()
    record, report = record_and_report(deal_for("anshan", "2"))
    await hall.slip(1, replace(report, soloist=(report.soloist + 1) % 4), MADE)
    hand, player, stranger = hall.hands()[0], await hall.player(0), await hall.player(0, 2)
    address = f"/api/hands/{hand}/record"

    async def refusal(client, content):
        return (await client.put(address, content=json.dumps(content))).json()["code"]

    assert await refusal(stranger, record) == "forbidden"
    assert await refusal(player, record) == "record_differs"
    assert await refusal(player, [record, record]) == "one_record_needed"
    assert await refusal(player, record | {"kitty": "SA"}) in ("deal_differs", "deal_lacks")
    other_game = record_and_report(deal_for("bendi", "1"))[0]
    assert await refusal(player, other_game) == "record_of_another_game"
    assert list(exported_records(hall.club)) == []

    await hall.correct(hand, report)
    file = {"file": BytesIO(json.dumps(record).encode())}
    assert (await player.post(f"/hands/{hand}/record", files=file)).status_code == 303
    assert await refusal(player, record) == "has_a_record"
    assert "Move by move" in (await player.get(f"/hands/{hand}")).text
    assert len((await player.get(f"/api/hands/{hand}/frames")).json()) == len(record["actions"]) + 1
    (exported,) = exported_records(hall.club)
    assert (exported["id"], exported["actions"]) == (hand, record["actions"])
    again = run("import", "-", "--data", tmp_path / "club", input=json.dumps(exported))
    assert (again.exit_code, hall.club.store.last(hand)) == (0, None)


async def test_a_record_is_flagged_while_the_facts_differ_from_it(hall):
    await hall.seat()
    record, report = record_and_report(deal_for("anshan", "2"))
    await hall.slip(1, report)
    (hand,), get = hall.hands(), hall.director.get
    address = f"/api/hands/{hand}/record"

    async def flags():
        on_page = "no longer agrees" in (await get(f"/hands/{hand}")).text
        in_api = (await get(f"/api/hands/{hand}")).json()["paper"].get("record_outdated")
        return [on_page, in_api, "record_outdated" in (await get(address)).json()]

    await hall.director.put(address, json=record)
    await hall.correct(hand, replace(report, soloist=(report.soloist + 1) % 4))
    assert await flags() == [True] * 3
    assert (await hall.director.put(address, json=record)).json()["code"] == "record_differs"
    await hall.rule(hand, kind="reverse", reverses=1)
    assert await flags() == [False] * 3


async def test_lists_and_statistics_follow_corrected_facts_and_their_reversal(hall, club):
    async def told():
        await club.follower.caught_up()
        one, career = club.reads.hands.get(hand), club.reads.careers.of(second, "anshan")
        counts = career.roles["soloist"].hands, career.escapes.hands
        return one.outcome, one.soloist, one.bid, one.escaped, *counts

    await hall.seat()
    await hall.slip(1, MADE)
    (hand,), second = hall.hands(), hall.t.rounds[0].table(1).seats[1]

    await hall.correct(hand, anshan(1, 60, 45, escapes=[(1,)]))
    assert await told() == ("set", 1, 60, True, 1, 1)
    await hall.rule(hand, kind="reverse", reverses=1)
    assert await told() == ("made", 0, 50, False, 0, 0)
    assert_equal_to_rebuild(club)


async def test_a_player_cannot_shed_unentered_hands_by_withdrawing(hall):
    await hall.seat()
    loser, entry = await hall.player(0), f"/api/tournaments/{hall.id}/entry"

    assert (await loser.delete(entry)).json()["code"] == "withdraw_at_the_desk"
    await hall.slip(1, SET, SET)
    assert (await loser.delete(entry)).is_success


async def test_the_desk_cannot_give_a_leavers_hands_to_the_stand_in(hall):
    await hall.seat(hands=3)
    leaver = hall.t.rounds[0].table(1).seats[0]
    console = f"/direct/tournaments/{hall.id}?player={leaver}"

    async def withdraw(**typed):
        return await hall.director.post(console, data={"do": "leave", "player": leaver, **typed})

    assert "how many hands" in (await withdraw()).text
    assert "played: 2. Entered for table 1: 0." in (await withdraw(played="２")).text
    await hall.slip(1, SET, SET)
    assert (await withdraw(played="2")).status_code == 303
    slip = (await hall.slip(1, MADE, after=2)).json()

    assert [hand["seats"][0]["player"] == leaver for hand in slip["hands"]] == [True, True, False]


async def test_a_duplicate_record_must_have_the_boards_cards(hall):
    await hall.seat("mean", hands=1)
    record, report = record_and_report(board_deal(hall.t, hall.t.rounds[0], 1))
    await hall.slip(1, report)
    await hall.slip(2, report)
    address, elsewhere = f"/api/hands/{hall.hands()[0]}/record", deal_for("anshan", "2")

    refused = await hall.director.put(address, json=record_and_report(elsewhere)[0])
    assert refused.json()["code"] == "record_of_another_deal"
    assert (await hall.director.put(address, json=record)).status_code == 204


async def test_receipts_bundles_and_verify_take_paper_hands(either_club, database_url, tmp_path):
    club, app = either_club, create_app(either_club)
    hall = Hall(club, app, app_client(app, await new_person(club, "裁判甲", "director")))
    await hall.seat("mean")
    get = hall.director.get
    record, report = record_and_report(board_deal(hall.t, hall.t.rounds[0], 1))
    declarer, defender = await hall.player(0, 2), await hall.player(1, 2)
    await hall.slip(1, report, MADE)
    await declarer.post(f"/api{hall.table(2)}/entry", json={"after": 0, "report": plain(MADE)})
    own = {"after": 0, "number": 1, "report": plain(SET), "text": "破了"}
    await defender.post(f"/api{hall.table(2)}/disagreement", json=own)
    await hall.director.post(f"/api/direct/tournaments/{hall.id}/rounds/1/stop")
    await club.tournaments.execute(hall.id, CloseRound(1), None)
    first, second = hall.hands()
    receipt = (await get(f"/api/hands/{second}/receipt")).json()
    await hall.director.put(f"/api/hands/{first}/record", json=record)
    await hall.correct(second, SET)

    assert [line["score"] for line in receipt["lines"]] == ["3", "-1", "-1", "-1"]
    check = (await hall.director.post("/api/receipts/check", json=receipt)).json()
    assert (check["finding"], check["now"][0]["score"]) == ("confirmed", "-3")
    (tmp_path / "bundle").write_bytes((await get(f"/api/tournaments/{hall.id}/bundle")).content)
    for audit in verify_bundle(tmp_path / "bundle"), verify_store(tmp_path / "club", database_url):
        assert (audit.faults, audit.hands) == ([], 3)
    assert_equal_to_rebuild(club)


async def test_verify_scores_the_facts_again(hall, tmp_path):
    await hall.seat()

    def forged(t):
        entered, opened = EnterSlip(1, 2, "desk", 0, (MADE,)).decide(t, 0)
        return [replace(entered, report=SET), opened]

    await hall.club.tournaments.write(await hall.club.tournaments.open(hall.id), forged)
    await hall.club.follower.caught_up()
    assert [fault.code for fault in verify_store(tmp_path / "club").faults] == ["decision_differs"]
