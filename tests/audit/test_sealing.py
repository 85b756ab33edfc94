import asyncio
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from application.audit import sealer, writers
from application.audit.keys import KEY_FILE, create_key
from application.audit.verify import verify_store
from application.players import add_player, imported_player
from domain.errors import Refused
from sandayi.wiring import open_club
from tests.audit import damage
from tests.audit.checks import assert_verifies
from tests.audit.stores import rehashed
from tests.commands.running import lines, record, run


def add(club, handle):
    club.store.commit([imported_player(handle, 0)])


def codes(problems):
    return [problem.code for problem in problems]


def test_a_new_store_has_a_private_key_and_is_still_empty(either_club):
    key = either_club.databases.folder / KEY_FILE
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    assert either_club.store.is_empty()
    assert assert_verifies(either_club).notices == []


def test_a_command_that_writes_ends_with_a_seal_and_one_that_reads_adds_none(tmp_path):
    assert run("import", "-", "--data", tmp_path, input=lines(record(1))).exit_code == 0
    report = verify_store(tmp_path)
    assert (report.faults, report.notices, report.seals) == ([], [], 1)
    run("export", "--data", tmp_path)
    assert verify_store(tmp_path) == report


@pytest.mark.anyio
async def test_a_running_club_seals_what_is_written_and_nothing_when_idle(club, monkeypatch):
    monkeypatch.setattr(sealer, "SEAL_EVERY_SECONDS", 0.001)
    async with club.running(), asyncio.timeout(30):
        await add_player(club.writer, "王芳", "system")
        while club.store.last("seals") is None:
            await asyncio.sleep(0.01)
        end = club.store.end()
        await asyncio.sleep(0.1)
        assert club.store.end() == end
    assert assert_verifies(club).notices == []


def test_two_programs_write_and_seal_at_once(tmp_path, database_url, monkeypatch):
    monkeypatch.setattr(sealer, "MOST_UNSEALED", 3)

    def write(name):
        with open_club(tmp_path, database_url) as club:
            for number in range(15):
                add(club, f"{name}{number}")

    with open_club(tmp_path, database_url), ThreadPoolExecutor(2) as pool:
        list(pool.map(write, "甲乙"))
    report = verify_store(tmp_path, database_url)
    assert (report.faults, report.notices) == ([], [])
    assert report.seals > 4
    assert report.events == 2 + 30 + report.seals


KILLED = """
import os, pathlib, sys
from application.players import imported_player
from sandayi.wiring import open_club
with open_club(pathlib.Path(sys.argv[1])) as club:
    club.store.commit([imported_player("王芳", 0)])
    os._exit(9)
"""


def test_what_a_killed_program_left_is_no_fault_and_the_next_one_seals_it(folder, monkeypatch):
    assert subprocess.run([sys.executable, "-c", KILLED, folder]).returncode == 9
    report = verify_store(folder)
    assert (report.faults, codes(report.notices)) == ([], ["tail_unsealed"])

    monkeypatch.setattr(writers, "GONE_AFTER_SECONDS", -5)
    with open_club(folder) as club:
        add(club, "李强")
    report = verify_store(folder)
    assert (report.faults, report.notices) == ([], [])
    assert writers.Writers(club.databases.accounts).others(club.sealer.key().public) == []


@pytest.mark.parametrize(
    "spoil",
    [
        lambda rows: rehashed(damage.inserted(rows, len(rows))),
        lambda rows: rehashed(damage.changed(rows, len(rows) - 1)),
        lambda rows: rows[:-1],
    ],
    ids=["forged event", "changed seal", "cut short"],
)
def test_a_log_that_was_tampered_with_is_neither_written_to_nor_sealed(specimen, spoil):
    with specimen.spoiled(spoil(specimen.rows)):
        end = specimen.log.end()
        with open_club(specimen.folder, specimen.url, catch_up=False) as club:
            with pytest.raises(Refused, match="log_tampered"):
                add(club, "王芳")
            assert club.store.end() == end
    with specimen.opened():  # Its read models may have been started afresh.
        pass


def test_an_event_slipped_in_beside_a_running_club_is_not_sealed(folder):
    with pytest.raises(Refused, match="log_tampered"), open_club(folder) as club:
        add(club, "王芳")
        club.store.commit_unguarded([imported_player("冒名", 0)])
    assert verify_store(folder).seals == 4


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda folder: (folder / KEY_FILE).unlink(), "key_missing"),
        (lambda folder: (folder / KEY_FILE).write_text("torn"), "key_unreadable"),
        (create_key, "key_different"),
    ],
)
def test_without_its_key_a_club_can_be_read_but_not_written_until_it_says_why(folder, spoil, code):
    spoil(folder)
    left = {path: path.read_bytes() for path in folder.glob("*.pem")}
    assert codes(verify_store(folder).faults) == [code]
    assert run("ranks", "--game", "anshan", "--data", folder).exit_code == 0
    refused = run("import", "-", "--data", folder, input=lines(record(1)))
    assert (refused.exit_code, KEY_FILE in refused.stderr) == (2, True)
    assert {path: path.read_bytes() for path in folder.glob("*.pem")} == left

    assert run("new-key", "--reason", "硬盘坏了", "--data", folder).exit_code == 0
    assert run("import", "-", "--data", folder, input=lines(record(1))).exit_code == 0
    verified = run("verify", "--data", folder)
    assert (verified.exit_code, "硬盘坏了" in verified.stdout) == (0, True)
    assert set(left.values()) <= {path.read_bytes() for path in folder.glob("*.pem")}


@pytest.mark.anyio
async def test_a_server_does_not_start_without_the_key(folder):
    (folder / KEY_FILE).unlink()
    with open_club(folder) as club, pytest.raises(Refused, match="key_missing"):
        async with club.running():
            pass


def test_naming_the_clubs_key_again_does_not_launder_a_forgers_seals(on_sqlite):
    rows, real = on_sqlite.rows, (on_sqlite.folder / KEY_FILE).read_bytes()
    with on_sqlite.spoiled(rows):
        forger = create_key(on_sqlite.folder).public
        forged = damage.edited(rows, "key.adopted.1", lambda event: event.update(key=forger))
        on_sqlite.write(on_sqlite.resealed([*forged, rows[1]._replace(position=10**6)]))
        (on_sqlite.folder / KEY_FILE).write_bytes(real)
        assert on_sqlite.codes() == ["event_unsealed"]
