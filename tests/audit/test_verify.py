import json
import sqlite3
from contextlib import closing

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sqlalchemy import text

from application.audit import verify
from application.audit.rows import Chains
from application.audit.verify import verify_store
from projections.base import VIEWS
from sandayi.wiring import open_club
from tests.audit import damage
from tests.audit.checks import assert_verifies
from tests.audit.stores import rehashed, rule
from tests.clock import FakeClock
from tests.commands.running import run
from tests.events import add_players, announce, plan_for, play_until, played_tournament
from tests.hands import store_hand
from tournaments.plan import Stage
from web.wording import explain

PICKS = st.integers(0, 2**32).map(lambda number: number * 2654435761 % 2**32)


def test_a_sound_store_passes_with_everything_counted(specimen):
    report = verify_store(specimen.folder, specimen.url)
    hands = sum(row.topic == "dealt.1" for row in specimen.rows)
    assert (report.faults, report.notices) == ([], [])
    assert (report.events, report.seals, report.tournaments) == (len(specimen.rows), 4, 1)
    assert (report.hands, report.deals_recomputed) == (hands, hands - 1)
    assert report.view_rows > 20


def test_it_needs_no_memory_of_earlier_streams_or_digests(on_sqlite, monkeypatch):
    monkeypatch.setattr(Chains, "MOST_REMEMBERED", 1)
    monkeypatch.setattr(verify, "DIGESTS_KEPT", 1)
    assert on_sqlite.faults() == []


@pytest.mark.parametrize("spoil", damage.DAMAGES)
@settings(max_examples=5)
@given(pick=PICKS, rehash=st.booleans())
@example(pick=-1, rehash=True)
def test_every_damage_is_found_even_with_the_hashes_recomputed(specimen, spoil, pick, rehash):
    rows = spoil(specimen.rows, pick)
    with specimen.spoiled(rehashed(rows) if rehash else rows):
        if spoil is not damage.cut_short:
            specimen.forget_the_note()
        faults = specimen.faults()
    assert faults
    assert all(explain(fault, language) for fault in faults for language in ("en", "zh"))


def test_the_first_of_two_changes_is_the_one_named(specimen):
    rows = damage.changed(damage.changed(specimen.rows, 90), 20)
    with specimen.spoiled(rows):
        (fault,) = specimen.faults()
    place = {"stream": rows[20].stream, "version": rows[20].version, "event": 21}
    assert (fault.code, fault.parameters) == ("event_changed", place)


def test_a_whole_missing_hand_is_named(specimen):
    story = specimen.story
    for hand, code in ((story.imported, "hand_removed"), (story.hand, "hand_missing")):
        with specimen.spoiled([row for row in specimen.rows if row.stream != hand]):
            (fault,) = specimen.faults()
        assert (fault.code, fault.parameters["hand"]) == (code, hand)


def test_a_log_cut_at_a_seal_is_exposed_by_the_note_or_else_by_the_read_models(specimen):
    seals = [at for at, row in enumerate(specimen.rows) if row.stream == "seals"]
    with specimen.spoiled(specimen.rows[: seals[-2] + 1]):
        assert specimen.codes() == ["log_cut_short"]
        specimen.forget_the_note()
        assert specimen.codes() == ["log_behind_views"]


def test_an_event_added_after_the_last_seal_is_a_fault(specimen):
    with specimen.spoiled(rehashed(damage.inserted(specimen.rows, len(specimen.rows)))):
        assert specimen.codes() == ["event_unsealed"]


def swap_two_cards(deal):
    deal["hands"][0][0], deal["kitty"][0] = deal["kitty"][0], deal["hands"][0][0]


def enrich(event):
    event["credits"][0]["points"] += 18


