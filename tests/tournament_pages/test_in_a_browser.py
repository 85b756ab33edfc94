"""On a phone."""

import re

from tests.accounts.people import client_for, make_public, page_for, person, run
from tests.browsing import overflows, serving
from tests.events import add_players, announce, plan_for, settle
from tournaments.plan import Stage

COME_BACK_TO_THE_PAGE = "document.dispatchEvent(new Event('visibilitychange'))"


def prepared(club, plan, players, **timing):
    async def prepare():
        entrants = await add_players(club, players, bot=False)
        id = await announce(club, plan, entrants, **timing)
        await settle(club)
        return id

    make_public(club)
    return run(prepare())


def test_a_player_registers_with_random_words_and_withdraws(club, open_page):
    id, me = prepared(club, plan_for(), 0), person(club, "王芳")
    with serving(club) as address:
        page = page_for(open_page, address, me, f"/tournaments/{id}")
        page.get_by_role("button", name="我要报名").click()
        page.get_by_text("您已报名").wait_for()
        assert re.fullmatch("[0-9a-f]{24}", club.tournaments.state(id).entrants[me.id].words)

        page.get_by_role("link", name="退出比赛").click()
        assert club.tournaments.state(id).entrants[me.id].status == "registered"
        page.get_by_role("button", name="确定退赛").click()
        page.get_by_text("已退赛").first.wait_for()


def test_standings_change_in_place(club, open_page):
    plan = plan_for(stages=[Stage(rounds=3)], tie_breaks=("opponents", "hands_won", "best_round"))
    id, late = prepared(club, plan, 32, starts_in=0), person(club, "王芳")
    with serving(club) as address, client_for(address, late) as client:
        page = open_page(f"{address}/tournaments/{id}")
        scrolled = "[scrollY, document.querySelector('.scroll').scrollLeft]"
        page.evaluate("scrollTo(0, 700); document.querySelector('.scroll').scrollLeft = 40")

        client.post(f"/api/tournaments/{id}/entry", json={}).raise_for_status()
        page.evaluate(COME_BACK_TO_THE_PAGE)

        page.get_by_role("link", name="王芳").wait_for(state="attached")
        assert page.evaluate(scrolled) == [700, 40]


def test_no_page_is_wider_than_a_phone(shown, open_page):
    cup, duplicate = (f"/tournaments/{shown.ids[kind]}" for kind in ("cup", "matchpoints"))
    paths = [cup, f"{cup}/terms", f"{cup}/rounds/1", f"{cup}/rounds/1/tables/1"]
    paths += [f"{duplicate}/rounds/1/boards/1", f"{duplicate}/players/{shown.bots[0]}"]
    paths += [f"/tournaments/{shown.ids['live']}", f"/series/{shown.series}", "/calendar"]
    page = page_for(open_page, shown.address, shown.me, "/tournaments", language="en")
    for path in paths:
        assert page.goto(shown.address + path).ok
        assert not overflows(page), path
