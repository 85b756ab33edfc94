"""The readers of bundles, backups and receipts, on raw bytes and on spoiled files."""

import gzip
import json
import re
from contextlib import closing
from functools import partial, reduce
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from application.audit.bundles import verify_bundle, write_bundle
from application.audit.keys import KEY_FILE
from application.audit.receipts import check_code, check_receipt
from application.audit.rows import RawLog, line_of, row_in
from application.backups.archive import EVENTS, MANIFEST, PEOPLE, open_backup
from application.databases import Databases
from domain.chain import NO_HASH
from domain.errors import Malformed
from domain.receipts import code_for, read_receipt
from domain.seals import extend
from tests.audit.stores import Specimen, body_of, rehashed
from tests.backups.clubs import Original, events_in, restore
from tests.bad_input.damage import (
    bad_json,
    members_of,
    pick,
    repacked,
    retyped,
    spoiled,
    with_member,
    zipped,
)
from tests.bad_input.effort import tries
from tests.bad_input.outcomes import assert_worded, read_or_refused


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return Original(tmp_path_factory.mktemp("original"), None)


@pytest.fixture(scope="module")
def log(original):
    with closing(Databases(original.folder)) as databases, closing(RawLog(databases)) as opened:
        yield opened


@pytest.fixture(scope="module")
def bundle(original, log):
    return b"".join(write_bundle(log, original.receipts["standings"]))


@st.composite
def forged(draw, text, heading=0):
    """One event is changed and every hash made to fit, so that the event itself is read."""
    lines = text.splitlines(keepends=True)
    rows = [row_in(line, number) for number, line in enumerate(lines[heading:])]
    topic = pick(draw, sorted({row.topic for row in rows}))
    row = pick(draw, [row for row in rows if row.topic == topic])
    rows[row.position] = row._replace(state=row.hash + draw(retyped(body_of(row))))
    return b"".join([*lines[:heading], *map(line_of, rehashed(rows))])


@tries(100)
@given(data=st.data())
def test_a_bundle_passes_only_with_the_signed_standings(original, bundle, tmp_path, data):
    text, path = gzip.decompress(bundle), tmp_path / "bundle"
    raw = st.binary().map(lambda tail: b"sandayi bundle 1\n" + tail)
    path.write_bytes(data.draw(forged(text, 2) | spoiled(bundle) | spoiled(text) | raw))
    with read_or_refused():
        report = verify_bundle(path)
        for fault in report.faults:
            assert_worded(fault)
        assert report.receipt == (None if report.faults else original.receipts["standings"])


def resealed(original, events):
    """A backup holds its key, so the seals and the manifest can be made to fit a change too."""
    members = dict(members_of(original.file.read_bytes()))
    rows = Specimen.resealed(original, [row_in(line, 0) for line in events.splitlines(True)])
    members[EVENTS] = b"".join(map(line_of, rows))
    digest = reduce(extend, (row.hash for row in rows), NO_HASH).hex()
    members[MANIFEST] = json.dumps(json.loads(members[MANIFEST]) | {"digest": digest})
    return zipped(members.items())


@st.composite
def with_a_bad_member(draw, backup):
    members, name = dict(members_of(backup)), pick(draw, [MANIFEST, PEOPLE])
    lines = members[name].splitlines() if name == PEOPLE else [members[name]]
    at = pick(draw, range(len(lines)))
    lines[at] = draw(retyped(json.loads(lines[at])))
    return with_member(backup, name, b"\n".join(lines) + b"\n")


@tries(12)
@given(data=st.data())
def test_a_backup_is_restored_whole_or_leaves_nothing(original, new_database, data):
    sound, url = original.file.read_bytes(), new_database()
    events = forged(dict(members_of(sound))[EVENTS])
    edited = events.map(partial(resealed, original)) | with_a_bad_member(sound)
    content = data.draw(edited | repacked(sound) | spoiled(sound) | st.binary())
    with TemporaryDirectory() as scratch:
        path, folder = Path(scratch, "club.zip"), Path(scratch, "club")
        path.write_bytes(content)
        with read_or_refused() as refusals:
            restore(path, folder, url)
        if refusals:
            assert refusals[0].code != "storage_unavailable"
            assert not (folder / KEY_FILE).exists()
            assert not (url or (folder / "events.sqlite3").exists()) or events_in(folder, url) == []
        else:
            with open_backup(path) as archive:
                events = [row[1:] for row in archive.rows()]
            assert events_in(folder, url)[: len(original.events)] == events


def test_a_sealed_backup_of_events_that_cannot_have_happened(original, tmp_path):
    events = dict(members_of(original.file.read_bytes()))[EVENTS]
    never_dealt = re.sub(rb'(tournament.result.1\t.*?"hand":")', rb"\1x", events, count=1)
    (path := tmp_path / "club.zip").write_bytes(resealed(original, never_dealt))
    with pytest.raises(Malformed, match="backup_damaged"):
        restore(path, tmp_path / "club")


@tries(150)
@given(data=st.data())
def test_a_receipt_is_confirmed_only_as_it_was_given(original, log, data):
    sound = data.draw(st.sampled_from(list(original.receipts.values())))
    content = data.draw(bad_json(msgspec.json.decode(msgspec.json.encode(sound))) | st.binary())
    with read_or_refused():
        receipt = read_receipt(content)
        assert (check_receipt(log, receipt).finding == "confirmed") == (receipt == sound)


@tries(50)
@given(st.text() | st.builds(code_for, st.integers(0, 2**30 - 1), *[st.just("")] * 4))
def test_no_other_code_is_confirmed(log, typed):
    with read_or_refused():
        assert check_code(log, typed).finding != "confirmed"
