from playwright.sync_api import expect

from application.disputes import files
from domain.inquiry import single_changes
from tests.accounts.people import page_for, person, run
from tests.browsing import overflows, serving
from tests.disputes.hearing import results_of
from tests.events import add_players, announce, plan_for, play_until
from tournaments.commands.roster import Enter
from tournaments.plan import Stage


def tap(page, role, name):
    with page.expect_event("load"):  # A replay that puts its move in the address also navigates.
        page.get_by_role(role, name=name).first.click()
    assert not overflows(page)


async def played_for_members(club):
    """Bots play the cards of eight people, who can then sign in."""
    id = await announce(club, plan_for(stages=[Stage(rounds=1, hands=1)]), starts_in=0)
    for player in club.reads.players.by_id(await add_players(club, 8, bot=False)).values():
        await club.tournaments.execute(id, Enter(player.id, player.handle, True, True), None)
    return await play_until(club, id)


def best_claim(club, t):
    """The most that one single change would give a player who came last at their table."""
    result = next(result for result in results_of(t) if any(result.scores))
    seat = result.scores.index(min(result.scores))
    events = [entry.event for entry in club.history(result.hand).entries]
    expected = next(n for n in range(45, 0, -1) if single_changes(events, seat, n))
    return result.hand, club.reads.players.get(result.players[seat]), expected


def test_from_an_objection_through_preview_and_ruling_to_changed_standings(club, open_page):
    t = run(played_for_members(club))
    hand, objector, expected = best_claim(club, t)
    player, director = person(club, objector.handle), person(club, "裁判长", "director")
    place = club.reads.standings.of_player(t.id, player.id).place

    with serving(club) as address:
        phone = page_for(open_page, address, player, f"/players/{player.id}")
        with phone.expect_navigation():
            phone.click(f"#ledger a[href*='{hand}']")
        trick = phone.locator(".key-moves a").last
        trick.click()
        move = trick.get_attribute("data-move")
        expect(phone.locator("#counter")).to_have_text(f"{move} / {move}")
        tap(phone, "button", "对这副牌提出申诉")
        assert phone.input_value("[name=move]") == move
        phone.fill("[name=text]", "最后一墩记错了")
        phone.fill("[name=expected]", f"+{expected}")
        tap(phone, "button", "提交申诉")

        desk = page_for(open_page, address, director, "/cases", language="en")
        tap(desk, "link", "最后一墩记错了")
        expect(desk.locator("#counter")).to_have_text(f"{move} / {move}")
        expect(desk.locator("#findings")).to_contain_text(f"would give +{expected}")
        tap(desk, "link", "Score it so")
        row = desk.locator("#shifts tr", has_text=player.handle)
        promised = int(row.locator("td b").first.inner_text())
        assert files.score_account(club, club.history(hand)).disputes.rulings == []
        desk.fill("[name=reason]", "The table agrees.")
        tap(desk, "button", "Confirm the ruling")
        expect(desk.locator("#rulings")).to_contain_text("The table agrees.")
        tap(desk, "link", "What changed in the standings")
        expect(desk.locator("tr", has_text=player.handle)).to_contain_text(f"▲{place - promised}")

        phone.goto(f"{address}/tournaments/{t.id}")
        row = phone.locator("tr", has_text=player.handle).first
        expect(row.locator(".place")).to_contain_text(str(promised))
        expect(row).to_contain_text(str(expected))
