"""A real server plays, fails on purpose, and is stopped in mid-hand."""

import asyncio
import re
from contextlib import closing

import httpx
import pytest

from application.audit.verify import verify_store
from application.databases import Databases
from domain.events import Move
from sandayi.wiring import open_club
from tests.commands.running import run
from tests.crashes.harness import PATIENCE_SECONDS, Hall, busy_hall

pytestmark = pytest.mark.anyio

PASSWORD = "hunter2hunter2"
CARD = re.compile(r"\b([SHCD][3-9TJQKA2]|[LB]J)\b")
HEX = re.compile("[0-9a-f]{32}")  # Longer than an id: a secret, a hash or a stored event.
REFUSING = {
    "postgresql": "ALTER TABLE {} ADD CONSTRAINT refuses CHECK (false) NOT VALID",
    "sqlite": "CREATE TRIGGER refuses BEFORE INSERT ON {} BEGIN SELECT RAISE(ABORT, 'no'); END",
}


class FaultyHall(Hall):
    module = "tests.operation.faulty_server"

    def __init__(self, folder, url):
        super().__init__(folder, url)
        self.going = asyncio.Event()
        self.going.set()

    async def think(self):
        await self.going.wait()


def refuse_new_rows(hall, table):
    """PostgreSQL's error quotes the row, and SQLAlchemy's the parameters."""
    with closing(Databases(hall.folder, hall.url)) as stores, stores.accounts.begin() as db:
        db.exec_driver_sql(REFUSING[db.dialect.name].format(table))


async def test_failures_leak_nothing_and_sigterm_loses_nothing(tmp_path, database_url):
    url = database_url and database_url.replace("@", f":{PASSWORD}@")
    async with busy_hall(tmp_path, url, people=4, rounds=1, kind=FaultyHall) as hall:
        await hall.moves(4)
        hall.going.clear()  # The hand stays in play while things fail.
        headers = hall.players[0].headers
        session = headers["Authorization"].split()[1]
        site = {"base_url": f"http://{hall.address}/api", "trust_env": False, "timeout": None}
        async with httpx.AsyncClient(headers=headers, **site) as client:
            refuse_new_rows(hall, "account_credentials")
            refused = await client.post("/account/tokens", json={"label": "my own label"})
            assert refused.status_code == 503
            assert (await client.get(f"/fail/enter/{session}")).status_code == 500
        hall.going.set()
        await hall.moves(6)
        hall.going.clear()  # Or the hand could end, and close the table, before the server stops.
        sockets, hall.address = [player.socket for player in hall.players], None
        hall.server.terminate()
        assert await asyncio.wait_for(hall.server.wait(), PATIENCE_SECONDS) == 0
        await asyncio.gather(*(socket.wait_closed() for socket in sockets))
    assert {socket.close_code for socket in sockets} == {1012}  # "Restarting", so clients retry.

    log = (await hall.errors).decode()
    assert not CARD.findall(log) and not HEX.findall(log), log
    assert PASSWORD not in log and "my own label" not in log
    assert log.count("Nothing handled this failure") == 2 and log.count("\nValueError\n") == 6, log
    assert "/enter/*** '<list>' 'KeyError'" in log and "A request was refused" in log
    assert re.search(r'faulty_server.py", line \d+, in fail_everywhere', log)

    report = verify_store(tmp_path, url)
    assert (report.faults, report.notices) == ([], [])  # An unsealed event would be one of them.
    with open_club(tmp_path, url) as club:
        stored = [entry for page in club.store.pages(0, club.store.end()) for entry in page]
    moves = {e.stamped.command: (e.stream, e.version) for e in stored if isinstance(e.event, Move)}
    assert hall.acknowledged.items() <= moves.items()


@pytest.mark.parametrize("password", ["top@secret", "top/secret", "top secret%zz"])
def test_a_password_that_breaks_the_url_is_not_echoed(tmp_path, password):
    url = f"postgresql://club:{password}@127.0.0.1:1/club"
    result = run("serve", "--port", 0, "--data", tmp_path, "--database-url", url)
    assert (result.exit_code, "%40" in result.stderr) == (2, True)
    assert "secret" not in result.output
