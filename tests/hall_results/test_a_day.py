"""A whole day in a hall, in a real browser, from the sign-up list to the audit."""

import asyncio
import csv
from collections import Counter
from pathlib import Path

import msgspec
from playwright.sync_api import expect

from sandayi.wiring import open_club
from tests.accounts.people import Person as Phone
from tests.accounts.people import client_for, page_for, person, secret_in
from tests.browsing import DESKTOP, overflows, serving
from tests.clock import FakeClock
from tests.commands.running import run
from tests.hall_lists.halls import long_list
from tests.hall_results.facts import anshan

PATIENTLY = {"timeout": 30_000}
NAMES = [row.split(",")[0] for row in long_list(23).splitlines()[1:]]
NO_SHOW, LATE = NAMES[-1], "钱多多"
# Two hands as the desk types them, and what they add up to by seat.
SLIP, SLIP_SCORES = "0\n50\n20\n1\n1\n60\n45\n1\n", (6, -10, 2, 2)


def press(page, name, role="button"):
    with page.expect_navigation():
        page.locator("main").get_by_role(role, name=name).first.click()
    assert not overflows(page)


def fill_in(page, declarer, bid, points):
    page.locator("[name=soloist]").nth(declarer).check()
    page.check(f"[name=bid][value='{bid}']")
    page.get_by_label("闲家得分").fill(str(points))
    page.get_by_label("庄家保底").check()


class Day:
    """The director's laptop. `expected` adds up the scores as someone with a pencil would."""

    def __init__(self, club, page, client):
        self.club, self.page, self.client, self.expected = club, page, client, Counter()

    @property
    def t(self):
        return self.club.tournaments.state(self.console.rpartition("/")[2])

    def names(self, table, round=0):
        return [self.t.entrants[p].handle for p in self.t.rounds[round - 1].table(table).seats]

    def pencil(self, table, scores, round=0):
        self.expected.update(dict(zip(self.names(table, round), scores, strict=True)))

    def announce(self):
        page = self.page
        page.get_by_label("比赛名称").fill("周六现场赛")
        page.get_by_label("现场用实体牌").check()
        page.select_option("[name=stage2-format]", "")
        page.fill("[name=stage1-rounds]", "3")
        page.fill("[name=stage1-hands]", "2")
        press(page, "发布比赛")
        self.console = page.url

    def import_and_check_in(self):
        page = self.page
        press(page, "导入名单", "link")
        page.fill("[name=text]", "#接龙\n" + "\n".join(f"{n}. {x}" for n, x in enumerate(NAMES, 1)))
        press(page, "预览")
        with page.expect_navigation():
            page.locator("form[action$=confirm] button.primary").click()
        page.goto(self.console + "/check-in")
        with page.expect_navigation():
            page.click("[data-until-open] button")
        for name in NAMES[:-1]:
            self.check_in(name + "\n", name)

    def check_in(self, keys, name):
        self.page.locator("#find").focus()
        self.page.keyboard.type(keys)
        expect(self.page.locator("#said")).to_contain_text(name, **PATIENTLY)

    def order(self, button):
        self.page.goto(self.console)
        expect(self.page.get_by_role("button", name=button).first).to_be_visible(**PATIENTLY)
        press(self.page, button)

    def key_in_slips(self, tables):
        """By keyboard alone."""
        page = self.page
        page.goto(self.console + "/results")
        for table in tables:
            expect(page.locator("[name=table]")).to_be_focused()
            page.keyboard.type(f"{table}\n")
            page.wait_for_url(f"**/tables/{table}")
            expect(page.locator("[name='1-soloist']")).to_be_focused()
            page.keyboard.type(SLIP)
            if table == tables[0]:
                expect(page.locator("#totals .score")).to_have_text(["+6", "−10", "+2", "+2"])
            page.keyboard.press("Enter")
            page.wait_for_url(f"**saved={table}")
            self.pencil(table, SLIP_SCORES)

    def post_slips(self, round, tables):
        """The same slip through the API, which spares the test some page loads."""
        slip = {"after": 0, "reports": msgspec.to_builtins([anshan(), anshan(1, 60, 45)])}
        api = self.console.replace("/direct/", "/api/direct/")
        for table in tables:
            self.client.post(f"{api}/rounds/{round}/tables/{table}/slip", json=slip)
            self.pencil(table, SLIP_SCORES)

    def rule(self, reason):
        self.page.fill("[name=reason]", reason)
        press(self.page, "确认")


