"""Real servers on one PostgreSQL. One run takes every blow, since starting a server is slow."""

import asyncio
import signal

import httpx
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.crashes.harness import PATIENCE_SECONDS, busy_hall
from tests.servers.fleet import Fleet

pytestmark = pytest.mark.anyio


async def exit_status(server):
    return await asyncio.wait_for(server.process.wait(), PATIENCE_SECONDS)


async def test_play_goes_on_whether_the_host_is_killed_frozen_or_stopped(tmp_path, postgres_url):
    async with busy_hall(tmp_path, postgres_url, rounds=3, kind=Fleet) as fleet:
        fleet.thinking_seconds = 0.2  # So that the tournament outlasts the start-ups.
        standbys = await asyncio.gather(*(fleet.add_standby() for _ in range(3)))
        headers = fleet.players[0].headers
        for standby in standbys:
            with pytest.raises(InvalidStatus, match="503"):
                address = f"ws://{standby.address}/api/live"
                await connect(address, additional_headers=headers, proxy=None)

        fleet.thinking_seconds = 0
        await fleet.moves(10)
        await fleet.strike(signal.SIGKILL)

        await fleet.moves(10)
        frozen, _ = await fleet.strike(signal.SIGSTOP)
        await fleet.moves(10)
        frozen.process.send_signal(signal.SIGCONT)
        assert await exit_status(frozen) != 0
        assert b"another has taken over" in await frozen.errors

        # A write that a standby is handed between two hosts waits for the next.
        (last,) = fleet.standbys
        async with httpx.AsyncClient(headers=headers, trust_env=False, timeout=None) as site:
            stopping = asyncio.create_task(fleet.strike(signal.SIGTERM))
            await fleet.server.wait()
            made = await site.post(
                f"http://{last.address}/api/account/tokens", json={"label": "平板"}
            )
        assert made.status_code == 201
        stopped, _ = await stopping
        assert await exit_status(stopped) == 0

        await fleet.finish()
    fleet.check()
