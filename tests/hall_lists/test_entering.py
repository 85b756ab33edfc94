import asyncio
import html
import re

import pytest

from application.audit.verify import verify_store
from application.roster.contacts import Contact
from application.roster.finding import name_order, spellings
from application.roster.model import LARGEST_FILE
from application.roster.reader import read_roster
from application.roster.service import Choice, Enrolled
from domain.errors import Problem
from domain.players import player_id
from tests.hall_lists.halls import enrolled, long_list, seated
from tournaments.commands.life import Start
from tournaments.commands.roster import Leave
from tournaments.commands.rounds import Pin

pytestmark = pytest.mark.anyio

A, B = "13800000000", "13900000001"


def verdicts(club, id, text):
    matches = club.roster.preview(id, read_roster(text.encode())).matches
    return [(m.verdict, m.handle or m.new_handle) for m in matches]


def handles(club, id):
    return [one.handle for one in club.tournaments.state(id).entrants.values()]


async def refused(work):
    with pytest.raises(Problem) as caught:
        await work
    return caught.value.code


async def test_a_pin_outlasts_an_undone_check_in_and_a_late_arrival(club):
    id = await enrolled(club, long_list(5))
    player, *others = club.tournaments.state(id).entrants
    await club.tournaments.execute(id, Pin(player, 1), None)
    for one in (player, *others):
        await club.roster.arrive(id, one, None)

    await club.roster.undo_check_in(id, player, None)
    assert club.tournaments.state(id).entrants[player].pinned == 1
    await club.tournaments.execute(id, Start(), None)
    await club.roster.arrive(id, player, None)
    assert club.tournaments.state(id).entrants[player].pinned == 1


async def test_who_each_row_is_taken_for(club):
    await enrolled(club, f"姓名,电话,编号\n王芳,{A},7\n王芳,{B},8\n李强,{A},\nAnn Lee,,")
    id = await enrolled(club, "张伟\n刘洋")
    await club.tournaments.execute(id, Leave(player_id("刘洋"), "disqualified", "作弊"), None)
    for text, expected in {
        "ANN LEE\n张伟\n刘洋\n赵敏": [
            ("member", "Ann Lee"),
            ("entered", "张伟"),
            ("disqualified", "刘洋"),
            ("new", "赵敏"),
        ],
        "王芳": [("undecided", "王芳#3")],
        "王芳#2": [("member", "王芳#2")],
        "王芳 +86 139 0000 0001": [("member", "王芳#2")],
        "姓名,编号\n王芳,7": [("member", "王芳")],
        f"李强 {B}": [("undecided", "李强#2")],
        "李强\n李强": [("undecided", "李强#2"), ("undecided", "李强#3")],
        "赵敏\n赵敏": [("new", "赵敏"), ("undecided", "赵敏#2")],
        f"赵敏 {A}\n赵敏 {B}": [("new", "赵敏"), ("new", "赵敏#2")],
        f"赵敏 {A}\n赵敏 {A}": [("new", "赵敏"), ("repeated", "赵敏#2")],
    }.items():
        assert verdicts(club, id, text) == expected, text
    with pytest.raises(Problem, match="list_number_twice"):
        verdicts(club, id, "姓名,编号\n王芳,7\n李强,7")


async def test_a_list_sent_twice_enters_once_and_keeps_numbers_out_of_the_log(either_club):
    club = either_club
    id = await enrolled(club, "", max_players=4)
    choices = [Choice(f"选手{n}", True, A, "007") for n in range(5)]
    both = await asyncio.gather(*(club.roster.enrol(id, choices, None) for _ in range(2)))
    assert both == [Enrolled(5, 1, 0), Enrolled(0, 0, 5)]
    assert not any(one.checked_in for one in club.tournaments.state(id).entrants.values())
    player = player_id("选手0")
    assert A not in repr([entry.event for s in (id, player) for entry in club.store.read(s)])

    await club.roster.enrol(id, [Choice("选手0", number="A1")], None)
    assert club.roster.contacts.of([player]) == {player: Contact(A, "A1")}
    club.roster.contacts.erase(player)
    assert player not in club.roster.contacts.of() and len(club.roster.contacts.of()) == 4


