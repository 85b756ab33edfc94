import csv
import io

import pytest
from python_calamine import CalamineWorkbook

from application.audit.receipts import standings_receipt
from application.players import add_player
from application.publishing.spreadsheets import Sheet, as_csv
from application.roster.contacts import Contact
from domain.players import player_id
from tests.accounts.people import app_client, make_public, new_person
from tests.clock import MINUTE
from tests.events import add_players, announce, plan_for, play_until
from tests.hall_lists.halls import long_list, seated
from tests.hall_results.facts import MADE
from tournaments.commands.paper import EnterSlip
from tournaments.commands.roster import Leave
from tournaments.commands.rounds import PublishRound
from tournaments.dealing import board_deal
from tournaments.plan import Stage
from tournaments.standings import standings

pytestmark = pytest.mark.anyio

PHONE = "13800000000"
DUPLICATE = {"stages": [Stage(rounds=1, hands=2, scoring="mean")], "min_players": 8}


def rows_in(response):
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


async def test_downloads_and_final_standings(club, director):
    for name in ("=1+1", "<b>"):
        await add_player(club.writer, name, "system", bot=True)
    players = [player_id("=1+1"), player_id("<b>"), *await add_players(club, 2)]
    club.roster.contacts.save({players[0]: Contact(PHONE, "A-77")})
    id = await announce(club, plan_for(name='周六/"赛"', prizes=("=A1",)), players, starts_in=0)
    t = await play_until(club, id)
    base = f"/tournaments/{id}"

    download = await director.get(f"/api{base}/results.xlsx")
    assert "%2F%22" in download.headers["content-disposition"]
    book = CalamineWorkbook.from_filelike(io.BytesIO(download.content))
    places, results = (
        book.get_sheet_by_index(n, load_merged_cells=False).to_python()[1:] for n in (0, 1)
    )
    assert [row[:4] for row in places] == [
        [s.place, s.number, s.handle, s.score] for s in standings(t)
    ]
    played = [result for round in t.rounds for _, result in round.results()]
    assert [tuple(row[7:14:2]) for row in results] == [result.scores for result in played]

    table = rows_in(await director.get(f"/api{base}/standings.csv?lang=zh"))
    assert table[0][:3] == ["名次", "参赛号", "姓名"]
    assert {row[2] for row in table[1:]} == {"'=1+1", "<b>", "选手1", "选手2"}
    assert [int(row[3]) for row in table[1:]] == [s.score for s in standings(t)]

    public = [f"/api{base}/{name}" for name in ("wall", "standings.csv", "results.csv")]
    for address in [*public, f"{base}/wall", f"{base}/picture"]:
        text = (await director.get(address)).raise_for_status().text
        assert "选手1" in text and PHONE not in text and "A-77" not in text
        assert address in public or ("<b>" not in text and "\\u003cb\\u003e" in text)
    sheet = (await director.get(f"/direct{base}/print/standings")).text
    assert standings_receipt(club, id).code in sheet and "&lt;b&gt;" in sheet


@pytest.mark.parametrize("text", ["=1+1", "+86", "-x", "@a", " =1", "007", "1-2", "1E5", "TRUE"])
def test_csv_keeps_text_from_becoming_anything_else(text):
    assert as_csv(Sheet("", ["x"], [[text], [-3]])).decode("utf-8-sig") == f"x\r\n'{text}\r\n-3\r\n"


def test_csv_writes_every_whole_number_alike():
    assert as_csv(Sheet("", ["x"], [[109.0, 105, -0.0, 4.83]])).endswith(b"109,105,0,4.83\r\n")


async def test_the_waiting_room_shows_matchpoints_without_a_sign(club, app):
    id = await seated(
        club, long_list(8), stages=[Stage(hands=1, scoring="matchpoints")], min_players=8
    )
    for table in (1, 2):
        await club.tournaments.execute(id, EnterSlip(1, table, player_id("王芳"), 0, (MADE,)), None)
    page = await app_client(app, await new_person(club, "王芳")).get("/play")
    assert "<dd>1</dd>" in page.text and "+1" not in page.text


