"""Replays and the drawn table, in Chromium at the width of a phone."""

import re

import pytest
from playwright.sync_api import expect

from domain.events import Move
from domain.hand import fold
from domain.players import player_id
from tests.browsing import overflows
from tests.site.showcase import HANDLES, LONG_NAME
from web.formats import signed

# Whether the middle of each card's index is the topmost thing there, and on the screen.
INDEX_SHOWS = """cards => cards.map(card => {
  const { left, top, width } = card.getBoundingClientRect();
  return document.elementFromPoint(left + width * 0.22, top + width * 0.5) === card;
})"""
# Presses "next" to the end. For each move: the cards held by seat, and whether any is cut off.
WALK = """last => Array.from({ length: last }, () => {
  document.getElementById("forward").click();
  const cards = seat => [...document.querySelectorAll(`.seat[data-seat="${seat}"] .card`)];
  const boxes = [...document.querySelectorAll(".felt .card")].map(c => c.getBoundingClientRect());
  return {
    hands: [0, 1, 2, 3].map(seat => cards(seat).map(card => card.dataset.card).sort()),
    cut: boxes.some(box => box.left < 0 || box.right > innerWidth),
  };
})"""


def held_after_each_move(history):
    events = [entry.event for entry in history.entries]
    starts = [place for place, event in enumerate(events) if isinstance(event, Move)]
    hands = [fold(events[:end]).phase.hands for end in [*starts[1:], len(events)]]
    return [list(map(sorted, by_seat)) for by_seat in hands]


@pytest.mark.parametrize(("game", "language"), [("anshan", "zh"), ("bendi", "en")])
def test_stepping_through_a_hand(shown, open_page, game, language):
    held = held_after_each_move(shown.club.history(shown.hands[game]))
    last = len(held)
    page = open_page(f"{shown.address}/hands/{shown.hands[game]}", language)
    counter = page.locator("#counter")
    expect(counter).to_have_text(f"0 / {last}")

    assert page.evaluate(WALK, last) == [{"hands": hands, "cut": False} for hands in held]
    for seat, score in enumerate(shown.settled[game].scores):
        expect(page.locator(f'.seat[data-seat="{seat}"] .result')).to_have_text(signed(score))
        expect(page.locator(f'.seat[data-seat="{seat}"] .name')).to_have_text(HANDLES[seat])
    expect(page.locator(".arithmetic")).to_contain_text("3 ×")

    page.click("#back")
    expect(counter).to_have_text(f"{last - 1} / {last}")
    for key, move in [("Home", 0), ("ArrowLeft", 0), ("ArrowRight", 1), ("End", last)]:
        page.keyboard.press(key)
        expect(counter).to_have_text(f"{move} / {last}")
    page.locator("#slider").fill("9")
    expect(counter).to_have_text(f"9 / {last}")
    page.click('#moves a[href="?move=12"]')
    expect(counter).to_have_text(f"12 / {last}")
    page.click("#play")
    expect(counter).to_have_text(f"14 / {last}")
    assert not overflows(page)


def test_a_seats_view_survives_a_reload_and_a_change_of_language(shown, open_page):
    page = open_page(f"{shown.address}/hands/{shown.hands['anshan']}?move=10")
    page.select_option("#seat", "1")
    page.uncheck("#face-up")
    expect(page.locator(".seat .face-down")).to_have_count(3)
    expect(page).to_have_url(re.compile(r"\?move=10&seat=1&open=false$"))
    page.reload()
    expect(page.locator(".seat .face-down")).to_have_count(3)
    page.click("#language")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator("#counter")).to_contain_text("10 /")
    expect(page.locator(".seat .face-down")).to_have_count(3)
    for side, seat in {"bottom": "1", "right": "2", "top": "3", "left": "0"}.items():
        expect(page.locator(f".seat.{side}")).to_have_attribute("data-seat", seat)


def test_all_33_cards_can_be_read(shown, open_page):
    held = held_after_each_move(shown.club.history(shown.hands["bendi"]))
    move = next(number for number, hands in enumerate(held, 1) if 33 in map(len, hands))
    page = open_page(f"{shown.address}/hands/{shown.hands['bendi']}?move={move}")
    cards = page.locator(".seat.bottom .card")
    expect(cards).to_have_count(33)
    assert page.locator(".seat .card").evaluate_all(INDEX_SHOWS) == [True] * 108


def test_no_page_is_wider_than_a_phone(shown, open_page):
    page = open_page(shown.address, "en")
    paths = ["/", "/hands", "/leaderboard", "/players", f"/players/{player_id(LONG_NAME)}"]
    paths += ["/rules/anshan", "/rules/bendi", "/rules/general", "/nowhere"]
    paths += [
        f"/hands/{shown.hands[name]}?move=9" for name in ("escaped", "abandoned", "passed_out")
    ]
    wide = []
    for path in paths:
        page.goto(shown.address + path)
        wide += [path] * overflows(page)
    assert wide == []
