"""Real processes: restores that are killed, and backups of a club that is being served."""

import asyncio
import signal
import subprocess
import sys

from sqlalchemy import select

from application.accounts.credentials import credentials
from application.audit.verify import verify_store
from application.backups.archive import manifest_of
from sandayi.wiring import open_club
from tests.backups.clubs import events_in, eventually, opened, restore, where
from tests.commands.running import run
from tests.commands.test_demo_and_serve import started
from tests.events import add_players, announce, plan_for
from tournaments.plan import Stage

# Restores, and is killed as soon as the named step of the move has been done.
KILLED_AFTER = """
import os, signal, sys
from pathlib import Path
from application.backups import installing, restoring
from application.backups.archive import manifest_of
from sandayi.wiring import open_club
step, file, folder, url = sys.argv[1:]
real = getattr(installing, step)
setattr(installing, step, lambda *given: (real(*given), os.kill(os.getpid(), signal.SIGKILL)))
restoring.restore_club(Path(file), Path(folder), url or None, open_club)
"""


def test_a_restore_killed_just_before_its_commit_leaves_an_empty_club(
    original, tmp_path, database_url
):
    with opened(tmp_path, database_url):
        pass
    arguments = ["replace_people", original.file, tmp_path, database_url or ""]
    killed = subprocess.run([sys.executable, "-c", KILLED_AFTER, *arguments], timeout=120)
    assert killed.returncode == -signal.SIGKILL

    assert verify_store(tmp_path, database_url).faults == []
    with opened(tmp_path, database_url) as club, club.databases.accounts.connect() as db:
        assert club.store.is_empty() and not db.execute(select(credentials)).all()
    restore(original.file, tmp_path, database_url)
    assert events_in(tmp_path, database_url)[: len(original.events)] == original.events
    assert verify_store(tmp_path, database_url).faults == []
    assert not (tmp_path / ".restoring").exists()


def test_backups_made_during_play_restore_and_verify(tmp_path, database_url):
    async def set_up(club):
        plan = plan_for(stages=[Stage(rounds=20, hands=12)], break_seconds=3)
        await announce(club, plan, await add_players(club, 4), starts_in=0)

    folder, file = tmp_path / "club", tmp_path / "b.zip"
    with open_club(folder, database_url) as club:
        asyncio.run(set_up(club))
    with started("serve", *where(folder, database_url)):
        (daily,) = eventually(lambda: list(folder.glob("backups/*.zip")))
        eventually(lambda: any(e[2] == "settled.1" for e in events_in(folder, database_url)))
        assert run("backup", file, *where(folder, database_url)).exit_code == 0
        eventually(lambda: len(events_in(folder, database_url)) > manifest_of(file).events)
    played = events_in(folder, database_url)
    for backup in (daily, file):
        count = restore(backup, new := tmp_path / backup.stem).events
        assert events_in(new)[:count] == played[:count]
        assert verify_store(new).faults == []
