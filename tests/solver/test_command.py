import subprocess
import sys

import pytest

from application.review import timed
from sandayi.commands import review as command
from tests.commands.running import lines, parsed, record, run

PASSED_OUT = record(actions=[f"{seat} pass" for seat in range(4)])


@pytest.fixture
def by_steps(monkeypatch):
    """The real review, with a clock that ticks each time it is read."""

    def review_within(deal, actions, seconds):
        ticks = iter(range(1_000))
        return timed.review_within(deal, actions, seconds, lambda: next(ticks) / 4)

    monkeypatch.setattr(command, "review_within", review_within)


def test_json_has_a_line_for_each_finished_anshan_record(by_steps):
    unfinished = record(actions=record()["actions"][:9])
    text = lines(record(game="bendi"), record(), unfinished, PASSED_OUT)
    result = run("review", "-", "--json", input=text)
    played, passed = parsed(result.stdout)
    assert result.exit_code == 0
    assert (played["record"], passed["record"], passed["values"]) == (2, 4, [None] * 4)
    assert len(played["values"]) == len(record()["actions"])
    (scored,) = parsed(run("score", "-", "--json", input=lines(record())).stdout)
    assert played["values"][-1] == max(scored["scores"], key=abs)
    assert "record 1, line 1: Only Anshan" in result.stderr
    assert "record 3, line 3: The hand is not finished" in result.stderr


def test_fewer_seconds_solve_less(by_steps):
    short, long = (
        parsed(run("review", "-", "--json", "--seconds", seconds, input=lines(record())).stdout)[0]
        for seconds in (3, 9)
    )
    assert short["exact_from"] > long["exact_from"]


@pytest.mark.parametrize(("bad", "status"), [(record(actions=["1 pass"]), 1), ("{}", 2)])
def test_a_bad_record_sets_the_status_and_the_rest_are_reviewed(bad, status):
    result = run("review", "-", "--json", input=lines(bad, PASSED_OUT))
    assert (result.exit_code, len(parsed(result.stdout))) == (status, 1)
    assert result.stderr.startswith("record 1, line 1")


@pytest.mark.parametrize(
    ("lang", "scope", "mistake"), [("en", "Exact from trick", "was best"), ("zh", "明牌", "最好出")]
)
def test_people_are_told_the_scope_and_each_mistake(by_steps, lang, scope, mistake):
    text = lines(*map(record, range(4)))
    found = parsed(run("review", "-", "--json", input=text).stdout)
    output = run("review", "-", "--lang", lang, input=text).stdout
    assert output.count(scope) == sum(one["exact_from"] is not None for one in found)
    assert output.count(mistake) == sum(len(one["mistakes"]) for one in found) > 0


def test_only_solving_loads_the_compiler():
    program = (
        "import sys, sandayi.cli, application.review.service, application.review.strong_moves;"
        "sandayi.cli.build_app(); print('numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
