"""A restore explains the receipts that it lost, and excuses nothing else."""

import asyncio
from contextlib import contextmanager

import msgspec
from msgspec.structs import replace

from application.audit.keys import load_key
from application.audit.receipts import check_code, check_receipt, hand_receipt
from application.audit.restores import Gap
from application.audit.rows import Row, line_of
from application.audit.verify import verify_store
from application.backups.archive import EVENTS, MANIFEST
from domain.chain import NO_HASH
from domain.receipts import code_for
from domain.seals import extend
from tests.accounts.people import app_client, make_public
from tests.audit.stores import Specimen, body_of, store_dealt_hand, with_body
from tests.backups.clubs import RESTORED_AT, opened, repacked, restore, where
from tests.clock import DAY, HOUR
from tests.commands.running import run
from web.app import create_app


def findings(club, receipts):
    return {
        name: check_receipt(club.sealer.log, one, True).finding for name, one in receipts.items()
    }


def test_the_gap_is_explained_even_after_play_has_gone_on(original, tmp_path):
    restore(original.file, tmp_path)
    gaps = [Gap(original.manifest.at, RESTORED_AT)]
    with opened(tmp_path) as club:
        for label in "ab":
            for receipt in original.lost.values():
                log = club.sealer.log
                for check in (check_receipt(log, receipt), check_code(log, receipt.code)):
                    assert (check.finding, check.gaps) == ("restored", gaps)
            club.clock.advance(HOUR)
            hand = store_dealt_hand(club, label)
            club.follower.catch_up()
            later = hand_receipt(club, hand)
        assert findings(club, {"later": later}) == {"later": "confirmed"}

        # As if what followed the restore had been rewritten since this one was given.
        other = replace(later, hash="00" * 32, code=code_for(later.seal, "", "", "", ""))
        other = replace(other, signature=load_key(tmp_path).sign(other.message()))
        assert findings(club, {"other": other}) == {"other": "rewritten"}

        make_public(club)
        client = app_client(create_app(club))
        page = asyncio.run(client.get(f"/receipts/{receipt.code}"))
        assert 'data-finding="restored"' in page.text and "Restored: 3 Jan 2027" in page.text
    result = run("check-receipt", receipt.code, *where(tmp_path))
    assert (result.exit_code, "Backup made: " in result.stdout) == (1, True)


@contextmanager
def restored_after(original, tmp_path, change, **manifest):
    """From a backup that someone has made to fit together again, with the key that is in it."""
    rows = Specimen.resealed(original, change([Row(0, *event) for event in original.events]))
    digest = NO_HASH
    for row in rows:
        digest = extend(digest, row.hash)
    fitted = replace(original.manifest, events=len(rows), digest=digest.hex(), **manifest)
    parts = {EVENTS: b"".join(map(line_of, rows)), MANIFEST: msgspec.json.encode(fitted)}
    restore(repacked(original.file, tmp_path / "b.zip", lambda old: old.update(parts)), tmp_path)
    with opened(tmp_path) as club:
        yield club


def backdated(hand):
    def earlier(row):
        return with_body(row, body_of(row) | {"at": body_of(row)["at"] - 1})

    return lambda rows: [earlier(row) if row.stream == hand else row for row in rows]


def test_a_rewrite_of_what_the_backup_held_is_still_a_rewrite(original, tmp_path):
    with restored_after(original, tmp_path, backdated(original.story.imported)) as club:
        assert verify_store(tmp_path).faults == []
        assert set(findings(club, original.receipts).values()) == {"rewritten"}
        assert check_code(club.sealer.log, original.receipts["lone"].code).finding == "rewritten"
        assert findings(club, original.lost) == {"hand": "restored", "ruling": "rewritten"}


def test_so_is_one_of_a_hand_whose_seal_was_lost(original, tmp_path):
    receipt = original.receipts["unsealed"]
    with restored_after(original, tmp_path, backdated(receipt.subject)) as club:
        assert check_receipt(club.sealer.log, receipt).finding == "rewritten"


def test_dropping_what_is_older_than_the_backup_is_no_gap(original, tmp_path):
    with restored_after(original, tmp_path, list, at=original.manifest.at + DAY) as club:
        assert set(findings(club, original.lost).values()) == {"rewritten"}
