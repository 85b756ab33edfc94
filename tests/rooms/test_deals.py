"""Fair deals, the first bidder, and tables that are not rated."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.errors import Refused
from domain.fair_deal import commitment_to
from domain.games import GAMES
from domain.replaying import is_whole, proof_gives, secret_gives
from domain.sitting import PRIVATE, Occupant, Sitting
from tests.accounts.people import app_client
from tests.audit.checks import assert_verifies
from tests.live.wire import connect, play_on
from tests.rooms.visits import ANSHAN, BENDI, escape, names

pytestmark = pytest.mark.anyio


async def test_each_deal_follows_from_a_commitment_shown_before_the_words(site):
    wires = await site.fill(BENDI)
    secrets = []
    for _ in range(2):
        (shown,) = {wire.table["commitment"] for wire in wires}
        await site.raise_hands(wires)
        deal = site.deal(wires[0])
        await play_on(site.club, wires)
        await site.club.follower.caught_up()

        client, hand = app_client(site.app, site.people[0]), wires[0].hand["hand"]
        account = (await client.get(f"/api/hands/{hand}/deal")).json()
        assert commitment_to(account["secret"]) == shown and account["cards_fit"]
        assert account["contributions"] == [f"words {seat}" for seat in range(4)]
        assert deal.first == int(account["seed"], 16) % 4
        assert "words 3" in (await client.get(f"/hands/{hand}/deal")).text
        secrets += [deal.proof.secret, deal.proof.seed, deal.salt]

    assert len(set(secrets)) == 6
    assert not any(secret in text for wire in wires for text in wire.raw for secret in secrets)
    assert assert_verifies(site.club).deals_recomputed == 2


async def test_words_are_taken_only_with_the_present_commitment(site):
    wire = await site.join(site.people[0], f"{ANSHAN}/seats")
    right = {"commitment": wire.table["commitment"]}

    for cut, code in [
        ({}, "bad_command"),
        ({"commitment": "0" * 64}, "commitment_changed"),
        ({**right, "words": "长" * 101}, "text_too_long"),
    ]:
        assert (await wire.ask("ready", **cut))["code"] == code
    assert wire.table["ready"]
    watcher = await connect(site.app, site.people[1], wire.table["id"])
    assert (await watcher.ask("ready", **right))["code"] == "button_gone"


async def test_the_anshan_deal_rotates_from_seat_0_and_a_pass_out_is_redealt(site):
    wires, firsts = await site.fill(ANSHAN), []
    for passed_out in (False, True, False):
        await site.raise_hands(wires)
        firsts.append(first := site.deal(wires[0]).first)
        for turn, move in enumerate(["pass"] * 4 if passed_out else ["bid 70"]):
            await wires[(first + turn) % 4].move(move)
            await site.settle()
        await play_on(site.club, wires)

    assert firsts == [0, 1, 1]


@settings(max_examples=30)
@given(st.sampled_from(list(GAMES)), st.binary(min_size=32, max_size=32), st.text(max_size=20))
def test_any_secret_and_words_give_a_deal_that_can_be_proved(game, secret, words):
    sitting = Sitting(game, GAMES[game].house_rules({}), PRIVATE).with_seat(2, Occupant("p", "我"))
    deal = sitting.with_bots().deal("h", secret.hex(), {"p": words}, "salt")

    assert is_whole(deal) and proof_gives(deal.proof, deal)
    assert secret_gives(secret.hex(), deal.proof) and deal.proof.contributions[2] == words
    assert len(set(deal.players)) == 4


async def test_a_deal_that_cannot_be_stored_is_dropped_with_its_secret(site, monkeypatch):
    def fail(_appends):
        raise Refused("storage_unavailable", detail="disk full")

    wires = await site.fill(ANSHAN)
    await site.settle()
    before = wires[0].table["commitment"]
    with monkeypatch.context() as patch:
        patch.setattr(site.club.store, "commit", fail)
        await site.raise_hands(wires)
    assert wires[0].table["hand"] is None and wires[0].table["commitment"] != before

    await site.raise_hands(wires)
    assert site.deal(wires[0]).first == 0


@pytest.mark.parametrize("game", GAMES)
async def test_practice_is_against_three_bots_and_unrated(site, game):
    me = site.people[0]
    wire = await site.join(me, "practice", game=game)
    assert wire.table["ready"]["at_once"]
    await site.raise_hands([wire])
    await site.play_with_bots(wire)

    assert [one["bot"] for one in wire.table["seats"]] == [False, True, True, True]
    assert await site.total(me, game) == 0 and site.club.reads.ledger.ranks(game) == []
    assert site.club.reads.hands.get(wire.hand["hand"]).rated is False
    assert (await site.post(site.people[1], f"tables/{wire.table['id']}/seats"))["code"]
    assert_verifies(site.club)


async def test_practice_is_free_to_leave_in_mid_hand_and_keeps_nobody_from_a_seat(site):
    me, hands = site.people[0], []
    for game in GAMES:
        wire = await site.join(me, "practice", game=game)
        await site.raise_hands([wire])
        assert "fine" not in wire.hand
        hands.append(wire.hand["hand"])
    assert (await wire.ask("leave", hand=hands[-1]))["type"] == "done"
    await site.settle()

    assert site.club.rooms.table_of(me.id) is None
    assert [site.club.store.last(hand).event.escapes for hand in hands] == [(), ()]


async def test_a_private_table_keeps_its_house_rules_and_is_unrated_and_unlisted(site):
    host, *friends = site.people
    rules = {"ladder": "60-80", "after_escape": "play_on"}
    wires = [await site.join(host, "private", game="anshan", rules=rules)]
    id = wires[0].table["id"]
    wires += [await site.join(one, f"tables/{id}/seats") for one in friends]
    await site.raise_hands(wires)

    assert rules.items() <= site.deal(wires[0]).rules.items() and not site.deal(wires[0]).rated
    assert id not in (await app_client(site.app, await site.newcomer()).get("/rooms")).text

    await escape(wires[3])
    await site.settle()
    assert wires[0].table["seats"][3]["bot"] and "result" not in wires[0].hand
    assert "id" in await site.post(friends[2], "practice", game="bendi")


async def test_only_the_host_seats_bots_and_the_role_passes_on(site):
    host = await site.join(site.people[0], "private", game="bendi")
    friend = await connect(site.app, site.people[1], host.table["id"])
    await friend.ask("press", button="sit_down")
    assert (await friend.ask("press", button="add_bots"))["code"] == "button_gone"

    await host.ask("press", button="add_bots")
    assert all(names(host.table)) and host.table["invitation"] is None
    await host.ask("leave")
    await site.settle()
    await friend.ask("press", button="add_bots")
    assert len(set(names(friend.table))) == 4
    await friend.ask("press", button="remove_bots")

    assert names(friend.table) == [None, site.people[1].handle, None, None]
