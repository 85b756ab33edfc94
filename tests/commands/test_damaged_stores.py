"""What the commands do with a club whose files were damaged."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.commands.running import lines, record, run


@pytest.fixture
def folder(tmp_path):
    assert run("import", "-", "--data", tmp_path, input=lines(record(1), record(2))).exit_code == 0
    return tmp_path


def ranks(folder):
    return json.loads(run("ranks", "--game", "anshan", "--json", "--data", folder).stdout)


@pytest.mark.parametrize("kept", [0, 8_192], ids=["its header", "its later pages"])
def test_rebuild_replaces_a_damaged_file_of_read_models(folder, kept):
    before, file = ranks(folder), folder / "views.sqlite3"
    file.write_bytes(file.read_bytes()[:kept].ljust(file.stat().st_size, b"\xa5"))
    assert "sandayi rebuild" in run("verify", "--data", folder).output

    assert run("rebuild", "--data", folder).exit_code == 0
    assert (ranks(folder), len(before)) == (before, 4)
    assert run("verify", "--data", folder).exit_code == 0


@pytest.mark.parametrize(
    ("command", "lost"),
    [("export", ">= 1"), ("export", "> 1"), ("rebuild", "= 1")],
    ids=["a whole hand", "a hand's play", "a deal"],
)
def test_missing_events_get_a_message_and_leave_the_totals(folder, command, lost):
    before = ranks(folder)
    with closing(sqlite3.connect(folder / "events.sqlite3")) as db, db:
        hands = "originator_id LIKE 'h%'"
        db.execute(f"DELETE FROM stored_events WHERE {hands} AND originator_version {lost}")

    result = run(command, "--data", folder)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("The log ")
    assert ranks(folder) == before
