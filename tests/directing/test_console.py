import asyncio
import html
import re

import pytest

from domain.players import house_bot
from tests.clock import HOUR, MINUTE
from tests.directing.desk import read, tell
from tests.events import add_players, announce, plan_for, settle
from tournaments.commands.base import Command
from tournaments.commands.life import Start
from tournaments.commands.rounds import PublishRound
from tournaments.plan import Stage
from web.directing.orders import Order

pytestmark = pytest.mark.anyio

VIEWS = ["", "?view=players", "?view=add", "?view=log", "?table=1", "?player={}", "?pick={}"]


async def drafted(club, count=8, bot=False, **plan):
    players = await add_players(club, count, bot)
    id = await announce(club, plan_for(automatic=False, **plan), players)
    await club.tournaments.execute(id, Start(), None)
    await settle(club)
    return id, players


async def publish(club, id):
    await club.tournaments.execute(id, PublishRound(club.tournaments.state(id).revision), None)
    await settle(club)


def alert_in(page):
    return html.unescape(re.search(r'role="alert">(.*?)<', page.text)[1])


async def test_following_the_next_step_takes_an_event_to_its_final_result(club, director):
    plan = plan_for(automatic=False, check_in_minutes=5, registration_minutes=10)
    players = await add_players(club, 4)
    id, steps = await announce(club, plan, players), []

    while (console := await read(director, id))["next"]["step"] != "nothing":
        steps.append(console["next"]["step"])
        for view in VIEWS:
            page = await director.get(f"/direct/tournaments/{id}{view.format(players[0])}")
            assert page.status_code == 200
        waiting = "Waiting for you" in (await director.get("/direct")).text
        assert waiting == (steps[-1] in ("publish", "close_round", "finalise"))
        if command := console["next"]["command"]:
            assert "code" not in await tell(director, id, **command)
        else:
            club.clock.advance(console["protest_until"] - club.clock.now())
        await settle(club)

    rounds = ["publish", "close_round"] * 2
    assert steps == ["open_registration", "open_check_in", "start", *rounds, "protest", "finalise"]
    assert console["status"] == "final"


async def test_a_missed_start_and_a_short_field_are_pointed_out(club, director):
    id = await announce(club, plan_for(), await add_players(club, 3))
    await settle(club)
    assert (await read(director, id))["next"]["at"] == club.clock.now() + HOUR
    assert "3 here, 4 needed" in (await director.get(f"/direct/tournaments/{id}")).text

    club.clock.advance(2 * HOUR)
    await settle(club)

    assert "The start was missed" in (await director.get("/direct")).text
    console = await tell(director, id, "enter_bots", count=1)
    assert console["next"]["command"] == {"do": "start"}


async def test_each_command_sent_twice_is_refused_with_its_reason(club, director):
    id, players = await drafted(club, round_minutes=30)
    late = (await add_players(club, 1, bot=False, prefix="迟到"))[0]

    async def twice(do, reason_given, **fields):
        address, form = f"/direct/tournaments/{id}", {"do": do, **fields}
        assert (await director.post(address, data=form)).status_code == 303
        await settle(club)
        end = club.store.end()
        again = await director.post(address, data=form)
        assert again.status_code == 409 and reason_given in alert_in(again)
        assert club.store.end() == end

    def state():
        return club.tournaments.state(id)

    await twice("keep_apart", "already is", players=players[:2])
    await twice("pin", "already is", player=players[0], table="２")
    await twice("enter_players", "already entered", players=[late], substitute="true")
    await twice("swap_in_draft", "has changed", revision=state().revision, players=players[2:4])
    await twice("publish_round", "no draft", revision=state().revision)
    await twice("add_time", "changed to 5 min", round=1, table=1, minutes="５", on_top_of=0)
    hand = state().live_round.table(1).in_play.hand
    await twice("abandon_hand", "not being played", hand=hand, reason="手机坏了")
    await twice("pause", "is paused")
    await twice("resume", "not paused")
    await twice("correct_seats", "meanwhile", round=1, after=0, players=players[:2], reason="坐错")
    await twice("leave", "already left", player=players[4], how="disqualified", reason="看牌")
    await twice("reinstate", "not disqualified", player=players[4])
    await twice("call_time", "already is", round=1, table=2)
    await twice("enter_bots", "no more were added", count=2, on_top_of=0)
    await twice("set_automatic", "already is", automatic="true")
    await twice("cancel", "Cancelled", reason="停电")

    log = (await read(director, id, "log"))["items"]
    by_director = [(step["kind"], step["reason"]) for step in log if step["by"] == "刘洋"]
    assert {("abandoned", ""), ("disqualified", "看牌"), ("cancelled_director", "停电")} < set(
        by_director
    )
    assert late in state().live_round.seat_of(late)[0].seats


async def test_two_clicks_at_once_add_the_bots_once(club, director):
    id = await announce(club, plan_for())
    await asyncio.gather(*(tell(director, id, "enter_bots", count=5) for _ in range(2)))
    await tell(director, id, "start")
    await club.scheduler.tick()

    entrants = club.tournaments.state(id).entrants.values()
    assert sum(one.ranked and club.reads.players.get(one.player).bot for one in entrants) == 5
    assert [one.handle for one in entrants if not one.ranked] == [house_bot(n) for n in (1, 2, 3)]


