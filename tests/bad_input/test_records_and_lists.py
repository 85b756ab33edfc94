"""The readers of hand records and registration lists, on raw bytes and on spoiled files."""

import json

from hypothesis import example, given
from hypothesis import strategies as st

from application.audit.verify import verify_store
from application.roster.reader import read_roster
from tests.backups.clubs import events_in, where
from tests.bad_input.damage import bad_json, repacked, retyped, spoiled, with_member
from tests.bad_input.effort import tries
from tests.bad_input.outcomes import read_or_refused
from tests.bad_input.samples import OLD_WORKBOOK, RECORD_FILES, RECORDS, TEXT_LISTS, WORKBOOK
from tests.commands.running import record, run


def any_of(strategy, samples):
    return st.one_of(*map(strategy, samples))


def bare(one):
    """Its actions would otherwise take nearly every change."""
    return one | {"actions": one["actions"][:2]}


def test_the_samples_are_sound():
    assert all(run("score", "-", input=file).exit_code == 0 for file in RECORD_FILES)
    for file in (*TEXT_LISTS, WORKBOOK, OLD_WORKBOOK):
        assert [one.name for one in read_roster(file).people][:2] == ["王芳", "李强"]


@tries(100)
@given(
    st.binary() | any_of(spoiled, RECORD_FILES) | any_of(bad_json, [*RECORDS, *map(bare, RECORDS)])
)
def test_any_file_of_records_gets_verdicts(data):
    with read_or_refused():
        result = run("score", "-", "--json", "--lang", "zh", input=data)
    statuses = {json.loads(line)["status"] for line in result.stdout_bytes.splitlines()}
    assert result.exit_code == (2 if "malformed" in statuses else int("illegal" in statuses))


@tries(8)
@given(data=retyped({key: RECORDS[1][key] for key in ("players", "played_at", "rules", "first")}))
def test_an_import_stores_all_of_a_file_or_none(tmp_path, database_url, data):
    def deals():
        return sum(topic == "dealt.1" for _, _, topic, _ in events_in(tmp_path, database_url))

    before = deals()
    two = [record(id=f"{before}a"), record(2, "bendi", id=f"{before}b") | json.loads(data)]
    with read_or_refused():
        result = run("import", "-", *where(tmp_path, database_url), input=json.dumps(two))
    assert deals() - before == (0 if result.exit_code else 2), result.stderr
    assert result.exit_code or verify_store(tmp_path, database_url).faults == []


def assert_read_or_refused(data):
    with read_or_refused():
        for one in read_roster(data).people:
            assert one.name.strip()
            assert b"\0" not in (one.name + one.phone + one.number).encode()


@tries(200)
@given(st.binary() | st.text().map(str.encode) | any_of(spoiled, TEXT_LISTS))
def test_any_text_list(data):
    assert_read_or_refused(data)


@tries(6)
@given(repacked(WORKBOOK) | spoiled(WORKBOOK))
@example(with_member(WORKBOOK, "xl/styles.xml", b'<?xml version="1.0" encoding="WTF-8"?><a/>'))
def test_any_workbook(data):
    assert_read_or_refused(data)


@tries(4)
@given(spoiled(OLD_WORKBOOK))
def test_any_workbook_of_the_old_format(data):
    assert_read_or_refused(data)
