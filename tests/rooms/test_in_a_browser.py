"""Practice from one tap, through a killed server; and both halls filling."""

from contextlib import ExitStack

from playwright.sync_api import expect

from domain.events import Move
from sandayi.wiring import open_club
from tests.accounts.people import page_for, person
from tests.audit.checks import assert_verifies
from tests.browsing import overflows
from tests.live.hall import cards_shown, open_hall, take_turns
from tests.live.test_killed_server import serve
from tests.live.wire import four_people
from web.access import COOKIE

expect.set_options(timeout=15_000)


def test_practice_starts_with_one_tap_and_outlasts_a_killed_server(tmp_path, browser):
    with open_club(tmp_path) as club:
        me = person(club, "王芳")

    with ExitStack() as stack:
        server, address = serve(stack, tmp_path, 0)
        context = stack.enter_context(browser.new_context())
        context.add_cookies([{"name": COOKIE, "value": me.session, "url": address}])
        page = context.new_page()
        page.goto(address)
        page.click("button[value=anshan]")
        page.click("[data-do='bid 70']")
        expect(page.locator("#hand .card")).to_have_count(18)
        held, table, shown = cards_shown(page), page.url, page.text_content("#commitment")

        server.kill()
        page.wait_for_selector("#offline")
        serve(stack, tmp_path, address.rpartition(":")[2])
        page.wait_for_selector("#offline", state="hidden")
        assert (cards_shown(page), page.url) == (held, table)
        take_turns(page, 1)
        expect(page.locator("#hand .card")).to_have_count(12)

    with open_club(tmp_path) as club:
        (id,) = club.reads.rooms.open_tables()
        entries = club.store.read(club.store.last(id).event.hand)
        assert_verifies(club)
    proof = entries[0].event.proof
    assert proof.commitment == shown and len(proof.contributions[0]) >= 16
    assert [e.stamped.by for e in entries if isinstance(e.event, Move)] == ["person"] * 2


def test_both_halls_fill_and_deal(club, open_page):
    with open_hall(club) as (address, call):
        people = call(four_people(club))
        pages = [page_for(open_page, address, one, "/rooms/anshan-raise") for one in people]

        for seat, page in enumerate(pages):
            assert not overflows(page)
            if seat == 3:  # The room's page has kept up by itself.
                expect(page.locator(".room-seat bdi")).to_have_count(3)
            page.locator(f"button.at-{seat}").first.click()
            page.click("[data-do=ready]")
        for page in pages:
            expect(page.locator("#hand .card")).to_have_count(12)

        pages[0].click("#open-menu")
        pages[0].click("#leave")
        pages[0].click("#question .danger")
        pages[0].wait_for_url("**/rooms/anshan-raise")
        for page in pages:
            page.goto(f"{address}/rooms/bendi-queue-masses")
            page.click("#join")
            page.wait_for_url("**/play/*")
        for page in pages:
            expect(page.locator("#hand .card")).to_have_count(25)
        for page in pages:
            page.close()  # Or they would go on knocking at a server that has stopped.