async def test_a_refused_list_leaves_nothing_behind(club):
    id = await seated(club, "王芳\n李强\n张伟\n刘洋", max_players=5)
    await club.accounts.members.add(["Ann Lee"])
    new = Choice("赵敏", True, A)
    for other, code in [
        (Choice("孙丽", True), "tournament_full"),
        (Choice("赵敏", True), "list_player_twice"),
        (Choice("ann lee", True), "list_outdated"),
        (Choice("Ann Lee", True), "list_outdated"),
        (Choice("无此人"), "list_outdated"),
        (Choice("机器人·9", True), "name_reserved"),
        (Choice("孙丽", True, number="9" * 21), "list_value_too_long"),
    ]:
        assert await refused(club.roster.enrol(id, [new, other], None)) == code
    assert len(handles(club, id)) == 4
    assert (club.reads.players.named("赵敏"), club.roster.contacts.of()) == ([], {})


def form_of(page):
    """What a browser would send."""
    boxes = re.findall(r'name="(row\d+)" value="([^"]*)" checked', page)
    people = re.search(r'name="people" value="([^"]*)"', page)[1]
    return {name: html.unescape(value) for name, value in [*boxes, ("people", people)]}


async def test_the_page_asks_about_namesakes_and_takes_long_lists(club, director):
    id = await enrolled(club, "")
    address = f"/direct/tournaments/{id}/roster"
    listing = f"{long_list(1_050)}\n<b>,,\n<b>,,".encode("gbk")
    page = (await director.post(address, files={"file": ("名单.csv", listing)})).text
    assert "<b>" not in page and handles(club, id) == []

    unanswered = await director.post(f"{address}/confirm", data=form_of(page) | {"row1051": ""})
    assert "Row 1053: please say which &lt;b&gt; this is." in unanswered.text
    answers = form_of(unanswered.text) | {"row1051": "new:<b>#2"}
    del answers["row0"]
    done = await director.post(f"{address}/confirm", data=answers, follow_redirects=True)
    assert "Entered now: 1051" in done.text
    assert handles(club, id)[-2:] == ["<b>", "<b>#2"] and "王芳" not in handles(club, id)


async def test_lists_that_cannot_be_used(club, director):
    id = await enrolled(club, "")
    address = f"/direct/tournaments/{id}/roster"
    pasted = await director.post(address, data={"text": "1. 王芳\n2. 李强 张伟"})
    assert pasted.status_code == 400 and "Row 2" in pasted.text and "1. 王芳" in pasted.text
    huge = bytes(2 * LARGEST_FILE)
    assert (await director.post(address, files={"file": ("a.xlsx", huge)})).status_code == 413
    assert (await director.post(f"/api{address}/preview", content=huge)).status_code == 413
    assert (await director.post(f"{address}/confirm", data={"people": "[7"})).status_code == 422


async def test_arriving_on_time_and_late(club, director):
    id = await enrolled(club, long_list(6))
    desk = f"/api/direct/tournaments/{id}/check-in"

    async def presences():
        return [row["presence"][0] for row in (await director.get(desk)).json()["entrants"]]

    players = list(club.tournaments.state(id).entrants)
    for player in [*players[:5], players[0]]:
        assert (await director.put(f"{desk}/{player}")).status_code == 204
    await director.delete(f"{desk}/{players[1]}")
    assert await presences() == list("hehhhe")
    await club.tournaments.execute(id, Start(), None)
    await director.put(f"{desk}/{players[1]}")
    assert await presences() == list("hhhhhe")
    assert (await director.put(f"{desk}/{player_id('无此人')}")).json()["code"] == "not_entered"

    club.sealer.seal()
    assert verify_store(club.databases.folder, None, lambda _: None).faults == []

    assert A in (await director.get("/direct/contacts?q=0001")).text
    await director.post(f"/direct/contacts/{players[0]}/erase")
    left = (await director.get("/api/direct/contacts")).json()["items"]
    assert {row["player"] for row in left} == set(players[1:])


def test_names_are_spelt_with_every_reading_and_sorted_as_surnames():
    assert {"shan le", "dan yue"} <= set(spellings("单乐#2"))
    assert [spellings(name)[0] for name in ("尉迟恭", "José Lee")] == ["yu chi gong", "jose lee"]
    names = ["Ann", "仇一", "单芳", "汪洋", "王安", "解明", "曾伟"]
    assert sorted(set(names), key=name_order) == names
