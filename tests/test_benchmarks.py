"""The benchmarks still run, and report what they measure. Nothing here judges a speed."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks import parts, rules
from benchmarks.report import Run
from benchmarks.rows import Row

ROOT = Path(__file__).parent.parent


def command(*arguments):
    line = [sys.executable, "-m", "benchmarks", *arguments]
    return subprocess.run(line, cwd=ROOT, capture_output=True, text=True)


def test_a_target_bounds_the_ratio_or_else_the_figure():
    assert Row("", 30, "", "peer", 10, at_least=3).met is True
    assert Row("", 29, "", "peer", 10, at_least=3).met is False
    assert Row("", 12, "", "peer", 10, at_most=1.3).met is True
    assert Row("", 0.31, "s", at_most=0.3).met is False
    assert Row("", 30, "", "peer", 10).met is None


def test_the_tables_show_ratios_targets_and_failures():
    rows = [
        Row("replay", 721_456.7, "moves/s", "peer", 1e6, 1 / 6),
        Row("score", 0.5, "s", at_most=0.3),
    ]
    run = Run(7, False, "A machine", {"rules": rows}, {"rules": 2}, {"live": "no node"})
    assert run.as_markdown().splitlines()[2:4] == [
        "| replay | 721,000 moves/s | peer | 1,000,000 | 0.721× | ≥ 0.167× | yes |",
        "| score | 0.5 s |  |  |  | ≤ 0.3 s | NO |",
    ]
    for said in ("0.721×", "A machine", "Seed 7", "FAILED: live: no node"):
        assert said in run.as_text()


def test_json_stands_alone_on_standard_output():
    done = command("score", "--quick", "--json", "--seed", "7")
    run = json.loads(done.stdout)
    assert (done.returncode, run["seed"], run["failed"]) == (0, 7, {})
    assert [(row["part"], row["at_most"]) for row in run["rows"]] == [("score", 0.3)]


def test_an_unknown_part_is_refused_with_the_known_ones():
    done = command("scores")
    assert (done.returncode, done.stdout) == (2, "")
    assert "'scores'" in done.stderr
    assert "hall-lists" in done.stderr


def test_every_part_is_there_and_is_documented():
    page = (ROOT / "docs/performance.md").read_text("utf-8")
    for part in parts.PARTS:
        assert callable(parts.measurer(part))
        assert f"`{part}`" in page


@pytest.mark.parametrize("game", rules.TIMES_RLCARD)
def test_engines_are_compared_on_both_tasks(game):
    rows = rules.compare(
        game, rules.our_side(game), rules.our_side(game), seed=1, hands=2, rounds=1
    )
    assert [row.at_least for row in rows] == [*rules.TIMES_RLCARD[game].values(), None, None]


@pytest.mark.parametrize("part", ["seating", "quick-bots", "finding"])
def test_a_quick_trial_gives_rows(part):
    rows = parts.measurer(part)(1, True)
    assert rows
    assert all(isinstance(row.figure, int | float) for row in rows)
