"""A club that was backed up and then played on, and ways to look at a store or spoil a file."""

import asyncio
import time
from contextlib import closing
from zipfile import ZIP_DEFLATED, ZipFile

from argon2 import PasswordHasher

from application.accounts.credentials import Credentials
from application.audit.receipts import hand_receipt, standings_receipt
from application.audit.rows import BEFORE_ALL, RawLog
from application.backups.making import existing_club
from application.backups.restoring import restore_club
from application.databases import Databases
from application.roster.contacts import Contact, Contacts
from sandayi.wiring import open_club
from tests.accounts.people import new_person, secret_in
from tests.audit.stores import rule, store_dealt_hand, tell
from tests.clock import DAY, HOUR, NEW_YEAR, FakeClock

PASSWORD = "correct horse"
CONTACT = Contact("13800000000", "甲7")
RESTORED_AT = NEW_YEAR + 2 * DAY


def back_up(club, path):
    with existing_club(club.databases.folder, club.databases.url) as source:
        return source.back_up(path, club.clock.now())


def opened(folder, url=None):
    return open_club(folder, url, FakeClock(RESTORED_AT))


def restore(path, folder, url=None):
    return restore_club(path, folder, url, opened)


def events_in(folder, url=None):
    """Without their positions, which differ between stores."""
    with closing(Databases(folder, url)) as databases, closing(RawLog(databases)) as log:
        return [row[1:] for row in log.between(BEFORE_ALL, log.end())] if log.exists() else []


def where(folder, url=None):
    return ["--data", folder, *(["--database-url", url] if url else [])]


def repacked(source, path, change, method=ZIP_DEFLATED):
    """A sound ZIP file of the parts, as `change` leaves them."""
    with ZipFile(source) as old, ZipFile(path, "w", method, compresslevel=1) as new:
        parts = {name: old.read(name) for name in old.namelist()}
        change(parts)
        for name, content in parts.items():
            new.writestr(name, content)
    return path


class Original:
    """The backup was made while the club was open, with the hand `unsealed` under no seal yet."""

    def __init__(self, scratch, url):
        self.folder, self.url, self.file = scratch / "club", url, scratch / "club.zip"
        with open_club(self.folder, url, FakeClock()) as club:
            asyncio.run(self._live(club))

    async def _live(self, club):
        self.story = story = await tell(club)
        await self._let_in(club)
        self.receipts = {
            "lone": hand_receipt(club, story.lone),
            "standings": standings_receipt(club, story.tournament),
        }
        club.sealer.seal()
        unsealed = store_dealt_hand(club, "unsealed")
        club.clock.advance(HOUR)
        self.manifest = back_up(club, self.file)
        self.events = events_in(self.folder, self.url)
        await club.follower.caught_up()
        self.receipts["unsealed"] = hand_receipt(club, unsealed)
        club.clock.advance(HOUR)
        lost = store_dealt_hand(club, "lost")
        await club.follower.caught_up()
        await rule(club, story.imported, seat=1, points=3)
        await club.follower.caught_up()
        self.lost = {
            "hand": hand_receipt(club, lost),
            "ruling": hand_receipt(club, story.imported),
        }

    async def _let_in(self, club):
        accounts = club.accounts
        self.admin = admin = await new_person(club, "王芳", "administrator")
        quick = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
        user = accounts.identify(admin.session, "session")
        credentials = Credentials(club.databases.accounts, club.clock)
        credentials.set_password(admin.id, quick.hash(PASSWORD), user.credential)
        player = await new_person(club, "李强")
        Contacts(club.databases.accounts).save({player.id: CONTACT})
        self.player, self.join_code = player, accounts.join_code()
        self.secrets = {
            "session": admin.session,
            "token": accounts.issue_token(user, "bot")[0],
            "code": secret_in(await accounts.sign_in_link(player.id)),
            "link": secret_in(accounts.administrator_link(user)),
        }


def eventually(found):
    for _ in range(2_000):
        if result := found():
            return result
        time.sleep(0.03)
    raise AssertionError("it never happened")
