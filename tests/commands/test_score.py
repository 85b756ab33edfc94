import os
import subprocess
import sys

import pytest

from domain.anshan.rules import AnshanRules
from domain.anshan.scoring import MULTIPLES
from domain.anshan.scoring import settle as settle_anshan
from domain.bendi.rules import BendiRules
from domain.bendi.scoring import escape_at
from domain.bendi.scoring import settle as settle_bendi
from domain.cards import DECK
from domain.events import NO_SCORES, Settled
from domain.games import GAMES
from domain.hand import with_fines
from domain.titles import LOWEST_TITLE, TITLES_FROM
from tests.commands.running import COMMAND, NAMES, lines, parsed, record, run
from web.wording import hands as words
from web.wording.settlements import settlement_lines

ILLEGAL = record(actions=["0 bid 50", "2 pass"])
UNFINISHED = record(actions=["0 bid 50"])
ESCAPED = record(actions=["0 bid 55", "2 escape"])


def test_one_verdict_a_line_and_a_bad_record_does_not_stop_the_rest():
    result = run("score", "-", "--json", input=lines("{oops", ILLEGAL, UNFINISHED, ESCAPED))
    malformed, *others = parsed(result.stdout)
    assert malformed["status"] == "malformed"
    assert malformed["message"].startswith("record 1, line 1: This is not valid JSON")
    assert others == [
        {
            "status": "illegal",
            "action": 2,
            "code": "not_your_turn",
            "message": "record 2, line 2: action 2, “2 pass”: "
            "It is another player's turn. Seat 1 is to act.",
        },
        {"status": "unfinished", "turn": 1},
        {"status": "finished", "outcome": "escaped", "scores": [0, 0, -45, 0]},
    ]


@pytest.mark.parametrize(
    ("records", "status"),
    [([ESCAPED, UNFINISHED], 0), ([ILLEGAL, ESCAPED], 1), (["x", ILLEGAL], 2)],
)
def test_exit_status(records, status):
    assert run("score", "-", input=lines(*records)).exit_code == status


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"kitty": None}, "The key “kitty” is missing."),
        ({"first": "0"}, '“first” must be the number 0, 1, 2 or 3, not "0".'),
        (
            {"rules": {"ladder": 50}},
            'The house rule ladder cannot be 50. It takes "50-70", "60-80".',
        ),
        (
            {"rules": {"kitty_points": 1}},
            "The house rule kitty_points cannot be 1. It takes true, false.",
        ),
        (
            {"actions": ["0 bid 50", "1 bid x"]},
            "action 2, “1 bid x”: The bid “X” is not a whole number.",
        ),
    ],
)
def test_a_message_names_the_record_its_line_and_the_cause(keys, cause):
    result = run("score", "-", input="\n\n" + lines(record(**keys)))
    assert result.stdout == f"record 1, line 3: {cause}\n"


def test_names_are_printed_as_text():
    players = ["[bold]甲", "%(x)s", "\x1b[2J丙", "丁"]
    result = run("score", "-", input=lines(ESCAPED | {"players": players}))
    assert "Scores: [bold]甲 0 | %(x)s 0 |  [2J丙 −45 | 丁 0" in result.stdout


def test_empty_and_missing_files(tmp_path):
    empty = run("score", "-", "--json", input="\n")
    assert (empty.exit_code, empty.stdout, empty.stderr) == (0, "", "The file holds no records.\n")
    missing = run("score", tmp_path / "none", "--lang", "zh")
    assert (missing.exit_code, missing.stdout) == (2, "")
    assert missing.stderr == f"找不到文件或文件夹 {tmp_path / 'none'}。\n"
    assert run("score", tmp_path).exit_code == 2


def test_the_locale_chooses_the_language_and_output_is_utf8_regardless():
    env = os.environ | {"LC_ALL": "zh_CN.GBK", "PYTHONIOENCODING": "ascii", "SANDAYI_LANG": ""}
    data = lines(ESCAPED).encode("gbk")
    done = subprocess.run([*COMMAND, "score", "-"], input=data, env=env, capture_output=True)
    assert "张伟逃跑，罚 9 × 5 = 45 分" in done.stdout.decode("utf-8")


def test_a_closed_pipe_is_quiet():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "score", "-"], **pipes) as process:
        process.stdout.close()
        process.stdin.write(lines(ESCAPED).encode())
        process.stdin.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


@pytest.mark.parametrize("arguments", [["score", "-"], ["--help"]])
def test_no_heavy_library_is_loaded(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "sandayi", *arguments]
    done = subprocess.run(command, input=lines(ILLEGAL).encode(), capture_output=True)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert "typer" in loaded
    assert not loaded & {"sqlalchemy", "eventsourcing", "fastapi", "psycopg", "jinja2", "rich"}


def test_anshan_arithmetic():
    settled = settle_anshan(AnshanRules(kitty_points=True), 1, 60, 55, 20, "trump")
    assert settlement_lines(settled, "anshan", "ABCD", "en") == [
        "B declared at 60, so the base score is 3.",
        "By the house rule the buried points count: 55 in tricks + 20 buried = 75.",
        "The defenders took 75 points; kang needs 70.",
        "A defender won the last trick with a trump, which wins whatever the points.",
        "Trump dig with kang: each defender scores +5 × 3 = +15.",
        "B plays one against three: 3 × (−15) = −45.",
    ]


def test_bendi_arithmetic_with_the_cap_and_a_fine():
    rules = BendiRules(stake=60)
    settled = with_fines(settle_bendi(rules, 0, 2, 0), (escape_at(rules, 2, 3),))
    assert settlement_lines(settled, "bendi", "ABCD", "en") == [
        "A was the landlord. The unit is bid 2 × stake 60 = 120.",
        "The cap of 300 limits the unit to a third of it, 100.",
        "A went out first.",
        "Landlord won: each peasant scores −1 × 100 = −100.",
        "A plays one against three: 3 × 100 = +300.",
        "D escaped. The fine is 3 × 100 = 300, paid to nobody.",
        "Nobody loses more than 300 in a hand, so the fine is cut to 200.",
        "After the fine D has −100 − 200 = −300.",
    ]


def test_every_outcome_is_explained_in_chinese():
    played = [
        settle_anshan(AnshanRules(), 0, 50, points, 0, last)
        for points in (0, 10, 60, 80)
        for last in ("declarer", "trump", "plain")
    ]
    assert {settled.outcome for settled in played} == set(MULTIPLES)
    for settled in [*played, Settled("passed_out", NO_SCORES), Settled("abandoned", NO_SCORES)]:
        text = "".join(settlement_lines(settled, "anshan", NAMES, "zh"))
        assert text.endswith("。")
        assert not any(char.isascii() and char.isalpha() for char in text)


def test_everything_has_a_name():
    assert list(words.TITLES) == [LOWEST_TITLE, *TITLES_FROM.values()]
    for game in GAMES.values():
        assert set(game.kinds) <= set(words.KINDS)
        for rule, value in game.house_rules({}).items():
            assert rule in words.HOUSE_RULES
            assert words.rule_value(rule, value, "zh")
    assert len({words.card_name(card, "zh") for card in DECK}) == 54
    assert [words.card_name("HQ", language) for language in ("en", "zh")] == [
        "Queen of Hearts",
        "红桃Q",
    ]
