"""Nothing that a viewer is sent depends on cards hidden from them.

Each random hand is played twice, the second time with the cards that the viewer never saw dealt
differently. The viewer reconnects, asks for hints and makes faulty moves all along, and must be
sent the very same bytes both times.
"""

from random import Random

import pytest
from msgspec.structs import replace

from domain.actions import Bury, Escape, Play
from domain.cards import without
from domain.errors import Refused
from domain.games import GAMES
from domain.hand import begin, decide, evolve, legal_actions
from domain.seats import SEATS
from domain.view import view_of
from tests.accounts.people import app_client, new_person
from tests.events import announce, plan_for, settle
from tests.hands import deal_for
from tests.live.wire import connect, dealt_table, play_on, quiet
from tournaments.commands.roster import Leave
from tournaments.plan import Stage

pytestmark = pytest.mark.anyio

HANDS_A_VIEWER = 5


def after(hand, action):
    for event in decide(hand, action):
        hand = evolve(hand, event)
    return hand


def random_course(deal, luck):
    """Some actions that stop short of the settlement, and the hand after them."""
    hand, actions = begin(deal), []
    for _ in range(luck.choice([3, 10, 25, 42])):
        escapes = luck.random() < 0.01 and not hand.escapes
        action = (
            Escape(luck.choice(SEATS)) if escapes else luck.choice(legal_actions(hand, hand.turn))
        )
        if (next_hand := after(hand, action)).settlement:
            break
        hand = next_hand
        actions.append(action)
    return actions, hand


def twin(deal, actions, end, viewer, luck):
    """The deal and the actions with hidden cards exchanged, as far as the actions stay legal."""
    piles = [list(cards) for cards in (*deal.hands, deal.kitty)]
    shown = view_of(end, viewer)
    hidden = [pile for pile in SEATS if pile != viewer] + [4] * (shown.kitty is None)
    played = [card for action in actions if isinstance(action, Play) for card in action.cards]
    for _ in range(60):
        one, other = luck.sample(hidden, 2)
        first, second = luck.choice(piles[one]), luck.choice(piles[other])
        swap = {first: second, second: first}
        tried = [list(pile) for pile in piles]
        tried[one] = [*without(tried[one], [first]), second]
        tried[other] = [*without(tried[other], [second]), first]
        moves = [
            Bury(a.seat, tuple(swap.get(card, card) for card in a.cards))
            if isinstance(a, Bury) and not {first, second} & set(played)
            else a
            for a in actions
        ]
        dealt = replace(deal, hands=tuple(map(tuple, tried[:4])), kitty=tuple(tried[4]))
        try:
            hand = begin(dealt)
            for action in moves:
                hand = after(hand, action)
        except Refused:
            continue
        piles, deal, actions = tried, dealt, moves
    return replace(deal, salt="other", proof=None), actions


async def overheard(club, app, people, listener, deal, actions, label, seed):
    """All that the listener is sent, with the hand's id left out."""
    luck = Random(seed)
    table = await dealt_table(club, people, deal.game, label, deal)
    hand, heard = table.hand, []
    wire = await connect(app, listener, "one")
    for number, action in enumerate(actions):
        club.clock.advance(200)
        if luck.random() < 0.15:
            await wire.hang_up()
            heard += wire.raw
            wire = await connect(app, listener, "one")
        await wire.ask("hint", id="hint")
        # Too many cards to be a move, so the refusal tells only whether they are held.
        guess = " ".join([luck.choice(GAMES[deal.game].deck)] * 7)
        await wire.move(f"{luck.choice(['play', 'bury'])} {guess}", id=f"guess{number}")
        await wire.move("pass", id=f"stale{number}", version=0)
        if isinstance(action, Escape):
            await table.escape(hand, action.seat, f"m{number}", hand.fine_for(action.seat))
        else:
            await hand.once((action.seat, f"m{number}"), lambda state, a=action: decide(state, a))
    await quiet(club)
    await wire.hang_up()
    club.tables.remove(table)
    return "\n".join(heard + wire.raw).replace(hand.stream.id, "")


