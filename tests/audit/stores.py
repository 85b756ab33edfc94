"""A club with a bit of everything in it, copied as often as a test needs one to spoil."""

import asyncio
import shutil
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from sqlite3 import connect

import msgspec
from sqlalchemy import create_engine, text

from application.audit import receipts
from application.audit.keys import load_key
from application.audit.rows import BEFORE_ALL, RawLog, Row
from application.audit.verify import verify_store
from application.databases import Databases
from application.disputes.casebooks import docket_of, write_casebook
from domain.chain import NO_HASH, link
from domain.fair_deal import prove
from domain.players import player_id
from domain.seals import Sealed, extend
from sandayi.wiring import open_club
from tests.clock import FakeClock
from tests.events import add_players, announce, plan_for, play_until
from tests.hands import store_hand
from tournaments.disputes import Decision, Objection
from tournaments.plan import Stage

DIRECTOR = player_id("选手1")


async def rule(club, hand, kind="penalty", reason="亮牌", **terms):
    history = club.history(hand)

    def decide(book):
        decision = Decision(kind, reason, len(book.docket.rulings), **terms)
        return book.rule(history, DIRECTOR, decision, club.clock.now())

    await write_casebook(club, docket_of(history.summary), decide, DIRECTOR)


async def object_to(club, hand):
    history = club.history(hand)
    player = history.summary.players[0]

    def decide(book):
        return book.object(history, player, Objection("应得 +18"), club.clock.now())

    await write_casebook(club, docket_of(history.summary), decide, player)


def store_dealt_hand(club, label):
    """A hand outside any tournament, with the proof that a room's hand has."""
    proof = msgspec.structs.replace(prove("00" * 32, label, ()), secret="00" * 32)
    return store_hand(club, "anshan", label, proof=proof)[0]


@dataclass
class Story:
    tournament: str
    hand: str  # The tournament's first.
    lone: str  # Dealt by the server, and ruled on.
    imported: str


async def tell(club):
    """Seals fall between the steps, as they would while serving."""
    imported, _ = store_hand(club, "anshan", "imported")
    club.sealer.seal()
    lone = store_dealt_hand(club, "lone")
    plan = plan_for(stages=[Stage(rounds=2, hands=1)])
    id = await announce(club, plan, await add_players(club, 4), starts_in=0)
    club.sealer.seal()
    t = await play_until(club, id)
    club.sealer.seal()
    hand = t.rounds[0].tables[0].results[-1].hand
    for disputed in (lone, hand):
        await object_to(club, disputed)
        await rule(club, disputed, seat=1, points=3, case=1)
    club.sealer.seal()
    await club.follower.caught_up()
    return Story(id, hand, lone, imported)


class Specimen:
    """A closed club, and all that someone with its database and its folder can do to it."""

    def __init__(self, folder: Path, url: str | None):
        self.folder, self.url = folder, url
        with self.opened() as club:
            self.story = story = asyncio.run(tell(club))
            self.receipts = {
                "imported": receipts.hand_receipt(club, story.imported),
                "lone": receipts.hand_receipt(club, story.lone),
                "hand": receipts.hand_receipt(club, story.hand),
                "standings": receipts.standings_receipt(club, story.tournament),
            }
        self._databases = Databases(folder, url)
        self.views = self._databases.views
        self.log_engine = self.views if url else create_engine(f"sqlite:///{folder}/events.sqlite3")
        self.table = "sandayi_events" if url else "stored_events"
        self.position = "notification_id" if url else "rowid"
        self.log = RawLog(self._databases)
        self.rows = list(self.log.between(BEFORE_ALL, self.log.end()))
        self._files = {path: path.read_bytes() for path in self._keys_and_notes()}

    def opened(self):
        return open_club(self.folder, self.url, FakeClock())

    def faults(self):
        return verify_store(self.folder, self.url).faults

    def codes(self):
        return [fault.code for fault in self.faults()]

    def write(self, rows):
        columns = f"{self.position}, originator_id, originator_version, topic, state"
        values = ", ".join(f":{name}" for name in Row._fields)
        with self.log_engine.begin() as db:
            db.execute(text(f"DELETE FROM {self.table}"))
            insert = text(f"INSERT INTO {self.table} ({columns}) VALUES ({values})")
            db.execute(insert, [row._asdict() for row in rows])

    def forget_the_note(self):
        for note in self.folder.glob("last-seal-*"):
            note.unlink()

    def resealed(self, rows):
        """As someone who has the key too would leave the log: every hash and seal fits."""
        key, tips, digest, done = load_key(self.folder), {}, NO_HASH, []
        for row in rows:
            if row.topic == Sealed.topic:
                at, number = msgspec.json.decode(row.state[32:])["at"], tips.get("seals", (0,))[0]
                seal = Sealed(len(done), digest.hex(), done[-1].stream, done[-1].version)
                seal = msgspec.structs.replace(
                    seal, signature=key.sign(seal.message(number + 1, at))
                )
                row = with_body(row, {"event": seal, "at": at, "by": "system"})
            done.append(_linked(row, tips))
            digest = extend(digest, done[-1].hash)
        return done

    def restore(self):
        for path in self._keys_and_notes():
            path.unlink()
        for path, content in self._files.items():
            path.write_bytes(content)
        self.write(self.rows)

    @contextmanager
    def spoiled(self, rows):
        try:
            self.write(rows)
            yield
        finally:
            self.restore()

    def close(self):
        for part in (self.log, self._databases):
            part.close()
        self.log_engine.dispose()

    def _keys_and_notes(self):
        return [*self.folder.glob("*.pem"), *self.folder.glob("*.txt")]


def body_of(row):
    return msgspec.json.decode(row.state[32:])


def with_body(row, body):
    return row._replace(state=row.hash + msgspec.json.encode(body))


def rehashed(rows):
    """With versions counted and hashes computed afresh, which needs no key."""
    tips = {}
    return [_linked(row, tips) for row in rows]


def renumbered(rows):
    return [row._replace(position=position) for position, row in enumerate(rows, 1)]


def copy_of(specimen, folder):
    """Of a SQLite specimen, for a test that writes to it or breaks its files."""
    # Merely opening a database's file in this process would drop SQLite's locks on it.
    shutil.copytree(specimen.folder, folder, ignore=shutil.ignore_patterns("*.sqlite3*"))
    for path in specimen.folder.glob("*.sqlite3"):
        with closing(connect(path)) as original, closing(connect(folder / path.name)) as copy:
            original.backup(copy)
    return folder


def _linked(row, tips):
    version, previous = tips.get(row.stream, (0, NO_HASH))
    own = link(previous, row.stream, version + 1, row.topic, row.state[32:])
    tips[row.stream] = version + 1, own
    return row._replace(version=version + 1, state=own + row.state[32:])
