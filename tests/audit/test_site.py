import re

import pytest

from application.audit.bundles import verify_bundle
from sandayi.wiring import open_club
from tests.accounts.people import app_client, new_person
from tests.audit.stores import rule
from tests.clock import FakeClock
from tests.events import add_players, announce, plan_for, play_until
from tournaments.plan import Stage
from web.app import create_app

pytestmark = pytest.mark.anyio


async def client_of(club):
    return app_client(create_app(club), await new_person(club, "观众"))


def finding_on(page):
    return re.search('data-finding="(.*?)"', page.text)[1]


async def test_a_receipt_goes_from_the_hand_to_its_check_by_code_link_and_file(on_sqlite, folder):
    hand, receipt = on_sqlite.story.hand, on_sqlite.receipts["hand"]
    with open_club(folder) as club:
        client = await client_of(club)
        page = await client.get(f"/hands/{hand}/receipt")
        assert receipt.code in page.text and "data:image/svg+xml" in page.text
        file = (await client.get(f"/api/hands/{hand}/receipt")).content
        await rule(club, hand, "void", "<b>发错牌</b>")

        typed = {"code": receipt.code.lower().replace("-", " ")}
        by_code = await client.get("/receipts", params=typed, follow_redirects=True)
        by_file = await client.post("/receipts", files={"file": file})
        for page in (by_code, by_file):
            assert finding_on(page) == "confirmed"
            assert "A later ruling voided a hand" in page.text
            assert "&lt;b&gt;发错牌" in page.text
        by_code = await client.get(f"/api/receipts/{receipt.code}")
        by_file = await client.post("/api/receipts/check", content=file)
        assert by_code.json()["finding"] == by_file.json()["finding"] == "confirmed"

        altered = file.replace("选手1".encode(), b"x")
        assert finding_on(await client.post("/receipts", files={"file": altered})) == "altered"
        assert (await client.post("/receipts", files={"file": b"\xff"})).status_code == 400
        mistyped = await client.get(f"/receipts/Z{receipt.code[1:]}")
        assert (mistyped.status_code, "typing mistake" in mistyped.text) == (400, True)
        assert (await app_client(create_app(club)).get("/api/keys")).status_code == 401


async def test_deals_are_recomputed_and_the_bundle_is_served(on_sqlite, folder, tmp_path):
    story = on_sqlite.story
    with open_club(folder) as club:
        client = await client_of(club)
        for hand, secret in ((story.hand, "ab" * 32), (story.lone, "00" * 32)):
            page = (await client.get(f"/hands/{hand}/deal")).text
            assert secret in page and "These are the cards that were dealt." in page
            account = (await client.get(f"/api/hands/{hand}/deal")).json()
            assert account["hands"] == list(map(list, club.history(hand).deal.hands))
            assert account["secret_fits"] is account["cards_fit"] is True
        assert "no proof" in (await client.get(f"/hands/{story.imported}/deal")).text

        assert "Download" in (await client.get(f"/tournaments/{story.tournament}/proof")).text
        bundle = await client.get(f"/api/tournaments/{story.tournament}/bundle")
    (file := tmp_path / "bundle").write_bytes(bundle.content)
    assert verify_bundle(file).receipt == on_sqlite.receipts["standings"]


async def test_nothing_sealed_gets_out_while_a_tournament_is_played(tmp_path):
    with open_club(tmp_path, clock=FakeClock()) as club:
        client = await client_of(club)
        players = await add_players(club, 7) + await add_players(club, 1, False, "人")
        stages = [Stage(rounds=1, hands=1, scoring="matchpoints")]
        id = await announce(club, plan_for(stages=stages, min_players=8), players, starts_in=0)
        assert (await client.get(f"/api/tournaments/{id}/receipt")).status_code == 409
        t = await play_until(club, id, "running")
        ((_, finished),) = t.rounds[0].results()

        for path in ("receipt", "deal"):
            for prefix in ("", "/api"):
                answer = await client.get(f"{prefix}/hands/{finished.hand}/{path}")
                assert answer.status_code == 404
        assert (await client.get(f"/api/tournaments/{id}/bundle")).json()["code"] == "no_bundle_yet"
        page = (await client.get(f"/tournaments/{id}/proof")).text
        assert t.commitment in page and t.secret not in page
        lines = (await client.get(f"/api/tournaments/{id}/receipt")).json()["lines"]
        assert {line["score"] for line in lines} == {"0"}


async def test_an_open_hand_shows_its_seed_but_not_the_secret_of_the_deals_to_come(tmp_path):
    with open_club(tmp_path, clock=FakeClock()) as club:
        plan = plan_for(stages=[Stage(rounds=2, hands=1)], break_seconds=600)
        id = await announce(club, plan, await add_players(club, 4), starts_in=0)
        t, client = await play_until(club, id, "running"), await client_of(club)
        hand = t.rounds[0].tables[0].results[0].hand
        for prefix in ("", "/api"):
            shown = (await client.get(f"{prefix}/hands/{hand}/deal")).text
            assert club.history(hand).deal.proof.seed in shown and t.secret not in shown
