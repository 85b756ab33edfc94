import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from application.audit.keys import KEY_FILE
from application.audit.receipts import check_code, check_receipt, hand_receipt, standings_receipt
from domain.errors import Malformed, Refused
from domain.receipts import ALPHABET, code_for, read_code, read_receipt
from sandayi.wiring import open_club
from tests.audit import damage
from tests.audit.stores import rehashed, rule
from tests.commands.running import run


def findings(specimen, name, whole_log=False):
    """By the file, and by the code alone."""
    receipt, log = specimen.receipts[name], specimen.log
    checks = check_receipt(log, receipt, whole_log), check_code(log, receipt.code, whole_log)
    return {check.finding for check in checks}


def test_a_sound_log_confirms_every_receipt(specimen):
    for name, receipt in specimen.receipts.items():
        assert findings(specimen, name, whole_log=True) == {"confirmed"}
        check = check_code(specimen.log, receipt.code)
        assert check.receipt == replace(receipt, key="", signature="")
        assert (check.later, check.now) == ([], None)


def test_a_receipt_shows_what_counts_and_is_the_same_each_time(on_sqlite):
    story, receipts = on_sqlite.story, on_sqlite.receipts
    with on_sqlite.opened() as club:
        assert hand_receipt(club, story.lone) == receipts["lone"]
        scores = list(club.history(story.lone).summary.scores)
        rows = club.reads.standings.all(story.tournament)
    scores[1] -= 3
    shown = [(line.name, int(line.score)) for line in receipts["lone"].lines]
    assert shown == list(zip("东南西北", scores, strict=True))
    shown = [(line.place, line.name, line.score) for line in receipts["standings"].lines]
    assert shown == [(row.place, row.handle, str(row.score)) for row in rows]


@pytest.mark.parametrize("spoil", [one for one in damage.DAMAGES if one is not damage.bit_flipped])
@settings(max_examples=4)
@given(pick=st.integers(3, 10**6), name=st.sampled_from(["lone", "hand", "standings"]))
def test_a_receipt_exposes_even_someone_with_the_database_and_the_key(specimen, spoil, pick, name):
    count = specimen.receipts[name].count
    covered, later = specimen.rows[:count], specimen.rows[count:]
    rows = spoil(covered, pick) + ([] if spoil is damage.cut_short else later)
    rows = specimen.resealed([row._replace(position=at) for at, row in enumerate(rows, 1)])
    if rows != specimen.rows:  # A seal that was only changed is made afresh.
        with specimen.spoiled(rows):
            assert findings(specimen, name) <= {"rewritten", "cut_short", "unknown_key"}


def test_a_rewrite_that_passes_verify_does_not_pass_a_receipt(on_sqlite):
    rows = damage.edited(
        on_sqlite.rows, "dispute.ruled.1", lambda e: e["ruling"]["reason"].update(text="改")
    )
    with on_sqlite.spoiled(on_sqlite.resealed(rows)):
        on_sqlite.forget_the_note()
        assert set(on_sqlite.codes()) <= {"view_edited"}
        assert findings(on_sqlite, "lone") == findings(on_sqlite, "standings") == {"rewritten"}
        assert findings(on_sqlite, "imported") == {"confirmed"}


def test_dropping_a_ruling_shows_as_a_history_cut_short(specimen):
    seals = [at for at, row in enumerate(specimen.rows) if row.stream == "seals"]
    with specimen.spoiled(specimen.rows[: seals[-2] + 1]):
        assert findings(specimen, "hand") == {"cut_short"}


def test_a_change_under_untouched_seals_is_exposed_too(on_sqlite):
    at = next(at for at, row in enumerate(on_sqlite.rows) if row.stream == on_sqlite.story.lone)
    for rows in (changed := damage.changed(on_sqlite.rows, at), rehashed(changed)):
        with on_sqlite.spoiled(rows):
            assert findings(on_sqlite, "lone") == {"rewritten"}
            assert findings(on_sqlite, "hand", whole_log=True) == {"rewritten"}


@pytest.mark.anyio
async def test_a_later_ruling_is_shown_as_one(on_sqlite, folder):
    story, receipts = on_sqlite.story, on_sqlite.receipts
    with open_club(folder) as club:
        for hand in (story.hand, story.imported):
            await rule(club, hand, "void", "发错牌")
        for name in ("hand", "imported", "standings"):
            check = check_receipt(club.sealer.log, receipts[name], whole_log=True)
            assert (check.finding, check.receipt) == ("confirmed", receipts[name])
            assert [(one.kind, one.reason) for one in check.later] == [("void", "发错牌")]
        assert check.now == standings_receipt(club, story.tournament).lines
        assert {line.score for line in hand_receipt(club, story.imported).lines} == {None}


def test_an_altered_receipt_and_another_clubs(on_sqlite, club):
    receipt = on_sqlite.receipts["lone"]
    richer = (replace(receipt.lines[0], score="18"), *receipt.lines[1:])
    assert check_receipt(on_sqlite.log, replace(receipt, lines=richer)).finding == "altered"
    assert check_receipt(club.sealer.log, receipt).finding == "unknown_key"


def test_old_receipts_outlive_a_lost_key(on_sqlite, folder):
    (folder / KEY_FILE).unlink()
    with open_club(folder) as club:
        with pytest.raises(Refused, match="key_missing"):
            hand_receipt(club, on_sqlite.story.lone)
        club.sealer.replace_key("丢了")
        for receipt in (on_sqlite.receipts["lone"], hand_receipt(club, on_sqlite.story.lone)):
            assert check_receipt(club.sealer.log, receipt, whole_log=True).finding == "confirmed"


@given(st.integers(1, 2**30 - 1), st.integers(0, 19), st.integers(1, 31))
def test_a_typing_mistake_never_passes_for_tampering(seal, place, slip):
    code = code_for(seal, "a", "b", "c", "d")
    assert read_code(code.lower().replace("0", "ｏ").replace("-", " ")) == (code, seal)
    typed = list(code.replace("-", ""))
    typed[place] = ALPHABET[(ALPHABET.index(typed[place]) + slip) % 32]
    with pytest.raises(Malformed, match="code_mistyped"):
        read_code("".join(typed))


@pytest.mark.parametrize("content", [b"", b"\xff", b"{}", b"[" * 100_000, b" " * 2_000_000])
def test_other_files_are_no_receipts(content):
    with pytest.raises(Malformed, match="not_a_receipt"):
        read_receipt(content)


def test_the_command_takes_a_file_a_code_or_a_link(on_sqlite, tmp_path):
    receipt, data = on_sqlite.receipts["lone"], ("--data", on_sqlite.folder)
    reformatted = json.dumps(msgspec.to_builtins(receipt), indent=2, sort_keys=True)
    (file := tmp_path / "receipt.json").write_text(reformatted, "utf-8-sig")
    for given_as in (file, receipt.code, f"http://192.168.1.2:8000/receipts/{receipt.code}"):
        result = run("check-receipt", given_as, *data)
        assert (result.exit_code, "confirms" in result.stdout, "南" in result.stdout) == (0, 1, 1)
    assert run("check-receipt", "1234", *data).exit_code == 2
    with on_sqlite.spoiled(on_sqlite.rows[:-1]):
        result = run("check-receipt", file, "--json", *data)
    assert (result.exit_code, json.loads(result.stdout)["finding"]) == (1, "cut_short")
