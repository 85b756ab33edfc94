import asyncio
import json
import shutil
from contextlib import closing

import pytest

from application.audit.keys import KEY_FILE
from application.audit.receipts import check_receipt
from application.audit.verify import verify_store
from application.backups.restoring import restore_club
from application.databases import Databases
from application.hosting import sole_host
from application.roster.contacts import Contacts
from application.tournaments.heartbeat import Heartbeat
from domain.errors import Refused
from sandayi.wiring import open_club
from tests.accounts.people import secret_in
from tests.audit.checks import assert_verifies
from tests.backups.clubs import (
    CONTACT,
    PASSWORD,
    RESTORED_AT,
    back_up,
    events_in,
    opened,
    restore,
    where,
)
from tests.clock import HOUR, NEW_YEAR, FakeClock
from tests.commands.running import run
from tests.events import add_players, announce, plan_for, play_until
from tests.hands import store_hand
from tournaments.commands.life import Resume
from tournaments.events import Resumed


@pytest.mark.parametrize("source", ["original", "original_on_postgresql"])
def test_a_club_moves_whole_between_any_two_stores(request, source, tmp_path, database_url):
    original, folder = request.getfixturevalue(source), tmp_path / "new"
    result = run("restore", original.file, "--json", *where(folder, database_url))
    printed = json.loads(result.stdout)

    events = events_in(folder, database_url)
    assert events[: printed["events"]] == original.events
    assert events[printed["events"]][2] == "restored.1"
    with open_club(folder, database_url, FakeClock()) as club:
        assert [notice.code for notice in assert_verifies(club).notices] == ["club_restored"]
        for receipt in original.receipts.values():
            assert check_receipt(club.sealer.log, receipt, whole_log=True).finding == "confirmed"
        accounts = club.accounts
        assert not any(accounts.identify(secret, kind) for kind, secret in original.secrets.items())
        assert accounts.join_code() != original.join_code
        assert Contacts(club.databases.accounts).of() == {original.player.id: CONTACT}
        for session in (
            asyncio.run(accounts.sign_in("王芳", PASSWORD, "here")),
            accounts.enter(link := secret_in(printed["links"]["王芳"])),
        ):
            assert accounts.identify(session, "session").id == original.admin.id
        assert accounts.identify(link, "link") is None
    assert {path.stat().st_mode & 0o077 for path in (original.file, *folder.iterdir())} == {0}
    assert not (folder / ".restoring").exists()


def test_an_empty_club_gives_way_and_a_used_or_served_one_does_not(
    original, tmp_path, database_url
):
    store = where(tmp_path, database_url)
    with opened(tmp_path, database_url) as club:
        set_up = secret_in(club.accounts.set_up_link())
    with closing(Databases(tmp_path, database_url)) as databases, sole_host(databases):
        assert "already running" in run("restore", original.file, *store).stderr
    restore(original.file, tmp_path, database_url)
    with opened(tmp_path, database_url) as club:
        assert_verifies(club)
        with pytest.raises(Refused, match="link_invalid"):
            club.accounts.check_set_up_link(set_up)
    before = events_in(tmp_path, database_url)
    again = run("restore", original.file, *store)
    assert (again.exit_code, "Name a new folder with --data" in again.stderr) == (2, True)
    assert events_in(tmp_path, database_url) == before


def test_on_sqlite_the_read_models_come_with_the_log(original, tmp_path):
    restore(original.file, tmp_path)
    report = verify_store(tmp_path)  # It folds nothing into the club.
    assert (report.faults, report.view_rows > 20) == ([], True)


def test_a_long_log_is_folded_while_it_is_checked(original, tmp_path, monkeypatch):
    monkeypatch.setattr("application.backups.restoring.LONG_LOG", 0)
    behind = []

    def noting_the_fold(folder, url):
        with open_club(folder, url, catch_up=False) as club:
            behind.append(club.store.end() - club.follower.position())
        return open_club(folder, url, FakeClock(RESTORED_AT))

    restore_club(original.file, tmp_path, None, noting_the_fold)
    report = verify_store(tmp_path)
    assert (behind[0], report.faults, report.view_rows > 20) == (0, [], True)


def test_a_folder_that_lost_its_log_takes_its_own_backup(original, tmp_path):
    """The note of a later seal, and later read models, are still there."""
    folder = shutil.copytree(original.folder, tmp_path / "club")
    (folder / "events.sqlite3").unlink()
    restore(original.file, folder)
    with opened(folder) as club:
        assert_verifies(club)
        assert club.accounts.identify(original.secrets["session"], "session") is None


@pytest.mark.parametrize("new_database", ["postgresql"], indirect=True)
def test_a_club_that_shares_the_folder_is_not_harmed(original, tmp_path, database_url):
    with open_club(tmp_path / "other") as other:
        store_hand(other, "anshan", "other")
    key = (tmp_path / "other" / KEY_FILE).read_bytes()
    with pytest.raises(Refused, match="folder_has_other_key"):
        restore(original.file, tmp_path / "other", database_url)
    assert (tmp_path / "other" / KEY_FILE).read_bytes() == key

    folder = shutil.copytree(original.folder, tmp_path / "same")
    restore(original.file, folder, database_url)
    assert verify_store(folder).faults == verify_store(folder, database_url).faults == []


def test_a_tournament_gets_the_lost_time_back_and_plays_on(tmp_path):
    async def begin(club):
        id = await announce(club, plan_for(), await add_players(club, 4), starts_in=0)
        while not club.tournaments.state(id).rounds:
            await club.scheduler.tick()
        await club.writer.idle()
        Heartbeat(club.databases.accounts).beat(club.clock.now())
        club.clock.advance(HOUR)  # With the server stopped.
        back_up(club, tmp_path / "b.zip")
        return id

    async def finish(club):
        await club.scheduler.resume()
        await club.tournaments.execute(id, Resume(), None)
        lost = [e.event.lost for e in club.store.read(id) if isinstance(e.event, Resumed)]
        assert lost == [RESTORED_AT - NEW_YEAR]
        await play_until(club, id)

    with open_club(tmp_path / "old", clock=FakeClock()) as club:
        id = asyncio.run(begin(club))
    restore(tmp_path / "b.zip", tmp_path / "new")
    with opened(tmp_path / "new") as club:
        asyncio.run(finish(club))
        assert assert_verifies(club).hands >= 4


def test_a_club_without_an_administrator_gets_its_set_up_link(club, tmp_path):
    back_up(club, tmp_path / "b.zip")
    result = run("restore", tmp_path / "b.zip", "--lang", "zh", *where(tmp_path / "new"))
    assert "已恢复" in result.stdout
    with open_club(tmp_path / "new") as restored:
        assert restored.accounts.check_set_up_link(secret_in(result.stdout.strip()))
