import asyncio
import hashlib
import stat

import pytest
from sqlalchemy import create_engine, text

from application.hands import evolve_hand
from application.log.mapper import Tip, chain
from application.log.store import FORMAT_VERSION
from application.log.topics import EVENTS, TOPICS
from application.players import add_player
from domain import hand as hands
from domain.actions import Bid, Pass
from domain.chain import Stamped
from domain.club import FORMAT_STREAM, ClubSettings, FormatAdopted
from domain.errors import Refused
from domain.events import BidMade
from sandayi.wiring import open_club
from tests.hands import deal_for

pytestmark = pytest.mark.anyio


async def dealt_hand(club, id="h1"):
    stream = await club.writer.open(id, None, evolve_hand)
    await club.writer.execute(stream, lambda _: [deal_for("anshan", id)], "system")
    return stream


def act(club, stream, action, command=None):
    return club.writer.execute(stream, lambda h: hands.decide(h, action), "person", None, command)


def test_every_event_has_a_topic_of_its_own():
    assert len(TOPICS) == len(EVENTS)


async def test_a_move_is_stored_with_its_time_maker_and_command(either_club):
    stream = await dealt_hand(either_club)
    either_club.clock.advance(1_234)
    await act(either_club, stream, Bid(0, 55), "tap-1")

    stored = either_club.store.read("h1")[-1].stamped
    assert (stored.event, stored.by, stored.command) == (BidMade(0, 55), "person", "tap-1")
    assert stored.at == either_club.clock.now()


async def test_each_hash_covers_the_one_before_and_the_stored_bytes(either_club):
    stream = await dealt_hand(either_club)
    await act(either_club, stream, Bid(0, 70))

    store, previous = either_club.store, bytes(32)
    rows = [row for page in store.stored_pages(0, store.end()) for row in page][2:]
    assert [row.topic for row in rows] == ["dealt.1", "bid.1", "bidding_ended.1"]
    for version, row in enumerate(rows, 1):
        heading = f"h1\n{version}\n{row.topic}\n".encode()
        previous = hashlib.sha256(previous + heading + row.state[32:]).digest()
        assert row.state[:32] == previous


async def test_an_illegal_action_is_refused_with_its_code_and_stores_nothing(either_club):
    stream = await dealt_hand(either_club)
    end = either_club.store.end()
    with pytest.raises(Refused, match="not_your_turn"):
        await act(either_club, stream, Pass(2))
    assert either_club.store.end() == end


async def test_whatever_has_queued_is_one_commit_decided_in_order(either_club, monkeypatch):
    streams = [await dealt_hand(either_club, f"h{number}") for number in range(10)]
    commit, commits = either_club.store.commit, []
    monkeypatch.setattr(either_club.store, "commit", lambda a: commits.append(a) or commit(a))

    moves = [Pass(0), Pass(0), Bid(1, 50)]
    sent = [act(either_club, stream, move) for stream in streams for move in moves]
    answers = await asyncio.gather(*sent, return_exceptions=True)

    assert len(commits) == 1
    assert [isinstance(answer, Refused) for answer in answers] == [False, True, False] * 10
    assert all(len(either_club.store.read(stream.id)) == 3 for stream in streams)


async def test_a_writer_that_was_overtaken_decides_again(either_club):
    stream, bystander = await dealt_hand(either_club), await dealt_hand(either_club, "h2")
    stale = await either_club.writer.open("h1", None, evolve_hand)
    await act(either_club, stream, Bid(0, 60))

    late, unharmed = act(either_club, stale, Pass(0)), act(either_club, bystander, Pass(0))
    with pytest.raises(Refused, match="not_your_turn"):
        await late
    assert [entry.version for entry in await unharmed] == [2]
    assert stale.state == stream.state


