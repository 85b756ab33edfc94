"""Who may hold a socket, and that no socket can hold up another."""

import asyncio

import pytest

from domain.club import ClubSettings
from domain.errors import Refused
from tests.accounts.people import app_client
from tests.live.wire import Wire, connect, dealt_table, quiet
from web.live import client, switchboard
from web.live.commands import LONGEST_COMMAND

pytestmark = pytest.mark.anyio


async def closed_with(wire):
    await wire.until(lambda: wire.closed)
    return wire.latest["closed"]["code"]


async def test_a_flood_is_cut_off_but_a_steady_pace_is_not(club, app, people):
    await dealt_table(club, people)
    wire = await connect(app, people[0], "one")
    for _ in range(2 * client.BURST):
        club.clock.advance(client.MILLISECONDS_A_COMMAND)
        await wire.ask("ping")
    for _ in range(2 * client.BURST):
        wire.send('{"type":"ping","id":"flood"}')

    assert await closed_with(wire) == "too_fast"
    assert sum(message.get("id") == "flood" for message in wire.messages) < client.BURST


async def test_an_oversized_command_closes_the_socket(club, app, people):
    table = await dealt_table(club, people)
    wire = await connect(app, people[0], "one")
    wire.send(" " * (LONGEST_COMMAND + 1))

    assert await closed_with(wire) == "command_too_long"
    assert not table.is_online(people[0].id)


async def test_a_players_oldest_socket_makes_way(club, app, people):
    await dealt_table(club, people)
    most = switchboard.MOST_SOCKETS_A_PLAYER
    oldest, *rest = [await connect(app, people[0], "one") for _ in range(most + 1)]

    assert await closed_with(oldest) == "too_many_sockets"
    assert not any(wire.closed for wire in rest)


async def test_a_full_gallery_still_lets_the_players_in(club, app, people, monkeypatch):
    monkeypatch.setattr(switchboard, "MOST_SPECTATORS", 2)
    await club.accounts.members.change_settings(ClubSettings("棋牌社", public=True))
    await dealt_table(club, people)
    *_, last = [await connect(app, None, "one") for _ in range(3)]

    assert await closed_with(last) == "too_many_spectators"
    assert (await connect(app, people[0], "one")).table["seat"] == 0


async def test_revoking_a_sign_in_closes_its_sockets(club, app, people):
    table = await dealt_table(club, people)
    revoked, other = [await connect(app, one, "one") for one in people[:2]]
    await club.accounts.revoke_code(people[0].id)
    club.clock.advance(switchboard.CHECK_SIGN_INS_EVERY)

    assert await closed_with(revoked) == "sign_in_needed"
    await revoked.task
    assert not table.is_online(people[0].id) and not other.closed
    assert not (await connect(app, people[0], "one")).accepted


async def test_visitors_watch_only_while_the_club_is_public(club, app, people):
    await dealt_table(club, people)
    assert not (await connect(app, None, "one")).accepted

    await club.accounts.members.change_settings(ClubSettings("棋牌社", public=True))
    visitor = await connect(app, None, "one")
    assert (await app_client(app).get("/play/one")).status_code == 200
    assert (await visitor.move("pass"))["code"] == "sign_in_needed"

    await club.accounts.members.change_settings(ClubSettings("棋牌社", public=False))
    club.clock.advance(switchboard.CHECK_SIGN_INS_EVERY)
    assert await closed_with(visitor) == "sign_in_needed"


async def test_another_sites_page_cannot_open_a_socket(club, app, people):
    await dealt_table(club, people)
    assert not (await connect(app, people[0], "one", origin="http://other.test")).accepted


async def test_a_table_that_is_not_open_says_so(club, app, people):
    wire = Wire(app, people[0], "none")
    await quiet(club)
    assert await closed_with(wire) == "table_closed"


async def test_a_check_of_sign_ins_that_keeps_failing_is_logged_once(
    club, app, people, monkeypatch, caplog
):
    tries = []

    def fail(*_):
        tries.append(None)
        raise Refused("storage_unavailable", detail="connection refused")

    monkeypatch.setattr(switchboard, "revoked", fail)
    wire = await connect(app, people[0])
    async with asyncio.timeout(20):
        while len(tries) < 3:
            club.clock.advance(switchboard.CHECK_SIGN_INS_EVERY)
            await asyncio.sleep(0.01)

    assert caplog.text.count("sign-ins could not be checked") == 1 and not wire.closed
