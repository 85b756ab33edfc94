"""Files that earlier releases wrote. Every later one must open them and find the same."""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from application.audit.bundles import verify_bundle
from application.audit.receipts import check_receipt
from application.backups.archive import open_backup
from application.log.topics import TOPICS
from domain.games import HAND_EVENTS
from domain.receipts import read_receipt
from sandayi.wiring import open_club
from tests.accounts.people import run as awaited
from tests.audit.checks import assert_verifies
from tests.backups.clubs import restore
from tests.clock import DAY, NEW_YEAR, FakeClock
from tests.commands.running import run
from tests.formats.observing import observed, standings_in
from tournaments.events import TOURNAMENT_EVENTS

SETS = sorted(path.parent for path in Path(__file__).parent.glob("*/store.zip"))


@pytest.fixture(params=SETS, ids=lambda path: path.name)
def kept(request):
    return request.param


def expected_of(kept):
    return json.loads((kept / "expected.json").read_bytes())


def unpacked(kept, folder):
    with ZipFile(kept / "store.zip") as store:
        store.extractall(folder)
    return folder


def assert_as_recorded(club, kept):
    expected, receipt = expected_of(kept), read_receipt((kept / "receipt.json").read_bytes())
    assert observed(club, expected["tournaments"]) == expected["observed"]
    assert assert_verifies(club).deals_recomputed > 0
    assert check_receipt(club.sealer.log, receipt, whole_log=True).finding == "confirmed"
    session = awaited(club.accounts.sign_in(expected["name"], expected["password"], "here"))
    assert club.accounts.identify(session, "session").administers


def test_the_store_verifies_opens_plays_on_and_rebuilds(kept, tmp_path):
    async def serve(club):
        async with club.running():
            return [table.playing for table in club.tables.by_id.values()]

    folder = unpacked(kept, tmp_path / "club")
    before_opening = run("verify", "--data", folder)
    assert before_opening.exit_code == 0 and "were not compared" in before_opening.stdout
    with open_club(folder, clock=FakeClock(NEW_YEAR + 2 * DAY)) as club:
        assert_as_recorded(club, kept)
        club.follower.rebuild()
        expected = expected_of(kept)
        assert observed(club, expected["tournaments"]) == expected["observed"]
        assert awaited(serve(club)) == [True]
        assert_verifies(club)


def test_the_backup_restores(kept, tmp_path, database_url):
    restore(kept / "backup.zip", tmp_path, database_url)
    with open_club(tmp_path, database_url) as club:
        assert_as_recorded(club, kept)


def test_the_bundles_verify(kept):
    for name, standings in expected_of(kept)["observed"]["standings"].items():
        report = verify_bundle(kept / f"{name}.sandayi.gz")
        assert report.faults == [] and standings_in(report.receipt.lines) == standings


def test_every_topic_is_kept(tmp_path):
    """A new topic needs a new set of files; see docs/formats.md."""
    stored, backed_up, bundled = set(), set(), set()
    for kept in SETS:
        log = unpacked(kept, tmp_path / kept.name) / "events.sqlite3"
        with closing(sqlite3.connect(log)) as db:
            stored.update(topic for (topic,) in db.execute("SELECT topic FROM stored_events"))
        with open_backup(kept / "backup.zip") as archive:
            backed_up.update(row.topic for row in archive.rows())
        for bundle in kept.glob("*.gz"):
            events = gzip.decompress(bundle.read_bytes()).splitlines()[2:]
            bundled.update(line.split(b"\t")[2].decode() for line in events)
    assert stored == backed_up == set(TOPICS)
    assert bundled == {event.topic for event in (*HAND_EVENTS, *TOURNAMENT_EVENTS)}


def test_the_files_name_no_folder_of_the_computer_that_made_them(kept):
    contents = [gzip.decompress(path.read_bytes()) for path in kept.glob("*.gz")]
    for path in kept.glob("*.zip"):
        with ZipFile(path) as parts:
            contents += (parts.read(name) for name in parts.namelist() if ".pem" not in name)
    assert not re.search(rb"/(tmp|home|root|work|var|Users)/|[A-Z]:\\Users", b"".join(contents))
