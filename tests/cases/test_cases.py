"""Records whose verdicts, under `expect`, were worked out by a separate program."""

import json
from pathlib import Path

import pytest

from domain.errors import Malformed
from domain.record import parse_record
from domain.verdict import judge


def verdict_on(case):
    try:
        return judge(parse_record(case)).summary()
    except Malformed:
        return {"status": "malformed"}


@pytest.mark.parametrize("name", ["examples", "anshan", "bendi"])
def test_every_case_gets_its_expected_verdict(name):
    lines = Path(__file__).with_name(f"{name}.jsonl").read_text("utf-8").splitlines()
    assert len(lines) > 100
    for number, case in enumerate(map(json.loads, lines), 1):
        verdict = verdict_on(case)
        found = {key: verdict.get(key) for key in case["expect"]}
        assert found == case["expect"], f"line {number}: {case.get('note', '')}"
