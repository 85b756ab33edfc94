"""People at real browsers."""

import asyncio
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from domain.games import GAMES
from sandayi.wiring import open_club
from tests.accounts.people import new_person, page_for
from tests.browsing import DESKTOP, PHONE, overflows
from tests.clock import MINUTE
from tests.crashes.test_fairness import unwritable
from tests.events import add_players, announce, plan_for
from tests.live.hall import QuickBots, cards_shown, keep_playing, open_hall, take_turns
from tests.live.wire import bendi_deal_with, dealt_table, four_people
from tournaments.commands.life import Start
from tournaments.plan import Stage
from web.formats import signed
from web.live import client

SIDEWAYS = {"width": 740, "height": 360}

expect.set_options(timeout=15_000)


@pytest.fixture
def club(tmp_path):
    with open_club(tmp_path / "club", clock=QuickBots()) as opened:
        yield opened


@pytest.fixture
def hall(club):
    with open_hall(club) as opened:
        yield opened


async def checking_in(club, id):
    while club.tournaments.state(id).status != "check_in":
        await asyncio.sleep(0.01)


def picked(page):
    return page.locator("#hand [aria-pressed=true]")


def index_of(page, card):
    """The middle of the corner that stays in sight."""
    box = page.locator(f"#hand [data-card={card}]").first.bounding_box()
    return box["x"] + box["width"] / 5, box["y"] + box["height"] / 3


@pytest.mark.parametrize("game", GAMES)
def test_four_people_play_a_hand_and_one_reloads(club, hall, open_page, game):
    address, call = hall
    people = call(four_people(club))
    table = call(dealt_table(club, people, game, move_seconds=600))
    screens = [("zh", PHONE), ("en", PHONE), ("zh", SIDEWAYS), ("en", DESKTOP)]
    reloader, *others = pages = [
        page_for(open_page, address, one, "/play", language=language, viewport=viewport)
        for one, (language, viewport) in zip(people, screens, strict=True)
    ]
    for page in others:
        keep_playing(page)

    take_turns(reloader, 4)
    reloader.wait_for_selector(".your-turn #actions button:enabled")
    before = cards_shown(reloader)
    reloader.reload()
    reloader.wait_for_selector(".your-turn")
    assert cards_shown(reloader) == before
    assert sorted(before) == sorted(table.hand.stream.state.phase.hands[0])
    take_turns(reloader)

    settled = club.store.last(table.hand.stream.id).event
    for page, score in zip(pages, settled.scores, strict=True):
        expect(page.locator("#result h2 .result")).to_have_text(signed(score))
        assert not overflows(page)


def test_a_landlord_swipes_taps_and_types_at_360_px(club, hall, open_page):
    address, call = hall
    people = call(four_people(club))
    deal = bendi_deal_with(("H3", "D3", "H4", "D4", "LJ", "BJ"))
    table = call(dealt_table(club, people, "bendi", deal=deal, move_seconds=600))
    page = page_for(open_page, address, people[0], "/play", language="en", has_touch=True)
    expect(page.locator("#prompt")).to_have_text("Two jokers must bid 3")
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible(timeout=5_000)  # Pings would take 10 s or more.
    page.context.set_offline(False)
    expect(page.locator("#offline")).to_be_hidden()
    page.get_by_role("button", name="Bid 3").tap()
    expect(page.locator("#hand .card")).to_have_count(33)
    page.wait_for_selector("#actions:not(.settling)")

    for viewport in (SIDEWAYS, PHONE):
        page.set_viewport_size(viewport)
        page.wait_for_function(
            """() => [...document.querySelectorAll("#hand .card")].every((card) => {
              const { x, y, width, height } = card.getBoundingClientRect();
              const under = (across) => document.elementFromPoint(x + across, y + height / 3);
              const still = card.getAnimations().every((a) => a instanceof CSSAnimation);
              return still && width >= 45 && under(2) === card && under(18) === card;
            })"""
        )

    first, _, third, *_ = dict.fromkeys(cards_shown(page))
    page.mouse.move(*index_of(page, first))
    page.mouse.down()
    page.mouse.move(*index_of(page, third), steps=4)
    page.mouse.up()
    expect(picked(page)).to_have_count(cards_shown(page).index(third) + 1)

    page.keyboard.press("h")
    expect(picked(page).first).not_to_have_attribute("data-card", first)
    while picked(page).count():
        picked(page).first.press("Space")
    for card in ("H3", "H4"):
        page.touchscreen.tap(*index_of(page, card))
    page.get_by_role("button", name="Play cards").tap()
    expect(page.locator("#toast")).to_contain_text("These cards make no combination")

    for name in ("3 of Diamonds", "4 of Diamonds", "Little joker", "Big joker"):
        page.locator("#hand").get_by_role("button", name=name).first.press("Space")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Run of pairs").tap()
    expect(page.locator(".spot.bottom .tag")).to_contain_text("Run of pairs")
    expect(page.locator("#hand .card")).to_have_count(27)

    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Leave the table").tap()
    expect(page.locator("#question")).to_contain_text("The fine is 9 points")
    assert table.hand.stream.state.escapes == ()
    page.get_by_role("button", name="Leave and lose 9").tap()
    page.wait_for_url(address + "/")
    assert [escape.seat for escape in table.hand.stream.state.escapes] == [0]


def test_no_clock_runs_while_moves_are_not_saved_or_the_socket_is_down(
    club, hall, open_page, monkeypatch
):
    address, call = hall
    people = call(four_people(club))
    call(dealt_table(club, people, move_seconds=600))
    mover, waiter = pages = [page_for(open_page, address, one, "/play") for one in people[:2]]
    with unwritable(club, monkeypatch):
        expect(waiter.locator(".clock")).to_be_visible()
        mover.locator("#actions .bid").first.click()
        expect(waiter.locator("#outage")).to_be_visible()
        for page in pages:
            expect(page.locator(".clock")).to_have_count(0)
    for page in pages:
        expect(page.locator(".clock")).to_be_visible()
        expect(page.locator("#outage")).to_be_hidden()

    monkeypatch.setattr(client, "BURST", 0)  # Now each command gets its socket dropped.
    mover.locator("#actions .bid").first.click()
    mover.wait_for_function(
        """() => !document.querySelector("#offline").hidden
          && !document.querySelector(".clock").checkVisibility()"""
    )


def test_one_person_plays_a_tournament_against_bots(club, hall, open_page):
    address, call = hall
    player, bots = call(new_person(club, "王芳")), call(add_players(club, 3))
    stages = [Stage(rounds=2, hands=1)]
    plan = plan_for(stages=stages, check_in_minutes=90, break_seconds=600, move_seconds=600)
    id = call(announce(club, plan, bots))
    call(checking_in(club, id))
    assert call(club.tournaments.enter(id, player.id, player.id)).entrants[player.id].checked_in
    page = page_for(open_page, address, player, f"/tournaments/{id}")

    call(club.tournaments.execute(id, Start(), player.id))
    for round in (1, 2):
        page.wait_for_url(f"{address}/play/{id}-{round}-1")
        take_turns(page)
        with suppress(Error):  # On a slow machine the page has moved on by itself.
            page.dispatch_event("[data-do=continue]", "click")
        if round == 1:
            expect(page.locator("#place")).to_be_visible()
            club.clock.skipped += 10 * MINUTE

    page.wait_for_url(f"{address}/tournaments/{id}")
    assert club.tournaments.state(id).status == "provisional"
    assert not any(
        any(r.fines) for one in club.tournaments.state(id).rounds for _, r in one.results()
    )
