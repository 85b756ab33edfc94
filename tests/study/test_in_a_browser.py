"""A member at a phone finds a hand, reads its review, and plays it better."""

import pytest
from playwright.sync_api import expect

from sandayi.wiring import open_club
from tests.accounts.people import new_person, page_for
from tests.browsing import overflows
from tests.disputes.hearing import store, with_escape
from tests.hands import store_hand
from tests.live.hall import QuickBots, cards_shown, open_hall, take_turns
from tests.study.test_replay import record_text

expect.set_options(timeout=15_000)


@pytest.fixture
def club(tmp_path):
    with open_club(tmp_path / "club", clock=QuickBots()) as opened:
        opened.study.reviews._seconds = 0.4
        yield opened


def test_finding_reviewing_and_playing_on(club, open_page):
    wanted, _ = store_hand(club, "anshan", "0", ("张建国", "南", "西", "北"))
    store_hand(club, "anshan", "1")
    store_hand(club, "bendi", "0", ("张建国", "南", "西", "北"))
    with open_hall(club) as (address, call):
        who = call(new_person(club, "王芳"))
        page = page_for(open_page, address, who, "/hands")
        page.fill("[name=player]", "建国")
        page.click(".finder summary")
        page.select_option("[name=game]", "anshan")
        page.click(".finder .primary")
        expect(page.locator(".hand-list a")).to_have_count(1)
        with page.expect_download() as download:
            page.click("form[action='/api/records'] button")
        assert wanted in download.value.path().read_text("utf-8")
        page.click(".hand-list a")

        page.click("#ask-review")
        expect(page.locator("#waiting")).to_be_visible()
        expect(page.locator("#done")).to_contain_text("明牌", timeout=180_000)  # May compile.
        review = club.study.reviews.status(wanted)
        mistake = review.mistakes[-1]
        expect(page.locator("#moves .mistake")).to_have_count(len(review.mistakes))
        expect(page.locator("#verdict p")).not_to_have_count(0)
        page.locator("#done a").last.click()
        expect(page.locator(".better-card")).to_have_attribute("data-card", mistake.better)
        expect(page.locator(".worse-card")).to_have_attribute("data-card", mistake.played)
        page.fill("#move-comments textarea", "<b>就是这张</b>")
        page.click("#move-comments form button")
        expect(page.locator("#notes")).to_contain_text("王芳 <b>就是这张</b>")
        assert not overflows(page)

        frames = page.request.get(f"{address}/api/hands/{wanted}/frames").json()
        page.click("#try-it")
        page.wait_for_selector(".your-turn")
        assert cards_shown(page) == frames[mistake.action - 1]["hands"][mistake.seat]
        take_turns(page)
        expect(page.locator("#result .own bdi")).to_have_text("王芳")
        page.click("[data-do=practise_again]")
        page.wait_for_selector(".your-turn")
        page.click("#open-menu")
        page.click("#leave")
        expect(page.locator("#counter")).to_contain_text(f"{mistake.action - 1} /")
        assert club.reads.ledger.ranks_of(who.id) == []


def test_jumps_two_tables_and_a_pasted_record(club, open_page):
    one, other = (store(club, with_escape("anshan", 1, moves), str(moves)) for moves in (12, 20))
    with open_hall(club) as (address, call):
        who = call(new_person(club, "王芳"))
        page = page_for(open_page, address, who, f"/hands/{one}/compare/{other}", language="en")
        expect(page.locator("#table .tag.red")).to_have_text("Escaped")
        expect(page.locator("#other-table .seat")).to_have_count(4)
        expect(page.locator("#other-table .tag.red")).to_have_count(0)
        page.keyboard.press("End")
        expect(page.locator(".felt .result")).to_have_count(8)
        expect(page.locator("#other-table")).to_be_hidden()
        page.locator(".which-table label").last.click()
        expect(page.locator("#other-table")).to_be_in_viewport(ratio=0.9)
        expect(page.locator("#table")).to_be_hidden()
        assert not overflows(page)

        page.goto(address + "/replay")
        page.fill("textarea", record_text(change=lambda actions: actions[:20] + actions[21:]))
        page.click("main .primary")
        expect(page.locator("#illegal")).to_contain_text("another player's turn")
        expect(page.locator("#counter")).to_have_text("20 / 20")
        for button, move in [("#trick-back", 18), ("#trick-back", 14), ("#trick-forward", 18)]:
            page.click(button)
            expect(page.locator("#counter")).to_have_text(f"{move} / 20")
            expect(page.locator(".spot .card")).to_have_count(4)
        page.click("#running .plot")
        expect(page.locator("#cursor")).to_have_attribute("x", "50%")
        assert not overflows(page)

        page.set_viewport_size({"width": 740, "height": 340})
        page.click("#forward")
        for whole in ("#table", "#forward"):
            expect(page.locator(whole)).to_be_in_viewport(ratio=0.99)
