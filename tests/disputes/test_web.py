"""Disputes through the API and the pages."""

import asyncio
import re
from html import unescape
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from application.disputes.objections import MOST_OPEN_CASES, MOST_REMARKS_A_DAY
from tests.accounts.people import app_client, new_person
from tests.clock import DAY
from tests.disputes.hearing import results_of, store, with_escape
from tests.events import played_tournament
from tests.hands import HANDLES, store_hand
from tournaments.plan import Stage

pytestmark = pytest.mark.anyio

MARKUP = "<b>%(x)s</b>"
EVENTS = with_escape("anshan", seat=1)
UNFINED = EVENTS[-1].scores[1] + EVENTS[-1].fines[1]


@pytest.fixture
async def site(club, app):
    """A lone hand that seat 1 escaped from, and a client for each sort of person."""
    hand = store(club, EVENTS, by=lambda version: "clock" if version == 2 else "person")
    people = {
        "player": await new_person(club, HANDLES[1]),
        "partner": await new_person(club, HANDLES[2]),
        "outsider": await new_person(club, "路人"),
        "director": await new_person(club, MARKUP, "director"),
    }
    clients = {name: app_client(app, who) for name, who in people.items()}
    case = f"/cases/d{hand[1:]}/1"
    return SimpleNamespace(**clients, hand=f"/hands/{hand}", case=case, id=people["player"].id)


def code(response):
    return response.status_code, response.json().get("code")


def link(page, text):
    return unescape(re.search(rf'href="([^"]*)"[^>]*>{text}', page.text)[1])


async def confirm(client, address, reason="Seen."):
    seen = re.search(r'name="seen" value="(\w+)"', (await client.get(address)).text)[1]
    return await client.post(address, data={"seen": seen, "reason": reason}, follow_redirects=True)


async def test_from_objection_to_ruling_in_the_api(site):
    hand, case = "/api" + site.hand, "/api" + site.case
    objection = {"text": "My phone died.", "move": 11, "expected": UNFINED}
    assert (await site.player.post(hand + "/dispute", json=objection)).json()["number"] == 1
    for client, count in ((site.director, 1), (site.partner, 1), (site.outsider, 0)):
        assert len((await client.get("/api/cases")).json()["items"]) == count

    [change] = (await site.director.get(case)).json()["changes"]
    terms = change["remedy"]
    assert code(await site.player.post(hand + "/rulings/preview", json=terms))[0] == 403
    preview = (await site.director.post(hand + "/rulings/preview", json=terms)).json()
    assert (preview["hand"]["after"][1], preview["closes"]) == (UNFINED, [1])
    body = {"terms": terms, "reason": "It did.", "seen": preview["seen"]}
    assert code(await site.player.post(hand + "/rulings", json=body))[0] == 403
    assert (await site.director.post(hand + "/rulings", json=body)).status_code == 201
    assert code(await site.director.post(hand + "/rulings", json=body)) == (409, "preview_outdated")

    assert (await site.outsider.get(hand + "/account")).json()["counted"][1] == UNFINED
    ruled, played = (await site.player.get(f"/api/players/{site.id}/ledger/anshan")).json()["items"]
    assert (ruled["total"], ruled["ruling"]["reason"]["text"]) == (UNFINED, "It did.")
    assert played["total"] == EVENTS[-1].scores[1]
    late = {"text": "Thanks."}
    assert code(await site.player.post(case + "/comments", json=late)) == (409, "case_decided")
    assert (await site.director.post(case + "/comments", json=late)).status_code == 201


async def test_who_may_object_and_comment(site):
    dispute, comments, said = f"/api{site.hand}/dispute", f"/api{site.case}/comments", {"text": "?"}
    assert code(await site.partner.post(comments, json=said)) == (404, "not_found")
    assert code(await site.director.post(dispute, json=said)) == (403, "not_in_hand")
    assert code(await site.player.post(dispute, json=said | {"move": 999})) == (400, "no_such_move")
    await site.player.post(dispute, json=said)
    assert code(await site.outsider.post(comments, json=said)) == (403, "forbidden")
    assert (await site.partner.post(comments, json=said)).status_code == 201


async def test_a_player_cannot_flood_the_log(club, site):
    hands = [store_hand(club, "anshan", str(n))[0] for n in range(MOST_OPEN_CASES + 2)]
    club.follower.catch_up()
    sent = (site.player.post(f"/api/hands/{hand}/dispute", json={"text": "?"}) for hand in hands)
    answers = await asyncio.gather(*sent)
    assert sorted(answer.status_code for answer in answers) == [201] * MOST_OPEN_CASES + [429] * 2
    dockets = [answer.json()["docket"] for answer in answers if answer.is_success]

    def comment(client, number):
        address = f"/api/cases/{dockets[number % len(dockets)]}/1/comments"
        return client.post(address, json={"text": str(number)})

    for number in range(MOST_OPEN_CASES, MOST_REMARKS_A_DAY):
        assert (await comment(site.player, number)).status_code == 201
    assert code(await comment(site.player, 0)) == (429, "too_many_remarks")
    assert (await comment(site.partner, 0)).status_code == 201
    club.clock.advance(DAY)
    assert (await comment(site.player, 0)).status_code == 201