def enter_on_phones(day, declarer, defender):
    """The first hand is confirmed, and the second disputed."""
    fill_in(declarer, 0, 55, 32)
    press(declarer, "录入这一副")
    expect(declarer.get_by_role("alert")).to_contain_text("5 的倍数")
    declarer.get_by_label("闲家得分").fill("30")
    press(declarer, "录入这一副")
    expect(declarer.locator("#next-hand .score")).to_have_text(["+6", "−2", "−2", "−2"])
    defender.get_by_role("button", name="对，确认").wait_for()  # With no reload.
    press(defender, "对，确认")

    expect(declarer.locator("#next-hand h2")).to_contain_text("2 / 2", **PATIENTLY)
    fill_in(declarer, 0, 50, 50)
    press(declarer, "录入这一副")
    defender.get_by_text("不对，我有异议").click()
    defender.get_by_label("闲家得分").fill("55")
    press(defender, "把我的说法交给记分台")
    expect(defender.locator(".summons")).to_contain_text("全部录完")

    day.page.goto(f"{day.console}/rounds/1/tables/1")
    press(day.page, "处理异议", "link")
    expect(day.page.locator(".differs td")).to_have_text(["50", "55"])
    press(day.page, f"以 {day.names(1)[1]} 为准", "link")
    day.rule("重新数了分")
    day.pencil(1, (6 - 3, -2 + 1, -2 + 1, -2 + 1))


def correct_round_one(day):
    day.page.goto(f"{day.console}/rounds/1/tables/2")
    press(day.page, "更正录入", "link")
    day.page.get_by_label("主牌扣底").check()
    with day.page.expect_navigation():
        day.page.click("form.panel button.primary")
    expect(day.page.locator("#shifts")).to_be_visible()
    day.rule("记分单上勾的是主牌扣底")
    expect(day.page.locator("#facts .differs td")).to_have_text(["庄家保底", "主牌扣底"])
    day.pencil(2, (-9 - 3, 3 + 1, 3 + 1, 3 + 1), round=1)


def test_a_day_of_23_players_and_three_rounds(tmp_path, open_page):
    async def background():
        async with club.running():
            await asyncio.Event().wait()

    def phone(name):
        player = next(p for p, one in day.t.entrants.items() if one.handle == name)
        link = day.client.post(f"/api/members/{player}/code").json()
        who = Phone(player, name, club.accounts.enter(secret_in(link["url"])))
        return page_for(open_page, address, who, "/play")

    with open_club(tmp_path / "club", clock=FakeClock()) as club:
        director = person(club, "裁判甲", "director")
        with serving(club, background) as address:
            page = page_for(open_page, address, director, "/direct/new", viewport=DESKTOP)
            page.on("dialog", lambda dialog: dialog.accept())
            day = Day(club, page, client_for(address, director))
            day.announce()
            day.import_and_check_in()
            day.order("现在开赛")
            day.order("公布座位")
            assert len(day.t.rounds[0].byes) == 2

            phones = [phone(name) for name in day.names(1)[:2]]
            enter_on_phones(day, *phones)
            for one in phones:
                one.close()
            day.key_in_slips([2, 3, 4, 5])
            page.goto(day.console + "/check-in")
            day.check_in(LATE + "\n\n", LATE)
            day.order("结束本轮")
            for round in (2, 3):
                day.order("公布座位")
                if round == 2:
                    correct_round_one(day)
                day.key_in_slips([1])
                day.post_slips(round, [2, 3, 4, 5])
                day.order("结束本轮")
            club.clock.advance(31 * 60_000)
            page.goto(day.console)
            with page.expect_navigation():
                page.click(".next button")

            page.goto(day.console + "/print")
            with page.expect_download() as download:
                page.click("[href$='standings.csv']")
            _, *rows = csv.reader(Path(download.value.path()).read_text("utf-8-sig").splitlines())
            page.close()
        assert day.t.status == "final"

    assert sorted(row[2] for row in rows) == sorted({*NAMES, LATE} - {NO_SHOW})
    scores = [day.expected[row[2]] for row in rows]
    assert [int(row[3]) for row in rows] == scores == sorted(scores, reverse=True)
    assert run("export", "--data", tmp_path / "club").stdout == ""
    verified = run("verify", "--data", tmp_path / "club")
    assert verified.exit_code == 0, verified.output
