import asyncio
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.accounts.people import page_for, person, run
from tests.browsing import DESKTOP, overflows, serving
from tests.clock import MINUTE
from tests.directing.desk import SATURDAY_AT_TWO
from tests.events import add_players, announce, plan_for
from tournaments.plan import Stage

PATIENCE = 60_000


@contextmanager
def directing(club, open_page, path, **options):
    """A director's page, in a club whose scheduler is running. Every question is answered yes."""

    async def background():
        async with club.running():
            await asyncio.Event().wait()

    director = person(club, "刘洋", "director")
    with serving(club, background) as address:
        page = page_for(open_page, address, director, path, **options)
        page.on("dialog", lambda dialog: dialog.accept())
        yield page
        page.close()


def press(page, name, role="button"):
    with page.expect_navigation():
        page.locator("main").get_by_role(role, name=name).first.click()
    assert not overflows(page)


def sees(page, step):
    """Without a reload: the console refreshes itself."""
    expect(page.locator(".next")).to_have_attribute("data-step", step, timeout=PATIENCE)


def test_a_recurring_event_is_created_starts_by_itself_and_finishes(club, open_page):
    with directing(club, open_page, "/direct") as page:
        press(page, "新建比赛", "link")
        page.get_by_label("比赛名称").fill("周六例赛")
        page.get_by_label("每周", exact=True).check()
        expect(page.locator("#dates li").nth(1)).to_have_text("2027年1月9日 周六 14:00")
        page.fill("[name=stage1-hands]", "１")
        page.fill("[name=stage2-hands]", "１")
        page.get_by_text("推进方式与限时").click()
        page.get_by_label("轮间休息").fill("无")
        press(page, "发布比赛")

        assert page.inner_text("[role=alert]").startswith("轮间休息（秒）：请填写")
        expect(page.get_by_label("轮间休息")).to_be_focused()
        page.get_by_label("轮间休息").fill("0")
        press(page, "发布比赛")
        press(page, "2027年1月2日", "link")
        console = page.url
        press(page, "替选手报名", "link")
        press(page, "加入机器人")
        page.goto(console)
        sees(page, "open_check_in")

        club.clock.advance(SATURDAY_AT_TWO - MINUTE - club.clock.now())
        sees(page, "start")
        club.clock.advance(MINUTE)
        sees(page, "protest")
        club.clock.advance(30 * MINUTE)
        sees(page, "nothing")
        expect(page.locator("h1")).to_contain_text("正式成绩")

    t = club.tournaments.state(console.rpartition("/")[2])
    assert [len(round.tables) for round in t.rounds] == [2, 2, 2, 2, 2, 1]
    assert len(club.calendar.state(t.series).occurrences) == 5


def test_a_round_is_run_by_hand(club, open_page):
    people = run(add_players(club, 8, bot=False))
    plan = plan_for(automatic=False, check_in_minutes=90, round_minutes=30, stages=[Stage()])
    id = run(announce(club, plan, people[:2]))
    path = f"/direct/tournaments/{id}"
    with directing(club, open_page, path, language="en", viewport=DESKTOP) as page:
        sees(page, "start")
        press(page, "Enter players", "link")
        for number in range(3, 8):
            page.get_by_label(f"选手{number}").check()
        page.get_by_label("Part of a name").fill("８")
        press(page, "Search")
        page.get_by_label("选手8").check()
        press(page, "Enter those ticked")
        press(page, "Entrants", "link")
        press(page, "Check in all 2")
        press(page, "Now", "link")
        press(page, "Start now")

        sees(page, "publish")
        first, second = (page.locator(f"[data-table='{n}'] .chair").first for n in (1, 2))
        names = [first.inner_text(), second.inner_text()]
        press(page, names[0], "link")
        press(page, names[1])
        assert [second.inner_text(), first.inner_text()] == names
        press(page, "Publish the seating")

        press(page, names[0], "link")
        press(page, "Found in the wrong seat", "link")
        page.get_by_label("Reason").first.fill("sat down at the wrong table")
        press(page, names[1])
        press(page, "Table 1", "link")
        press(page, "Add time")
        expect(page.locator("#table")).to_contain_text("+5 min")

        other = page.context.new_page()
        other.on("dialog", lambda dialog: dialog.accept())
        other.goto(page.url.partition("?")[0])
        page.bring_to_front()
        page.get_by_label("Reason").fill("a phone bro")
        press(other, "Last hand, all tables")
        other.close()
        expect(page.locator("#table")).to_contain_text("Last hand", timeout=PATIENCE)
        page.keyboard.type("ke")
        expect(page.get_by_label("Reason")).to_have_value("a phone broke")
        press(page, "Add time")
        assert "is playing its last hand" in page.inner_text("[role=alert]")

        for table in ("Table 1", "Table 2"):
            press(page, "Now", "link")
            press(page, table, "link")
            page.get_by_label("Reason").fill("a phone broke")
            press(page, "Abandon the hand")
        press(page, "Now", "link")
        sees(page, "close_round")
        press(page, "Close the round")
        press(page, "End play early")
        press(page, "Log", "link")
        assert "were found in each other's seats. sat down" in page.inner_text("main")

    t = club.tournaments.state(id)
    assert (t.status, t.rounds[0].table(1).extra_minutes) == ("provisional", 5)


def test_choosing_duplicate_scoring_raises_the_fewest_players(club, open_page):
    with directing(club, open_page, "/direct/new") as page:
        fewest = page.locator("[name=min_players]")
        for scoring, expected in (("mean", "8"), ("points", "4"), ("matchpoints", "8")):
            page.select_option("[name=stage1-scoring]", scoring)
            assert fewest.input_value() == expected
        page.get_by_label("比赛名称").fill("复式赛")
        press(page, "发布比赛")
        assert "/direct/tournaments/" in page.url