async def test_the_pages_of_a_lone_hand(site):
    typed = {"text": MARKUP, "expected": "十八", "move": "11"}
    refused = await site.player.post(site.hand + "/dispute", data=typed)
    assert (refused.status_code, "&lt;b&gt;%(x)s" in refused.text) == (400, True)
    await site.player.post(site.hand + "/dispute", data=typed | {"expected": "＋１００"})
    await site.partner.post(site.case, data={"text": MARKUP})

    case = await site.director.get(site.case)
    for text in ("No single change would give +100", "By the clock", "1.5 s", "are legal"):
        assert text in case.text
    assert "/ruling" not in (await site.player.get(site.case)).text
    assert (await site.player.get(site.hand + "/ruling?kind=void")).status_code == 403

    decided = await confirm(site.director, link(case, "Waive the fine"), MARKUP)
    assert "Fine waived for" in decided.text
    reopened = await confirm(site.director, link(decided, "Reverse this ruling"))
    assert "Awaiting a ruling" in reopened.text
    voided = await confirm(site.director, site.hand + "/ruling?kind=void")
    assert "Counts now" in voided.text
    ledger = await site.player.get(f"/players/{site.id}")
    for text in ("Fine waived", "Ruling 1 reversed", "Hand voided"):
        assert text in ledger.text
    for path in (site.case, site.hand, site.hand + "/ruling", "/cases", f"/players/{site.id}"):
        page = await site.director.get(path + "?lang=zh")
        assert (page.status_code, MARKUP in page.text) == (200, False)


async def test_a_refused_ruling_keeps_what_was_typed(site):
    unbalanced = "?kind=correct&scores=18&scores=−6&scores=-6&scores=-5"
    page = await site.director.get(site.hand + "/ruling" + unbalanced)
    assert ("they add up to 1" in page.text, 'value="-5"' in page.text) == (True, True)
    stale = {"seen": "old", "reason": "Cards were shown."}
    page = await site.director.post(site.hand + "/ruling?kind=void", data=stale)
    assert (page.status_code, "Cards were shown." in page.text) == (409, True)


async def test_a_tournaments_pages_and_odd_input(club, site):
    t = await played_tournament(club, stages=[Stage(rounds=1, hands=1)])
    path, player = f"/tournaments/{t.id}", results_of(t)[0].players[0]
    assert player in (await site.director.get(path + "/ruling")).text
    listed = await confirm(site.director, f"{path}/ruling?kind=penalty&player={player}&points=99")
    assert "Penalty of 99 for" in listed.text
    assert "−99" in (await site.outsider.get(path + "/history")).text
    assert (
        "had not started" in (await site.outsider.get(path + "/history?at=2020-01-01T10:00")).text
    )
    await confirm(site.director, link(listed, "Reverse this ruling"))
    rulings = (await site.outsider.get(f"/api{path}/rulings")).json()["rulings"]
    assert [one["in_force"] for one in rulings] == [False, True]
    assert len((await site.outsider.get(f"/api{path}/history?at=0")).json()["moments"]) == 3

    addresses = [
        *("/cases/{0}/1", "/api/cases/{0}/{0}", f"/cases/{t.id}/{{0}}", "/tournaments/{0}/history"),
        *(f"{path}/history?{name}={{0}}" for name in ("at", "version")),
        f"{path}/ruling?kind=penalty&points=1&player={{0}}",
        f"{site.hand}/dispute?move={{0}}",
        f"{site.hand}/ruling?kind=reverse&reverses={{0}}",
        f"{site.hand}/ruling?kind=penalty&seat=0&points={{0}}",
        f"{site.hand}/ruling?kind=correct&scores={{0}}",
        f"{site.hand}/ruling?kind=void&case={{0}}",
    ]
    for odd in ("%00", "-1", "9" * 30, "0001-01-01T00:00", "9999-12-31T23:59"):
        for address in addresses:
            assert (await site.director.get(address.format(odd))).status_code < 500


async def test_a_stored_score_that_the_rules_do_not_give_is_called_out(club, site):
    wrong = [*EVENTS[:-1], replace(EVENTS[-1], scores=(18, -6, -6, -6))]
    hand = store(club, wrong, "wrong")
    sent = await site.player.post(f"/hands/{hand}/dispute", data={"text": "?"})
    assert "is not what the rules give" in (await site.director.get(sent.headers["location"])).text


async def test_an_expected_score_can_be_given_with_the_fine_still_owed(site):
    await site.player.post(site.hand + "/dispute", data={"text": "?", "expected": "297"})
    await confirm(site.director, link(await site.director.get(site.case), "Give "))
    account = (await site.player.get(f"/api{site.hand}/account")).json()
    assert (account["counted"][1], sum(account["counted"])) == (297, -EVENTS[-1].fines[1])


async def test_a_preview_words_titles_qualification_prizes_and_interest(club, site):
    stages = [Stage(rounds=1, hands=1), Stage(format="knockout", hands=1, cut=4)]
    t = await played_tournament(club, stages=stages, status="final", prizes=(MARKUP,))
    winner = club.reads.standings.all(t.id)[0].player
    address = f"/tournaments/{t.id}/ruling?kind=penalty&player={winner}&points=500"
    page = (await site.director.get(address)).text
    assert ("no prize" in page, "as amended" in page, MARKUP in page) == (True, True, False)

    early = next(one for one in reversed(results_of(t)[:-1]) if winner in one.players)
    scores = "".join(f"&scores={-600 if one == winner else 200}" for one in early.players)
    page = (await site.director.get(f"/hands/{early.hand}/ruling?kind=correct{scores}")).text
    assert all(text in page for text in ("Tenant farmer", "Now qualifies", "No longer qualifies"))

    await club.accounts.grant(site.id, "director")
    ruled = await confirm(site.player, site.hand + "/ruling?kind=waive_fine&seat=1")
    assert "Ruled by a player of this hand" in ruled.text
