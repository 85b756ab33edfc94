import json

import pytest

import sandayi
from tests.commands.running import lines, record, run


@pytest.mark.parametrize("game", ["anshan", "bendi"])
def test_stepping_agrees_with_the_command(game):
    written = record(0, game)
    parsed = sandayi.parse(written)
    positions = list(sandayi.steps(parsed))
    verdict = json.loads(run("score", "-", "--json", input=lines(written)).stdout)
    assert sandayi.to_dict(parsed) == written
    assert [str(position.action) for position in positions[1:]] == written["actions"]
    assert list(sandayi.score(parsed).scores) == verdict["scores"]
    assert (positions[-1].turn, positions[-1].legal_actions()) == (None, ())


def test_each_fault_has_its_own_error():
    with pytest.raises(sandayi.MalformedRecord, match="record 2, line 2: action 1") as malformed:
        sandayi.parse_all(lines(record(), record(actions=["0 dance"])))
    assert (malformed.value.code, malformed.value.action) == ("unknown_verb", 1)
    with pytest.raises(sandayi.IllegalAction) as illegal:
        sandayi.score(sandayi.parse(record(actions=["0 bid 50", "1 bid 50"])))
    assert (illegal.value.code, illegal.value.action) == ("bid_not_allowed", 2)
    with pytest.raises(sandayi.UnfinishedHand, match="seat 0 is to act"):
        sandayi.score(sandayi.parse(record(actions=[])))
    with pytest.raises(sandayi.MalformedRecord, match="holds 2"):
        sandayi.parse(lines(record(), record()))
    with pytest.raises(ValueError, match="a viewer is"):
        next(sandayi.steps(sandayi.parse(record()))).view(4)
