"""A long list of players, from its upload to the desk. Time is on the clock."""

import asyncio
import tempfile
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

from httpx import Response

from application.club import Club
from application.publishing.spreadsheets import Sheet, as_workbook
from benchmarks.rows import Row
from sandayi.wiring import open_club
from tests.accounts.people import app_client, new_person
from tests.hall_lists.halls import enrolled, long_list
from web.app import create_app


def measure(_seed: int, quick: bool) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder, open_club(Path(folder)) as club:
        return asyncio.run(_steps(club, 20 if quick else 2_000))


async def _steps(club: Club, count: int) -> list[Row]:
    async def step(name: str, request: Callable[[], Awaitable[Response]], times: int = 5) -> Row:
        seconds = []
        for _ in range(times):
            start = perf_counter()
            (await request()).raise_for_status()
            seconds.append(perf_counter() - start)
        return Row(f"A list of {count:,}: {name}", 1000 * median(seconds), "ms")

    text, id = long_list(count), await enrolled(club, "")
    headings, *lines = (line.split(",") for line in text.splitlines())
    people = [{"handle": n, "new": True, "phone": p, "number": c} for n, p, c in lines]
    base = f"/direct/tournaments/{id}"
    async with app_client(create_app(club), await new_person(club, "裁判", "director")) as client:
        csv, workbook = (
            partial(client.post, f"{base}/roster", files={"file": ("list", content)})
            for content in (text.encode("gbk"), as_workbook("", [Sheet("名单", headings, lines)]))
        )
        enter = partial(client.post, f"/api{base}/roster", json={"people": people})
        rows = [
            await step("preview of a CSV file, all new players", csv),
            await step("preview of a workbook, all new players", workbook),
            await step("entering them", enter, times=1),
            await step("preview of a workbook, all members", workbook),
            await step("opening the desk", partial(client.get, f"{base}/check-in")),
        ]
        players = iter(club.tournaments.state(id).entrants)
        check_in = f"/api{base}/check-in"
        return [
            *rows,
            await step("one check-in", lambda: client.put(f"{check_in}/{next(players)}")),
        ]