async def test_a_sealed_board_is_in_no_download_and_not_on_the_wall(club, director):
    person = await new_person(club, "王芳")
    players = [person.id, *await add_players(club, 7)]
    id = await announce(club, plan_for(**DUPLICATE), players, starts_in=0)
    t = await play_until(club, id, "running")
    assert [result.open for _, result in t.rounds[0].results()] == [False, False]
    assert len(rows_in(await director.get(f"/api/tournaments/{id}/results.csv"))) == 1
    wall = (await director.get(f"/api/tournaments/{id}/wall")).json()
    assert {row["score"] for row in wall["standings"]} == {"0"}
    assert (wall["views"], len(wall["unfinished"])) == (["tables", "names"], 1)
    online = await director.get(f"/api/direct/tournaments/{id}/rounds/1/deals")
    assert online.json()["code"] == "deal_sheets_hall_only"


async def test_deal_sheets_are_for_directors_who_never_entered(club, app, director):
    id = await seated(club, long_list(8), **DUPLICATE)
    t = club.tournaments.state(id)
    api, page = f"/api/direct/tournaments/{id}/rounds/1/deals", f"/direct/tournaments/{id}/print"
    boards = (await director.get(api)).json()
    deals = [board_deal(t, t.rounds[0], number) for number in (1, 2)]
    assert [list(map(sorted, b["hands"])) for b in boards] == [
        list(map(sorted, deal.hands)) for deal in deals
    ]
    sheet = await director.get(f"{page}/deals")
    assert "Secret." in sheet.text and sheet.headers["cache-control"] == "no-store"

    playing = await new_person(club, "王芳", "director")
    await club.tournaments.execute(id, Leave(playing.id, played=0), None)
    async with app_client(app, playing) as client:
        assert [(await client.get(a)).status_code for a in (api, f"{page}/deals")] == [403, 403]
        assert "/deals" not in (await client.get(page)).text


async def test_a_draft_is_printed_as_one_and_kept_off_the_wall(club, director):
    id = await seated(club, long_list(9), publish=False, odd_players="byes", round_minutes=40)
    revision, wall = club.tournaments.state(id).revision, f"/api/tournaments/{id}/wall"
    papers = [
        f"/direct/tournaments/{id}/print/{p}" for p in ("slips", "seating", "seating?by=name")
    ]
    assert (await director.get(wall)).json()["seats"] == []
    for is_draft in (True, False):
        for address in papers:
            text = (await director.get(address)).text
            assert f"Seating revision {revision}" in text
            assert ("Draft: not yet published" in text) == is_draft
        if is_draft:
            await club.tournaments.execute(id, PublishRound(revision), None)
    assert (await director.get(f"{papers[0]}?round=2")).status_code == 404

    shown = (await director.get(wall)).json()
    assert (shown["views"], len(shown["seats"])) == (["names", "numbers"], 9)
    club.clock.advance(15 * MINUTE)
    shown = (await director.get(wall)).json()
    assert (shown["views"][0], shown["time_left"]) == ("tables", 25 * MINUTE)


async def test_only_directors_get_lists_and_paper(club, app):
    make_public(club)
    id = await seated(club, long_list(4))
    player = await new_person(club, "王芳")
    base = f"/direct/tournaments/{id}"
    pages = ["roster", "check-in", "print", "print/cards", "print/slips", "print/seating"]
    reads = [*(f"{base}/{page}" for page in pages), "/direct/contacts", "/api/direct/contacts"]
    reads += [f"/api{base}/{path}" for path in ("check-in", "rounds/1/seating", "rounds/1/deals")]
    writes = [f"{base}/roster", f"{base}/roster/confirm", f"/api{base}/roster/preview"]
    async with app_client(app, player) as client:
        assert {(await client.get(address)).status_code for address in reads} == {403}
        assert {(await client.post(address)).status_code for address in writes} == {403}
        assert (await client.put(f"/api{base}/check-in/{player.id}")).status_code == 403
        assert (await client.delete(f"/api/direct/contacts/{player.id}")).status_code == 403
