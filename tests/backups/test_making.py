import shutil
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from application.accounts.credentials import ACCOUNTS
from application.audit.verify import verify_store
from application.backups.archive import manifest_of
from application.backups.daily import DailyBackups
from application.log.mapper import Tip, chain
from application.roster.contacts import Contacts
from domain.chain import Stamped
from domain.club import ClubSettings
from sandayi.wiring import open_club
from tests.backups.clubs import CONTACT, back_up, eventually, restore, where
from tests.clock import DAY, FakeClock
from tests.commands.running import run
from tests.hands import store_hand

CHANGE = "UPDATE stored_events SET state = CAST(state || ' ' AS BLOB) WHERE topic = 'passed.1'"


def edit(folder, *statement):
    with closing(sqlite3.connect(folder / "events.sqlite3")) as db, db:
        assert db.execute(*statement).rowcount


def test_a_mistyped_place_is_refused_and_nothing_is_created(original, tmp_path, database_url):
    result = run("backup", tmp_path / "b.zip", *where(tmp_path / "typo", database_url))
    assert (result.exit_code, "There is no club" in result.stderr) == (2, True)
    if database_url:
        result = run("backup", tmp_path / "b.zip", *where(original.folder, database_url))
        assert "no club in this database" in result.stderr
    result = run("backup", tmp_path / "typo" / "b.zip", *where(original.folder))
    assert "no file or folder" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_only_a_backup_of_the_same_club_is_overwritten(original, club, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    back_up(club, others := tmp_path / "other.zip")
    for path in (notes, others, original.folder / "events.sqlite3"):
        before = path.read_bytes()
        result = run("backup", path, *where(original.folder))
        assert (result.exit_code, path.read_bytes()) == (2, before)
    assert run("backup", tmp_path, *where(original.folder)).exit_code == 2
    own = shutil.copy(original.file, tmp_path / "own.zip")
    assert run("backup", own, *where(original.folder)).exit_code == 0
    assert manifest_of(own).events > original.manifest.events


def test_the_file_holds_no_way_in_but_passwords(original):
    with ZipFile(original.file) as parts:
        people = parts.read("people.jsonl").splitlines()
    assert [line.split(b",")[0] for line in people] == [b'{"type":"password"', b'{"type":"contact"']


def test_no_table_of_accounts_is_forgotten():
    """A new one must be carried by `people.py`, or be meant to end at a restore."""
    assert set(ACCOUNTS.tables) == {"account_credentials", "account_contacts", "account_join_code"}


def forged(folder):
    (event,) = chain(Tip("club"), [Stamped(ClubSettings(public=True), 1, "person")])
    row = event.originator_id, event.originator_version, event.topic, event.state
    edit(folder, "INSERT INTO stored_events VALUES (?, ?, ?, ?)", row)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda folder: edit(folder, CHANGE), "was changed"),
        (lambda folder: edit(folder, "DELETE FROM stored_events WHERE rowid > 99"), "cut short"),
        (forged, "under no seal"),
        (lambda folder: (folder / "signing-key.pem").unlink(), "is missing"),
        (lambda folder: (folder / "accounts.sqlite3").unlink(), "accounts are missing"),
    ],
)
def test_a_spoiled_club_never_replaces_a_sound_backup(original, tmp_path, spoil, cause):
    spoil(folder := shutil.copytree(original.folder, tmp_path / "club"))
    earlier = shutil.copy(original.file, tmp_path / "b.zip")
    result = run("backup", earlier, *where(folder))
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert earlier.read_bytes() == original.file.read_bytes()
    assert set(tmp_path.iterdir()) == {folder, earlier}


def test_a_club_that_carried_on_after_damage_is_restored_with_it(original, tmp_path):
    edit(folder := shutil.copytree(original.folder, tmp_path / "club"), CHANGE)
    assert run("new-key", "--reason", "disk", *where(folder)).exit_code == 0
    assert run("backup", tmp_path / "b.zip", *where(folder)).exit_code == 0
    restore(tmp_path / "b.zip", tmp_path / "new")
    assert [fault.code for fault in verify_store(tmp_path / "new").faults] == ["event_changed"]


def test_daily_backups_rotate_and_skip_quiet_days(tmp_path, database_url):
    (folder := tmp_path / "backups").mkdir()
    (foreign := folder / "sandayi-00000000-2020-01-01.zip").write_text("another club's")
    with open_club(tmp_path / "club", database_url, FakeClock()) as club:
        daily = DailyBackups(club, folder, keep=2)

        def next_day(change=lambda: None):
            club.clock.advance(DAY)
            change()
            return daily.make_if_due()

        assert next_day() is None
        first = next_day(lambda: store_hand(club, "anshan", "1"))
        assert first.name.endswith("-2027-01-03.zip")
        store_hand(club, "anshan", "2")
        assert daily.make_if_due() is None
        (folder / f".{first.name}.killed").touch()
        assert next_day() and next_day() is None
        third = next_day(lambda: Contacts(club.databases.accounts).save({"p1": CONTACT}))
        fourth = next_day(lambda: third.write_bytes(b"damaged"))
        assert set(folder.iterdir()) == {foreign, third, fourth}
        assert DailyBackups(club, tmp_path / "none", keep=0).make_if_due() is None


def test_a_daily_backup_that_fails_is_logged_and_tried_again(club, tmp_path, caplog, monkeypatch):
    monkeypatch.setattr("application.backups.daily.LOOK_EVERY_SECONDS", 0.01)
    store_hand(club, "anshan", "1")
    (folder := tmp_path / "backups").write_text("in the way")
    with DailyBackups(club, folder, keep=2).running():
        eventually(lambda: "No backup could be made" in caplog.text)
        store_hand(club, "anshan", "2")
        folder.unlink()
        assert manifest_of(*eventually(lambda: list(folder.glob("*.zip"))))
