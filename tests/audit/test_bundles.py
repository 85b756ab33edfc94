import gzip
import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from application.audit.bundles import LONGEST_LINE, verify_bundle, write_bundle
from application.audit.keys import load_key
from domain.chain import NO_HASH, link
from domain.errors import Malformed
from domain.seals import fingerprint
from tests.commands.running import run


@pytest.fixture(scope="module")
def packed(on_sqlite):
    return b"".join(write_bundle(on_sqlite.log, on_sqlite.receipts["standings"]))


@pytest.fixture(scope="module")
def lines(packed):
    return gzip.decompress(packed).splitlines(keepends=True)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("bundle") / "bundle.sandayi.gz"


def codes(file, content):
    file.write_bytes(content)
    return [fault.code for fault in verify_bundle(file).faults]


def test_the_command_recomputes_the_standings_with_no_store(on_sqlite, packed, file, tmp_path):
    file.write_bytes(packed)
    receipt, untouched = on_sqlite.receipts["standings"], tmp_path / "data"
    result = run("verify", file, env={"SANDAYI_DATA": str(untouched)})
    assert (result.exit_code, untouched.exists()) == (0, False)
    assert fingerprint(receipt.key) in result.stdout
    table = [row.split() for row in result.stdout.replace("−", "-").splitlines()[2:6]]
    assert table == [[str(line.place), line.name, line.score] for line in receipt.lines]
    report = json.loads(run("verify", file, "--json").stdout)
    assert (report["ok"], report["rulings"]) == (True, 1)
    assert report["hands"] == report["deals_recomputed"] >= 2


def test_it_holds_the_tournament_and_its_hands_and_nothing_else(on_sqlite, lines, file):
    story = on_sqlite.story
    hands = {row.stream for row in on_sqlite.rows if row.topic == "dealt.1"}
    streams = {line.split(b"\t")[0].decode() for line in lines[2:]}
    assert streams == {story.tournament} | hands - {story.lone, story.imported}
    assert codes(file, b"".join(lines)) == []  # A browser may unpack it.


@settings(max_examples=40)
@given(pick=st.integers(0, 10**6), how=st.sampled_from(["remove", "repeat", "flip", "cut"]))
def test_any_change_is_found(lines, file, pick, how):
    at = 1 + pick % (len(lines) - 1)
    flipped = bytearray(lines[at])
    flipped[pick % len(flipped)] ^= 1
    middle = {"remove": [], "repeat": [lines[at]] * 2, "flip": [flipped], "cut": []}[how]
    assert codes(file, b"".join([*lines[:at], *middle, *([] if how == "cut" else lines[at + 1 :])]))


def test_damage_to_the_packed_file_is_a_fault(packed, file):
    assert codes(file, packed[: len(packed) // 2]) == ["bundle_damaged"]
    assert codes(file, packed[:-6] + bytes(6)) == ["bundle_damaged"]


def test_signing_false_standings_does_not_make_them_true(on_sqlite, lines, file):
    receipt = on_sqlite.receipts["standings"]
    false = replace(receipt, lines=receipt.lines[::-1])
    signed = replace(false, signature=load_key(on_sqlite.folder).sign(false.message()))
    for header, code in ((false, "bundle_unsigned"), (signed, "bundle_standings_differ")):
        content = b"".join([lines[0], msgspec.json.encode(header), b"\n", *lines[2:]])
        assert codes(file, content) == [code]


def padded(lines):
    """Events that pass every check, each blown up with spaces."""
    stream, previous = lines[2].split(b"\t")[0], NO_HASH
    announced = lines[2].split(b"\t")[4].rstrip()
    opened = b'{"event":{},"at":1,"by":"system"}'
    for version in range(1, 12):
        topic = "tournament.announced.1" if version == 1 else "tournament.registration_opened.1"
        body = (announced if version == 1 else opened) + b" " * (LONGEST_LINE - 2_000)
        previous = link(previous, stream.decode(), version, topic, body)
        yield b"%b\t%d\t%b\t%b\t%b\n" % (
            stream,
            version,
            topic.encode(),
            previous.hex().encode(),
            body,
        )


def test_limits(lines, file):
    for body, code in (
        (bytes(20 * LONGEST_LINE), "bundle_line_too_long"),
        (b"[" * 10_000 + b"\n", "bundle_too_deep"),
        (b"".join(padded(lines)), "bundle_too_large"),
    ):
        with pytest.raises(Malformed, match=code):
            codes(file, gzip.compress(b"".join(lines[:2]) + body, 1))


@pytest.mark.parametrize("content", [b"", b'{"game": "anshan"}', gzip.compress(b"other", mtime=0)])
def test_other_files_are_unusable(file, content):
    file.write_bytes(content)
    result = run("verify", file)
    assert (result.exit_code, result.stderr) == (2, "This file is not a tournament bundle.\n")
