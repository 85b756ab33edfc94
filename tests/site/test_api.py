"""The JSON API, and how its routes are made."""

import re

import msgspec
import pytest

from domain.errors import Refused
from domain.players import player_id
from domain.record import parse_record
from domain.verdict import judge
from tests.accounts.people import app_client, client_for
from tests.site.showcase import HANDLES
from web.app import LARGEST_BODY, create_app
from web.structs import api_router


@pytest.fixture(scope="module")
def get(shown):
    with client_for(shown.address) as client:
        yield lambda path: client.get(path).json()


@pytest.mark.parametrize("game", ["anshan", "bendi"])
def test_a_downloaded_record_judges_to_the_hand_that_is_shown(shown, get, game):
    path = f"/api/hands/{shown.hands[game]}"
    record, hand, frames = get(path + "/record"), get(path), get(path + "/frames")
    scores = list(judge(parse_record(record)).hand.settlement.scores)
    assert scores == hand["settlement"]["scores"] == frames[-1]["scores"]
    assert record["actions"] == [move["action"] for move in hand["moves"]]
    assert record["players"] == hand["handles"] == list(HANDLES)
    assert len(frames) == len(record["actions"]) + 1


def test_a_seat_sees_only_its_own_cards_until_the_end(shown, get):
    *during, end = get(f"/api/hands/{shown.hands['bendi']}/frames?seat=2")
    seen = {seat for frame in during for seat in range(4) if frame["hands"][seat] is not None}
    assert seen == {2}
    assert None not in end["hands"]


@pytest.mark.parametrize("game", ["anshan", "bendi"])
def test_ledgers_add_up_to_the_totals_and_the_leaderboard(get, game):
    ranks = get(f"/api/leaderboard/{game}")["items"]
    assert {rank["handle"] for rank in ranks} == set(HANDLES)
    for rank in ranks:
        path = f"/api/players/{rank['player']}"
        (total,) = [total for total in get(path)["totals"] if total["game"] == game]
        lines = get(f"{path}/ledger/{game}")["items"]
        assert sum(line["points"] for line in lines) == total["points"] == rank["points"]
        assert total["next"] == {"title": "乞丐", "points": 60}


def test_lists_can_be_narrowed(shown, get):
    hands = get("/api/hands?game=bendi")
    assert {hand["id"] for hand in hands["items"]} == {shown.hands["bendi"], shown.hands["escaped"]}
    assert hands["handles"][player_id("刘洋")] == "刘洋"
    assert [player["handle"] for player in get("/api/players?name=芳")["items"]] == ["王芳"]


def test_the_description_has_every_schema_that_it_refers_to(get):
    document = get("/openapi.json")
    used = set(re.findall(r"#/components/schemas/(\w+)", str(document)))
    assert (
        {"Frame", "HandDetail", "Rank", "Error"} <= used <= set(document["components"]["schemas"])
    )
    assert all(path.startswith("/api/") for path in document["paths"])


class Wish(msgspec.Struct):
    seat: int


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("body", "status", "answer"),
    [
        (b'{"seat": 1}', 201, '{"seat":2}'),
        (b'{"seat": 0}', 409, '"code":"hand_over"'),
        (b'{"seat": "1"}', 400, "$.seat"),
        (b"\xff", 400, '"code":"bad_body"'),
        (b'{"other": ' + b"[" * 50_000, 400, '"code":"bad_body"'),
        (b" " * (LARGEST_BODY + 1), 413, "Too Large"),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_a_route_takes_and_gives_structs(club, body, status, answer):
    router = api_router("wishes")

    @router.post("/wishes", status_code=201)
    def wish(wanted: Wish) -> Wish:
        if wanted.seat == 0:
            raise Refused("hand_over")
        return Wish(wanted.seat + 1)

    app = create_app(club)
    app.include_router(router)
    async with app_client(app) as client:
        response = await client.post("/api/wishes", content=body)
    assert response.status_code == status
    assert answer in response.text