async def test_a_failed_commit_changes_nothing_in_memory(club, monkeypatch):
    stream = await dealt_hand(club)

    def full_disk(_):
        raise Refused("storage_unavailable", detail="disk full")

    with monkeypatch.context() as patch:
        patch.setattr(club.store, "commit", full_disk)
        with pytest.raises(Refused, match="storage_unavailable"):
            await act(club, stream, Pass(0))
    assert stream.state.turn == 0
    assert [entry.version for entry in await act(club, stream, Pass(0))] == [2]


def test_a_commit_sent_twice_is_recognised_as_ones_own(either_club):
    ours, theirs = (
        chain(Tip("club"), [Stamped(ClubSettings(name), 1, "system")]) for name in ("甲", "乙")
    )
    assert either_club.store.commit([ours]) == [True]
    assert either_club.store.commit([ours, theirs]) == [True, False]
    assert len(either_club.store.read("club")) == 1


async def test_two_players_cannot_get_one_handle(either_club):
    tries = [add_player(either_club.writer, "王芳", "person", who) for who in "abc"]
    assert sorted(await asyncio.gather(*tries)) == [False, False, True]


def test_text_shaped_like_the_librarys_own_markup_stays_text(either_club):
    settings = ClubSettings('{"_type_": "uuid_hex", "_data_": "\u0000"}')
    either_club.store.commit([chain(Tip("club"), [Stamped(settings, 1, "person")])])
    assert either_club.store.read("club")[0].event == settings


def test_a_gap_in_a_stream_is_reported(either_club):
    either_club.store.commit_unguarded(
        [chain(Tip("club", 1), [Stamped(ClubSettings(), 1, "person")])]
    )
    with pytest.raises(Refused, match="event_missing"):
        either_club.store.read("club")


def test_a_newer_format_is_refused(tmp_path, database_url):
    with open_club(tmp_path, database_url) as club:
        adopted = club.store.last(FORMAT_STREAM)
        assert adopted.event == FormatAdopted(FORMAT_VERSION)
        assert club.store.is_empty()
        newer = Stamped(FormatAdopted(FORMAT_VERSION + 1), 1, "system")
        club.store.commit([chain(Tip(FORMAT_STREAM, 1, adopted.hash), [newer])])
    with pytest.raises(Refused, match="format_too_new"), open_club(tmp_path, database_url):
        pass


def test_stray_variables_do_not_reach_the_library(tmp_path, database_url, monkeypatch):
    monkeypatch.setenv("CIPHER_KEY", "not a key")
    monkeypatch.setenv("PERSISTENCE_MODULE", "eventsourcing.popo")
    for _ in range(2):
        with open_club(tmp_path, database_url) as club:
            club.store.commit([chain(Tip(f"s{_}"), [Stamped(ClubSettings(), 1, "person")])])
            assert club.store.read("s0")


def test_the_files_are_private_and_any_folder_name_works(tmp_path):
    folder = tmp_path / "俱乐部 #1?mode=ro%20"
    with open_club(folder):
        assert {stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()} == {0o600}
    with create_engine(f"sqlite:///{tmp_path}/other").connect() as db:
        db.execute(text("ATTACH :file AS log"), {"file": str(folder / "events.sqlite3")})
        topics = db.scalars(text("SELECT topic FROM log.stored_events")).all()
        assert topics == ["format.1", "key.adopted.1"]


@pytest.mark.parametrize("name", ["events.sqlite3", "accounts.sqlite3"])
def test_a_file_that_is_no_database_is_named(tmp_path, name):
    (tmp_path / name).write_text("not a database, but long enough to have a header" * 9)
    with pytest.raises(Refused, match="storage_unavailable"), open_club(tmp_path):
        pass


async def test_a_deleted_log_is_never_silently_replaced(tmp_path):
    with open_club(tmp_path) as club:
        await add_player(club.writer, "王芳", "person")
    (tmp_path / "events.sqlite3").unlink()
    with pytest.raises(Refused, match="log_missing"), open_club(tmp_path):
        pass