@pytest.mark.parametrize(
    ("topic", "stream", "change", "code"),
    [
        ("dealt.1", "hand", swap_two_cards, "deal_unfair"),
        ("dealt.1", "lone", swap_two_cards, "deal_unfair"),
        ("dealt.1", "lone", lambda e: e["proof"].update(secret="11" * 32), "deal_unfair"),
        ("dealt.1", "imported", lambda e: e["kitty"].pop(), "deal_unfair"),
        ("dealt.1", "hand", lambda e: e.update(salt="other"), "hand_rewritten"),
        ("settled.1", "imported", lambda e: e.update(scores=[18, -6, -6, -6]), "move_differs"),
        ("anshan.played.1", "lone", lambda e: e.update(seat=7), "move_differs"),
        ("tournament.announced.1", None, lambda e: e.update(secret="x"), "decision_differs"),
        ("tournament.drafted.1", None, lambda e: e["tables"][0].reverse(), "decision_differs"),
        ("tournament.round_started.1", None, lambda e: e.update(words="0"), "decision_differs"),
        ("tournament.result.1", None, lambda e: e.update(scores=[9] * 4), "decision_differs"),
        ("tournament.hands_opened.1", None, enrich, "decision_differs"),
        ("dispute.ruled.1", None, enrich, "decision_differs"),
        ("dispute.ruled.1", "tournament", enrich, "decision_differs"),
        ("player.added.1", None, lambda e: e.update(handle="别人"), "event_misplaced"),
    ],
)
def test_the_rules_expose_even_a_forger_who_has_the_key(on_sqlite, topic, stream, change, code):
    rows = damage.edited(on_sqlite.rows, topic, change, stream and getattr(on_sqlite.story, stream))
    with on_sqlite.spoiled(on_sqlite.resealed(rows)):
        assert on_sqlite.codes() == [code]


def test_the_forger_of_these_tests_leaves_no_other_trace(on_sqlite):
    assert on_sqlite.resealed(on_sqlite.rows) == on_sqlite.rows


@settings(max_examples=10)
@given(pick=PICKS, removing=st.booleans())
def test_any_edit_of_a_read_model_is_found_and_not_mended(specimen, pick, removing):
    with specimen.views.begin() as db:
        filled = {
            table: db.execute(table.select()).mappings().all() for table in VIEWS.sorted_tables
        }
        cells = [
            (table, row, column)
            for table, rows in filled.items()
            for row in rows[:3]
            for column in table.c
            if table.primary_key and not column.primary_key and row[column.name] is not None
        ]
        table, row, column = cells[pick % len(cells)]
        itself = [part == row[part.name] for part in table.primary_key]
        value = row[column.name]
        other = not value if isinstance(value, bool) else value + type(value)(1)
        edit = table.delete() if removing else table.update().values({column: other})
        db.execute(edit.where(*itself))
    try:
        (fault,) = specimen.faults()
        with specimen.views.connect() as db:
            assert db.execute(table.select().where(*itself)).mappings().first() != row
    finally:
        with specimen.views.begin() as db:
            db.execute(table.delete().where(*itself))
            db.execute(table.insert(), dict(row))
    assert fault.code == ("view_row_removed" if removing else "view_edited")
    assert fault.parameters["table"] == table.name
    assert removing or fault.parameters["column"] == column.name


def spoil_file(folder, name, *statements):
    with closing(sqlite3.connect(folder / name)) as db, db:
        for statement in statements:
            db.execute(statement)


@pytest.mark.parametrize(
    ("statement", "code"),
    [
        ("INSERT INTO view_totals VALUES ('p', 'anshan', 99, 1, 1)", "view_row_added"),
        ("UPDATE view_totals SET points = 'many'", "view_edited"),
        ("UPDATE view_players SET handle = CAST(x'ff' AS TEXT)", "views_unreadable"),
        ("UPDATE view_progress SET position = 'far'", "views_unreadable"),
        ("UPDATE view_progress SET position = 1", "view_row_added"),
        ("DROP TABLE view_ledger", "views_unreadable"),
    ],
)
def test_damaged_read_models(folder, statement, code):
    spoil_file(folder, "views.sqlite3", statement)
    assert [fault.code for fault in verify_store(folder).faults] == [code]


