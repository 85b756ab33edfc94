"""Pasted records, thinking times, a table's round, comparisons, comments and reviews."""

import json
import re
import time

import pytest

from application.audit.verify import verify_store
from application.study.comments import BURST
from domain import comments
from domain.bendi.events import CardsPlayed
from domain.events import Move, Passed
from domain.record import Record, actions_in, write_record
from tests.accounts.people import app_client, make_public, new_person
from tests.disputes.hearing import store, with_escape
from tests.events import played_tournament
from tests.hands import deal_for, played_out, store_hand
from tournaments.plan import Stage

pytestmark = pytest.mark.anyio

MARKUP = "</script><b>%(x)s"


def record_text(game="anshan", change=lambda actions: actions):
    deal, *events = played_out(deal_for(game, "0"))
    record = write_record(Record(deal, actions_in(events), ("东", MARKUP, "西", "北")))
    return json.dumps(record | {"actions": change(record["actions"])}, ensure_ascii=False)


def data_in(page, name="replay"):
    return json.loads(re.search(f'id="{name}-data">(.*?)</script>', page.text)[1])


@pytest.fixture
async def client(club, app):
    return app_client(app, await new_person(club, "王芳"))


async def test_a_pasted_record_is_replayed_and_not_stored(club, client):
    end, text = club.store.end(), record_text()
    file = (text + "\n" + record_text("bendi")).encode("gb18030")
    for sent, game in [
        ({"data": {"text": text}}, "anshan"),
        ({"data": {"number": 2}, "files": {"file": ("牌谱.jsonl", file)}}, "bendi"),
    ]:
        page = await client.post("/replay", **sent)
        replay = data_in(page)
        assert (replay["game"], replay["names"][0]) == (game, "东")
        assert replay["frames"][-1]["scores"] == list(played_out(deal_for(game, "0"))[-1].scores)
        assert MARKUP not in page.text
        assert "Thinking time" not in page.text
    assert club.store.end() == end


async def test_an_illegal_move_is_shown_where_it_was_made(client):
    text = record_text(change=lambda actions: actions[:20] + actions[21:])
    page = await client.post("/replay", data={"text": text})
    assert (data_in(page)["move"], len(data_in(page)["frames"])) == (20, 21)
    assert re.search(r'class="illegal"><span class="num">21<', page.text)
    answer = (await client.post("/api/replay", content=text)).json()
    assert (answer["illegal"]["move"], answer["illegal"]["code"]) == (21, "not_your_turn")
    assert answer["settlement"] is None
    unbegun = await client.post("/replay", data={"text": record_text(change=lambda _: [])})
    assert "stops before the hand ends" in unbegun.text


