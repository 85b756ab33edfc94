"""docs/formats.md says enough, and all there is to say."""

import re
import runpy
from pathlib import Path

import msgspec
import pytest
from cryptography.exceptions import InvalidSignature

from application.audit.verify import verify_store
from application.log.topics import TOPICS
from domain import fair_deal
from domain.games import GAMES

DOCS = Path(__file__).parents[2] / "docs"
SCRIPT = DOCS / "examples" / "check_formats.py"
script = runpy.run_path(str(SCRIPT))


def test_the_script_uses_none_of_our_code():
    imported = set(re.findall(r"^(?:from|import) (\w+)", SCRIPT.read_text(), re.MULTILINE))
    assert not imported & {path.name for path in DOCS.parent.iterdir()}


@pytest.mark.parametrize("kind", ["hand", "standings"])
def test_it_reproduces_hashes_seals_deals_and_a_receipt(on_sqlite, tmp_path, capsys, kind):
    receipt, log = on_sqlite.receipts[kind], on_sqlite.folder / "events.sqlite3"
    (file := tmp_path / "receipt.json").write_bytes(msgspec.json.encode(receipt))
    script["main"](log, file)
    report = verify_store(on_sqlite.folder)
    assert capsys.readouterr().out.splitlines() == [
        f"{report.events} hashes, {report.seals} seals, {report.deals_recomputed} deals "
        "and the receipt are right.",
        f"Fingerprint: {report.fingerprint}",
    ]
    file.write_bytes(msgspec.json.encode(msgspec.structs.replace(receipt, title="别的")))
    with pytest.raises(InvalidSignature):
        script["main"](log, file)


@pytest.mark.parametrize("game", GAMES)
def test_it_shuffles_each_game_alike_with_the_players_words(game):
    proof = fair_deal.prove("5a" * 32, "round 1 table 2 deal 3", ["福", "", "六六大顺", "x"])
    hands, kitty = fair_deal.deal_cards(GAMES[game], proof)
    deal = {"game": game, "proof": proof, "hands": hands, "kitty": kitty}
    script["check_deal"](msgspec.json.decode(msgspec.json.encode(deal)), "5a" * 32)


def test_every_topic_is_documented_with_its_fields():
    text = (DOCS / "formats.md").read_text("utf-8")
    rows = re.findall(r"^\| `([a-z_.]+\.\d+)` \|(.*)\|$", text, re.MULTILINE)
    documented = {topic: tuple(re.findall(r"`(\w+)`", fields)) for topic, fields in rows}
    assert documented == {topic: event.__struct_fields__ for topic, event in TOPICS.items()}