@pytest.mark.parametrize("position", [1, 2, 30, "(SELECT max(rowid) FROM stored_events)"])
@pytest.mark.parametrize(
    "assignment",
    [
        "state = NULL",
        "state = 7",
        "state = x''",
        "state = CAST(state AS TEXT)",
        "topic = x'00ff'",
        "originator_id = x'1b5b'",
        "originator_version = 'one'",
        "originator_version = -9223372036854775808",
    ],
)
def test_wrong_column_types_are_faults_and_no_crash(folder, assignment, position):
    update = f"UPDATE stored_events SET {assignment} WHERE rowid = {position}"
    spoil_file(folder, "events.sqlite3", update)
    (fault,) = verify_store(folder).faults
    assert explain(fault, "en").isprintable()
    assert "scores" not in explain(fault, "en") and "{" not in explain(fault, "en")


def test_a_column_of_another_type_on_postgresql(on_postgresql):
    retype = "ALTER TABLE sandayi_events ALTER originator_version TYPE {0} USING {1}::{0}"
    with on_postgresql.log_engine.begin() as db:
        db.execute(text(retype.format("text", "originator_version")))
    try:
        assert on_postgresql.codes() == ["event_unreadable"]
    finally:
        with on_postgresql.log_engine.begin() as db:
            db.execute(text(retype.format("bigint", "originator_version")))


def test_no_page_of_the_file_can_be_overwritten_unseen(folder):
    spoil_file(folder, "events.sqlite3", "VACUUM")
    whole = (file := folder / "events.sqlite3").read_bytes()
    starts = [*range(0, 4 * 4096, 4096), *range(4 * 4096, len(whole), 5 * 4096), len(whole) - 4096]
    for start in starts:
        file.write_bytes(whole[:start] + b"\x05garbage" * 512 + whole[start + 4096 :])
        assert verify_store(folder).faults, start
    file.write_bytes(whole.replace(b"CREATE TABLE", b"CREATE T\x87BLE"))
    assert verify_store(folder).faults
    for size in (0, 100, len(whole) // 2):
        file.write_bytes(whole[:size])
        assert verify_store(folder).faults, size


def test_the_command(folder, tmp_path):
    sound = run("verify", "--data", folder)
    assert (sound.exit_code, "Nothing is wrong" in sound.stdout) == (0, True)
    spoil_file(folder, "events.sqlite3", "DELETE FROM stored_events WHERE rowid = 20")

    plain, as_json = (run("verify", "--data", folder, *more) for more in ((), ("--json",)))
    assert (plain.exit_code, as_json.exit_code) == (1, 1)
    report = json.loads(as_json.stdout)
    assert (report["ok"], report["faults"][0]["code"]) == (False, "event_missing")
    assert (
        plain.stdout == f"FAULT, found at event 20 of the log: {report['faults'][0]['message']}\n"
    )

    assert run("verify", "--data", tmp_path / "nowhere").exit_code == 2
    assert not (tmp_path / "nowhere").exists()


@pytest.mark.anyio
async def test_it_works_beside_a_club_that_is_writing_and_behind_with_its_read_models(either_club):
    store_hand(either_club, "anshan", "first")
    either_club.follower.catch_up()
    store_hand(either_club, "bendi", "second")
    assert [notice.code for notice in assert_verifies(either_club).notices] == ["tail_unsealed"]


@pytest.mark.anyio
async def test_duplicate_boards_house_bots_and_a_ruling_after_the_final_result(tmp_path):
    with open_club(tmp_path, clock=FakeClock()) as club:
        stages = [Stage(rounds=1, hands=1, scoring="matchpoints")]
        t = await played_tournament(club, 9, "final", stages=stages, min_players=8)
        await rule(club, t.rounds[0].tables[0].results[0].hand, "void")
        assert assert_verifies(club).deals_recomputed == 3


@pytest.mark.anyio
async def test_a_fault_in_a_hand_in_play_shows_none_of_its_cards(tmp_path):
    with open_club(tmp_path, clock=FakeClock()) as club:
        id = await announce(club, plan_for(), await add_players(club, 4, bot=False), starts_in=0)
        t = await play_until(club, id, "running")
    hand = t.rounds[0].tables[0].in_play.hand
    spoil = f"UPDATE stored_events SET state = CAST(state AS TEXT) WHERE originator_id = '{hand}'"
    spoil_file(tmp_path, "events.sqlite3", spoil)
    result = run("verify", "--data", tmp_path, "--json")
    assert result.exit_code == 1
    assert "kitty" not in result.output and t.secret not in result.output
