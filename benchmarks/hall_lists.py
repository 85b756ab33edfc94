"""Times a 2,000-row list from its upload to the desk: python -m benchmarks.hall_lists"""

import asyncio
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from application.publishing.spreadsheets import Sheet, as_workbook
from sandayi.wiring import open_club
from tests.accounts.people import app_client, new_person
from tests.hall_lists.halls import enrolled, long_list
from web.app import create_app

ROWS = 2_000


async def timed(label, request, times=5):
    seconds = []
    for _ in range(times):
        start = perf_counter()
        (await request()).raise_for_status()
        seconds.append(perf_counter() - start)
    print(f"{label:<36}{median(seconds) * 1000:>7.0f} ms")


async def measure(club):
    text, id = long_list(ROWS), await enrolled(club, "")
    headings, *rows = (line.split(",") for line in text.splitlines())
    files = {"CSV": text.encode("gbk"), ".xlsx": as_workbook("", [Sheet("名单", headings, rows)])}
    people = [{"handle": n, "new": True, "phone": p, "number": c} for n, p, c in rows]
    base = f"/direct/tournaments/{id}"
    async with app_client(create_app(club), await new_person(club, "裁判", "director")) as client:

        def preview(kind):
            return lambda: client.post(f"{base}/roster", files={"file": ("list", files[kind])})

        for kind in files:
            await timed(f"preview {kind}, new players", preview(kind))
        entering = {"url": f"/api{base}/roster", "json": {"people": people}}
        await timed("enter them", lambda: client.post(**entering), times=1)
        await timed("preview .xlsx, all members", preview(".xlsx"))
        await timed("open the desk", lambda: client.get(f"{base}/check-in"))
        players = iter(club.tournaments.state(id).entrants)
        await timed("check one in", lambda: client.put(f"/api{base}/check-in/{next(players)}"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, open_club(Path(folder)) as opened:
        asyncio.run(measure(opened))
