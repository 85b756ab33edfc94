import json
import tracemalloc
from zipfile import ZIP_BZIP2

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from application.audit.keys import KEY_FILE, create_key
from application.backups.archive import EVENTS, MANIFEST, PEOPLE, open_backup
from domain.errors import Malformed, Problem
from tests.backups.clubs import repacked, where
from tests.commands.running import run


def changing(name, change):
    return lambda parts: parts.update({name: change(parts[name])})


def lines(name, change):
    return changing(name, lambda content: b"".join(change(content.splitlines(keepends=True))))


def manifest(**fields):
    return changing(MANIFEST, lambda content: json.dumps(json.loads(content) | fields))


def refusal(path, tmp_path):
    result = run("restore", path, *where(tmp_path / "new"))
    assert result.exit_code == 2
    assert not {"events.sqlite3", KEY_FILE, ".restoring"} & {p.name for p in tmp_path.glob("new/*")}
    return result.stderr


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (manifest(version=2, events="of another shape"), "Install a newer sandayi"),
        (manifest(format="other"), "not a sandayi backup"),
        (manifest(events=5), "damaged, in events.tsv"),
        (changing(MANIFEST, lambda _: b"[" * 10_000), "not a sandayi backup"),
        (lambda parts: parts.pop(PEOPLE), "damaged, in people.jsonl"),
        (lines(PEOPLE, lambda all: all * 2), "damaged, in people.jsonl"),
        (changing(PEOPLE, lambda _: b" " * 20_000), "at most 16384 bytes"),
        (changing(KEY_FILE, lambda _: b"no key"), "damaged, in signing-key.pem"),
        (lines(EVENTS, lambda all: []), "event 1 of keys is missing"),
        (lines(EVENTS, lambda all: all[:-1]), "damaged, in events.tsv"),
        (lines(EVENTS, lambda all: all + all[-1:]), "damaged, in events.tsv"),
        (lines(EVENTS, lambda all: [*all[:9], b"?\n"]), "damaged, in events.tsv:10"),
        (lines(EVENTS, lambda all: [*all[:2], all[3], all[2], *all[4:]]), "does not fit the log"),
        (changing(EVENTS, lambda all: all.replace(b'"seat":1', b'"seat":2', 1)), "was changed"),
    ],
)
def test_a_file_that_is_not_as_it_was_made_is_refused_with_the_cause(
    original, tmp_path, change, cause
):
    assert cause in refusal(repacked(original.file, tmp_path / "b.zip", change), tmp_path)


def test_so_is_one_with_another_key(original, tmp_path):
    change = changing(KEY_FILE, lambda _: create_key(tmp_path).pem())
    assert KEY_FILE in refusal(repacked(original.file, tmp_path / "b.zip", change), tmp_path)


def test_what_is_plainly_no_whole_backup_creates_nothing(original, tmp_path):
    path = tmp_path / "b.zip"
    assert "no file" in refusal(path, tmp_path)
    assert "not a sandayi backup" in refusal(tmp_path, tmp_path)
    for content, cause in ((b"", "not a sandayi"), (original.file.read_bytes()[:-99], "cut short")):
        path.write_bytes(content)
        assert cause in refusal(path, tmp_path)
    assert list(tmp_path.iterdir()) == [path]


def test_a_bomb_is_refused_before_it_is_unpacked(original, tmp_path):
    bomb = repacked(original.file, tmp_path / "b.zip", changing(EVENTS, lambda _: bytes(2**26)))
    tracemalloc.start()
    try:
        with pytest.raises(Malformed, match="backup_expands_too_much"), open_backup(bomb):
            pass
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()
    unbounded = repacked(original.file, tmp_path / "b.zip", lambda _: None, ZIP_BZIP2)
    assert "damaged" in refusal(unbounded, tmp_path)


def contents(path):
    with open_backup(path) as archive:
        return archive.manifest, archive.key(), list(archive.people()), list(archive.rows())


@settings(max_examples=150)
@given(at=st.integers(-450, 450) | st.integers(0, 10**6), mask=st.integers(1, 255))
def test_a_changed_byte_is_refused_or_changes_nothing(original, tmp_path, at, mask):
    """The ends of the file, where ZIP keeps its own records, are tried most."""
    content = bytearray(original.file.read_bytes())
    content[at % len(content)] ^= mask
    (path := tmp_path / "b.zip").write_bytes(content)
    try:
        found = contents(path)
    except Problem as problem:
        assert "backup" in problem.code
    else:
        assert found == contents(original.file)
