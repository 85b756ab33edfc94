import re

import pytest
from playwright.sync_api import expect

from application.roster.finding import card_code
from domain.players import player_id
from sandayi.wiring import open_club
from tests.accounts.people import page_for, person, run
from tests.browsing import DESKTOP, serving
from tests.clock import FakeClock
from tests.events import played_tournament
from tests.hall_lists.halls import enrolled, long_list, seated
from tournaments.plan import Stage

PROJECTOR = {"width": 1920, "height": 1080}
PATIENTLY = {"timeout": 15_000}
LIST = "编号,姓名,电话\n007,单芳,\n1,王芳,\nA3,<b>,\n,吴飞,\n,李强,13800001234"


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    """Opens pages as a director. Its attributes are the club and its tournaments."""

    async def fill(club):
        played = await played_tournament(club, 4, stages=[Stage(rounds=1, hands=1)])
        desk = await enrolled(club, LIST)
        big = await seated(club, long_list(400), round_minutes=50, stages=[Stage(hands=8)])
        return {"played": played.id, "desk": desk, "big": big}

    with open_club(tmp_path_factory.mktemp("club"), clock=FakeClock()) as club:
        ids, director = run(fill(club)), person(club, "裁判甲", "director")
        with serving(club) as address:

            def opened(open_page, path, viewport=DESKTOP):
                return page_for(open_page, address, director, path.format(**ids), viewport=viewport)

            opened.club, opened.ids = club, ids
            yield opened


def test_the_desk_works_by_keyboard(hall, open_page):
    page = hall(open_page, "/direct/tournaments/{desk}/check-in")

    def typing(text, said):
        page.keyboard.type(text)
        expect(page.locator("#said")).to_contain_text(said, **PATIENTLY)

    typing("sf\n", "单芳 已签到")
    typing("007\n", "单芳 之前已经签到")
    typing(card_code(player_id("<b>")) + "\n\n", "<b> 已签到")
    typing("1234\n", "李强 已签到")
    typing("99\n", "没有编号为 99")
    for either in ("1", "wf"):  # One player's entry number is another's club number.
        page.keyboard.type(either)
        assert page.locator("#found b").count() == 2 and not page.locator("#marked").count()
        page.keyboard.press("Escape")
    assert page.locator("#found b").all_inner_texts() == ["王芳", "吴飞"]
    typing("wf\n\n", "王芳 已签到")
    typing("钱多多 13900000000\n\n", "钱多多 已签到，参赛号 6")
    page.get_by_role("button", name="撤销签到").click()
    expect(page.locator("#expected")).to_have_text("2", **PATIENTLY)
    page.keyboard.type("王芳")
    page.get_by_text("现场报名：王芳").click()
    page.get_by_text("另一个人").click()
    expect(page.locator("#said")).to_contain_text("已签到，参赛号 7", **PATIENTLY)
    entrants = hall.club.tournaments.state(hall.ids["desk"]).entrants.values()
    assert [one.handle for one in entrants if not one.checked_in] == ["吴飞", "钱多多"]


def test_the_wall_shows_everyone_and_outlasts_an_outage(hall, open_page):
    page = hall(open_page, "/tournaments", PROJECTOR)
    page.clock.install()
    page.goto(f"{page.url}/{hall.ids['big']}/wall?show=names")
    unclipped = "all => all.filter(n => n.scrollWidth <= n.clientWidth).map(n => n.innerText)"
    seen = set()
    for number in range(1, 7):
        expect(page.locator("#page")).to_have_text(f"{number} / 6", **PATIENTLY)
        seen.update(page.eval_on_selector_all(".name", unclipped))
        page.clock.fast_forward(10_000)
    assert len(seen) == 400

    page.route("**/api/**", lambda route: route.fulfill(status=408))
    page.clock.fast_forward(3_000)
    expect(page.locator("#offline")).to_be_visible(**PATIENTLY)
    assert page.locator(".name").count() and re.fullmatch(r"\d\d:\d\d", page.inner_text("#clock"))
    page.unroute("**/api/**")
    page.clock.fast_forward(3_000)
    expect(page.locator("#offline")).to_be_hidden(**PATIENTLY)


def test_paper_fits_its_a4_pages(hall, open_page):
    page = hall(open_page, "/direct/tournaments/{big}/print")
    index = page.url
    for paper, pages in {"cards?last=20": 2, "seating?by=name": 5, "slips?table=7": 1}.items():
        page.goto(f"{index}/{paper}")
        pdf = page.pdf(prefer_css_page_size=True)
        assert re.findall(rb"/MediaBox \[0 0 (\d+)\S* (\d+)", pdf) == [(b"594", b"841")] * pages


def test_the_standings_picture_is_an_image_to_save(hall, open_page):
    page = hall(open_page, "/tournaments/{played}/picture")
    expect(page.locator("img#picture")).to_have_js_property("naturalWidth", 1080, **PATIENTLY)
    with page.expect_download() as download:
        page.click("#save")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