@pytest.mark.parametrize("viewer", [*SEATS, "public"])
@pytest.mark.parametrize("game", GAMES)
async def test_no_byte_depends_on_hidden_cards(club, app, people, game, viewer):
    listener = await new_person(club, "看客") if viewer == "public" else people[viewer]
    for number in range(HANDS_A_VIEWER):
        label = f"{viewer} {number}"
        luck, deal = Random(label), deal_for(game, label, rules={"after_escape": "play_on"})
        actions, end = random_course(deal, luck)
        other_deal, other_actions = twin(deal, actions, end, viewer, luck)
        assert list(map(sorted, other_deal.hands)) != list(map(sorted, deal.hands))

        first = await overheard(club, app, people, listener, deal, actions, f"{label}a", label)
        second = await overheard(
            club, app, people, listener, other_deal, other_actions, f"{label}b", label
        )
        assert first == second
        assert first.count('"type":"hand"') > len(actions)


async def test_spectators_coming_and_going_changes_nothing(club, app, people):
    await dealt_table(club, people)
    wires = [await connect(app, one, "one") for one in people]
    guest = await new_person(club, "看客")
    await play_on(club, wires, 6)
    sent, end = [len(wire.raw) for wire in wires], club.store.end()
    timers = [timer.due for timer in club.clock.timers]

    spectator = await connect(app, guest, "one")
    assert spectator.hand["frame"]["counts"] == wires[0].hand["frame"]["counts"]
    await spectator.hang_up()
    await quiet(club)
    assert ([len(wire.raw) for wire in wires], club.store.end()) == (sent, end)
    assert [timer.due for timer in club.clock.timers] == timers


async def duplicate_table(club, people):
    plan = plan_for(stages=[Stage(rounds=1, hands=2, scoring="mean")], min_players=8)
    others = [await new_person(club, f"邻桌{number}", "director") for number in range(4)]
    everyone = {one.id: one for one in (*people, *others)}
    id = await announce(club, plan, everyone, starts_in=0)
    await settle(club)
    tables = [club.tables.by_id[f"{id}-1-{number}"] for number in (1, 2)]
    return id, tables[0], *([everyone[p] for p in table.people()] for table in tables)


async def test_only_its_own_four_get_anything_of_a_duplicate_table(club, app, people):
    _, table, own, neighbours = await duplicate_table(club, people)
    wires = [await connect(app, one, table.id) for one in own]
    for moves in (5, 1_000):
        await play_on(club, wires, moves)
        await settle(club)
        outsider = await connect(app, neighbours[0], table.id)
        assert [message["type"] for message in outsider.messages] == ["places", "closed"]
        assert outsider.latest["closed"]["code"] == "table_sealed"
        assert (await app_client(app, neighbours[0]).get(f"/play/{table.id}")).status_code == 403
    assert wires[0].hand["result"]["replay"] is None


async def test_a_substitute_sees_nothing_of_the_board_before_theirs(club, app, people):
    id, table, own, _ = await duplicate_table(club, people)
    reserve = await new_person(club, "替补")
    await club.tournaments.enter(id, reserve.id, None, by_director=True, substitute=True)
    wires = [await connect(app, one, table.id) for one in own]
    await play_on(club, wires)
    await club.tournaments.execute(id, Leave(own[0].id), own[0].id)
    await settle(club)

    substitute = await connect(app, reserve, table.id)
    assert substitute.table["seat"] == 0 and "hand" not in substitute.latest
    assert [seat["total"] for seat in substitute.table["seats"]] == [None] * 4

    club.clock.advance(8_000)
    await settle(club)
    await quiet(club)
    assert len(substitute.hand["frame"]["hands"][0]) == 12
    assert wires[0].latest["closed"]["code"] == "table_sealed" and wires[0].hand["result"]