async def test_what_cannot_be_read_is_explained_and_given_back(client):
    for sent, said in [
        ({"data": {"text": " "}}, "Paste a record, or choose"),
        ({"data": {"text": '{"game": anshan}'}}, "line 1, column 10"),
        ({"data": {"text": record_text(change=lambda a: [*a[:2], "0 fly"])}}, "action 3"),
        ({"data": {"text": record_text(), "number": 2}}, "The text holds 1"),
        ({"files": {"file": ("a.png", b"\x89PNG\xff\xff\x00\x81\x00")}}, "not text"),
        ({"files": {"file": ("big", b" " * 1_100_000)}}, "too large"),
    ]:
        page = await client.post("/replay", **sent)
        assert (page.status_code // 100, said in page.text) == (4, True), said
    assert ">{&#34;x</textarea>" in (await client.post("/replay", data={"text": '{"x'})).text


async def test_thinking_time_runs_from_the_last_move_and_through_an_escape(club, client):
    hand = store(club, with_escape("anshan", 1, after_moves=10))
    moves = (await client.get(f"/api/hands/{hand}")).json()["moves"]
    assert [moves[n]["took"] for n in (0, 10)] == [1_500, None]
    assert moves[11]["took"] == moves[11]["at"] - moves[9]["at"]
    imported = store(club, played_out(deal_for("anshan", "0")), "imported", lambda _: "import")
    assert "Thinking time" in (await client.get(f"/hands/{hand}")).text
    assert "Thinking time" not in (await client.get(f"/hands/{imported}")).text


async def test_jumps_stop_before_each_lead(club, client):
    anshan = data_in(await client.get(f"/hands/{store(club, played_out(deal_for('anshan', '0')))}"))
    last = len(anshan["frames"]) - 1
    assert anshan["stops"] == list(range(last - 48, last, 4))

    events = played_out(deal_for("bendi", "0"))
    moves = [event for event in events if isinstance(event, Move)]
    plays = [n for n, move in enumerate(moves) if isinstance(move, CardsPlayed)]
    leads = [n for n in plays[1:] if list(map(type, moves[:n][-3:])) == [Passed] * 3]
    bendi = data_in(await client.get(f"/hands/{store(club, events, 'bendi')}"))
    assert bendi["stops"] == [plays[0], *leads]


async def test_a_round_in_order_and_a_board_at_two_tables(club, client):
    stages = [Stage(rounds=1, hands=3, scoring="mean")]
    t = await played_tournament(club, 8, stages=stages, min_players=8)
    own, others = ([result.hand for result in table.results] for table in t.rounds[0].tables)
    near = (await client.get(f"/api/hands/{own[1]}/neighbours")).json()
    assert [one["hand"] for one in near["round"]] == own
    assert (near["previous"], near["next"]) == (own[0], own[2])
    assert [one["hand"] for one in near["same_board"]] == [others[1]]
    path = f"/hands/{own[1]}/compare/{others[1]}"
    assert path in (await client.get(f"/hands/{own[1]}")).text
    assert "made the same moves" in (await client.get(path)).text
    refused = await client.get(f"/api/hands/{own[0]}/compare/{others[1]}")
    assert refused.json()["code"] == "deals_differ"


async def test_the_first_difference_is_marked(club, client):
    one, other = (store(club, with_escape("bendi", 1, moves), str(moves)) for moves in (12, 20))
    path = f"/hands/{one}/compare/{other}"
    assert (await client.get("/api" + path)).json() == {"first_difference": 13}
    page = await client.get(path)
    assert data_in(page)["move"] == 13
    assert re.findall(r'class="differs"><a href="\?move=(\d+)', page.text) == ["13"]


async def test_members_comment_on_moves_and_may_take_it_back(club, app, client, monkeypatch):
    make_public(club)
    hand = store(club, played_out(deal_for("anshan", "0")))
    path = f"/api/hands/{hand}/comments"
    other = app_client(app, await new_person(club, "李强"))
    for move, text in [(9, MARKUP), (9, MARKUP), (0, " 好牌\0")]:
        said = (await client.post(path, json={"move": move, "text": text})).json()
    assert [(c["number"], c["move"], c["text"]) for c in said] == [(2, 0, "好牌"), (1, 9, MARKUP)]
    page = await app_client(app).get(f"/hands/{hand}")
    assert data_in(page, "study")["comments"] == said
    assert MARKUP not in page.text

    monkeypatch.setattr(comments, "MOST_COMMENTS", 2)
    for move, text, code in [
        (999, "好", "no_such_move"),
        (-1, "好", "no_such_move"),
        (1, " ", "text_missing"),
        (1, "好" * 501, "text_too_long"),
        (1, "好", "too_many_move_comments"),
    ]:
        assert (await other.post(path, json={"move": move, "text": text})).json()["code"] == code
    assert (await other.delete(f"{path}/1")).status_code == 403
    assert (await client.delete(f"{path}/1")).json() == said[:1]
    director = app_client(app, await new_person(club, "裁判", "director"))
    assert (await director.delete(f"{path}/2")).json() == []

    again = [await director.post(path, json={"move": 1, "text": "好"}) for _ in range(BURST + 1)]
    assert [response.status_code for response in again] == [201] * BURST + [429]
    club.sealer.seal()
    assert verify_store(club.databases.folder).faults == []


async def test_only_members_start_reviews_and_only_so_many(club, app, client):
    make_public(club)
    club.study.reviews._worker.submit(time.sleep, 600)
    hands = [store_hand(club, "anshan", str(label))[0] for label in range(11)]
    club.follower.catch_up()
    first, *_, last = paths = [f"/api/hands/{hand}/review" for hand in hands]
    visitor = app_client(app)
    assert (await visitor.post(first)).status_code == 401
    assert (await visitor.get(first)).json() == {"status": "not_asked"}

    answers = [(await client.post(path)).json() for path in (first, *paths)]
    assert [answer.get("ahead") for answer in answers] == [0, *range(10), None]
    assert answers[-1]["code"] == "too_often"
    assert (await visitor.get(first)).json()["status"] == "waiting"
    club.clock.advance(60_000)
    assert (await client.post(last)).json()["ahead"] == 10


async def test_nothing_is_studied_before_it_is_open(club, client):
    closed = store(club, played_out(deal_for("anshan", "0"))[:20], "in play")
    open_hand, path = store(club, played_out(deal_for("anshan", "0"))), f"/api/hands/{closed}"
    asked = [await client.get(f"{path}/{part}") for part in ("comments", "review", "neighbours")]
    asked.append(await client.get(f"/api/hands/{open_hand}/compare/{closed}"))
    body = {"move": 1, "seat": 0, "text": "好"}
    asked += [
        await client.post(f"{path}/{p}", json=body) for p in ("comments", "review", "practice")
    ]
    assert [response.status_code for response in asked] == [404] * 7