async def test_several_players_enter_or_check_in_together_or_not_at_all(club, director):
    players = await add_players(club, 4, bot=False)
    id = await announce(club, plan_for(check_in_minutes=90), players[3:])
    await settle(club)
    end = club.store.end()

    assert (await tell(director, id, "enter_players", players=players))["code"] == "already_entered"
    assert (await tell(director, id, "enter_players", players=["nobody"]))["code"] == "not_found"
    refusal = await tell(director, id, "check_in_players", players=players[::-1])
    assert refusal["code"] == "not_entered" and club.store.end() == end

    console = await tell(director, id, "enter_players", players=players[:3])
    assert (console["entered"], console["present"], console["unchecked"]) == (4, 3, 1)
    unchecked = await read(director, id, "entrants", among="unchecked")
    assert [row["player"]["id"] for row in unchecked["items"]] == players[3:]


async def test_commands_not_meant_for_directors_are_unknown(club, director):
    id, _ = await drafted(club)
    others = {c.__struct_config__.tag for c in set(Command.__subclasses__()) - set(Order.__args__)}
    assert {"start_hand", "record_result", "start_on_time", "enter", "draw_round"} < others

    for do in others:
        assert "Invalid value" in (await tell(director, id, do))["message"]
        page = await director.post(f"/direct/tournaments/{id}", data={"do": do})
        assert page.status_code == 400


async def test_a_hand_is_abandoned_only_through_its_own_tournament(club, director):
    id, _ = await drafted(club)
    await publish(club, id)
    hand = (await read(director, id, "tables"))["items"][0]["hand"]
    refusal = await tell(
        director, await announce(club, plan_for()), "abandon_hand", hand=hand, reason="点错"
    )
    assert refusal["code"] == "hand_not_in_play"


async def test_the_draft_shows_repeats_and_unmet_wishes(club, director):
    id, players = await drafted(club, bot=True)
    await publish(club, id)
    await tell(director, id, "close_round", round=1)
    await tell(director, id, "keep_apart", players=players[:2])
    await tell(director, id, "pin", player=players[0], table=1)
    await settle(club)
    draft = await read(director, id, "draft")
    assert (draft["repeats"], draft["unmet_wishes"]) == (4, 0)

    beside = next(one["id"] for one in draft["items"][1]["seats"] if one["id"] != players[1])
    await tell(
        director, id, "swap_in_draft", revision=draft["revision"], players=[players[0], beside]
    )

    flaws = (await read(director, id, "draft", q="２"))["items"][0]["flaws"]
    assert {flaw["kind"] for flaw in flaws} == {"repeat", "together", "off_pin"}
    assert "Unmet wishes: 2" in (await director.get(f"/direct/tournaments/{id}")).text


async def test_tables_still_playing_come_first_with_their_time(club, director):
    id, _ = await drafted(club, round_minutes=30)
    await publish(club, id)
    await tell(director, id, "add_time", round=1, table=2, minutes=5)
    await tell(director, id, "call_time", round=1, table=1)
    hand = club.tournaments.state(id).live_round.table(1).in_play.hand
    await tell(director, id, "abandon_hand", hand=hand, reason="急病")
    await settle(club)

    second, first = (await read(director, id, "tables"))["items"]

    assert (first["number"], first["done"], second["done"], second["board"]) == (1, True, False, 1)
    assert second["deadline"] == club.clock.now() + 35 * MINUTE


async def test_the_console_tells_nothing_of_the_secret_or_a_sealed_board(club, director):
    stages = [Stage(rounds=1, hands=2, scoring="matchpoints")]
    slow = await add_players(club, 1, bot=False, prefix="慢")
    id = await announce(
        club, plan_for(stages=stages, min_players=8), slow + await add_players(club, 7), 0
    )
    await settle(club)
    t = club.tournaments.state(id)
    sealed = [result for _, result in t.live_round.results()]
    assert [result.open for result in sealed] == [False, False]

    parts = ["", "/tables", "/entrants", "/log"]
    answers = [await director.get(f"/api/direct/tournaments/{id}{part}") for part in parts]
    answers += [await director.get(f"/direct/tournaments/{id}{v.format(*slow)}") for v in VIEWS]

    shown = " ".join(answer.text for answer in answers)
    secrets = [t.secret, '"scores"', '"outcome"', *(r.hand for r in sealed), sealed[0].last_hash]
    assert [secret for secret in secrets if secret in shown] == []
    assert answers[3].json()["items"][0]["kind"] == "round_started"


async def test_a_large_field_is_searched_and_paged(club, director):
    id = await announce(club, plan_for(automatic=False))
    await tell(director, id, "enter_bots", count=520)
    await tell(director, id, "start")
    await settle(club)

    for part, last, rest in [("entrants", 11, 20), ("draft", 3, 30), ("log", 11, 23)]:
        first, end = [await read(director, id, part, page=page) for page in (1, last)]
        assert (len(first["items"]), first["more"]) == (50, True)
        assert (len(end["items"]), end["more"]) == (rest, False)
    [table] = (await read(director, id, "draft", q="陪练 ５２０"))["items"]
    assert "机器人·陪练520" in [one["handle"] for one in table["seats"]]


async def test_a_reason_is_either_said_to_be_public_or_kept_out_of_the_log(club, director):
    (player,) = await add_players(club, 1, bot=False)
    id = await announce(club, plan_for(), [player])
    end = club.store.end()

    refused = await tell(director, id, "leave", player=player, reason="住院了")
    page = await director.get(f"/direct/tournaments/{id}", params={"player": player})

    assert (refused.get("code"), club.store.end()) == ("withdrawal_has_no_reason", end)
    assert page.text.count('name="reason"') == page.text.count("Everyone who can see the event") > 0
