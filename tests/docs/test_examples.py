"""Every code block of the README and the docs is run, or is in `not_run.toml` with the reason."""

import doctest
import json
import re
import shutil
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec
import pytest
from typer.main import get_command

import sandayi
from application.audit.bundles import write_bundle
from application.audit.receipts import standings_receipt
from domain.games import GAMES
from domain.reporting import score_report
from domain.reports import Report
from sandayi.cli import build_app
from sandayi.wiring import open_club
from tests.accounts.people import app_client, make_public
from tests.accounts.people import run as awaited
from tests.clock import FakeClock
from tests.commands.running import run
from tests.docs.pages import PAGES, ROOT, blocks, commands_in, matches, spans, words_of
from tests.events import played_tournament
from tests.postgres import new_postgres_database
from tournaments.plan import Stage
from web.app import create_app
from web.live import messages
from web.live.commands import read_command

NOT_RUN = tomllib.loads(Path(__file__).with_name("not_run.toml").read_text("utf-8"))
SHELL, PYTHON = ("sh", "console"), ("pycon", "python")
HAND = blocks("json", page="records.md")[0].text
COMMANDS = [command for block in blocks(*SHELL) for command in commands_in(block)]


@pytest.fixture(scope="module")
def furnished(tmp_path_factory):
    """The files that the docs name, and a public club that holds the hand of records.md."""
    folder = tmp_path_factory.mktemp("docs")
    shutil.copytree(ROOT / "docs" / "examples", folder / "docs" / "examples")
    (folder / "hand.json").write_text(HAND, "utf-8")
    (folder / "hands.jsonl").write_text(json.dumps(json.loads(HAND)) + "\n")
    assert run("import", folder / "hand.json", "--data", folder / "club").exit_code == 0
    with open_club(folder / "club") as club:
        make_public(club)
    with open_club(folder / "another", clock=FakeClock()) as club:
        t = awaited(played_tournament(club, 4, stages=[Stage(rounds=1, hands=1)]))
        bundle = write_bundle(club.sealer.log, standings_receipt(club, t.id))
        (folder / "t01a2….sandayi.gz").write_bytes(b"".join(bundle))
    return folder


@pytest.fixture
def here(furnished, tmp_path, monkeypatch):
    """Each block starts afresh, in a copy."""
    monkeypatch.chdir(shutil.copytree(furnished, tmp_path / "here"))
    return Path.cwd()


class Terminal:
    """Paths and databases that the docs name are moved into the test's own."""

    def __init__(self, here, request):
        self.here, self.request, self.database = here, request, None

    def sandayi(self, command):
        words = [self.moved(word) for word in command.words[1:]]
        if words[0] in ("serve", "demo"):  # They run until stopped, as in tests/commands.
            parse(words)
            return ""
        if words[0] == "restore" and not Path(words[1]).exists():
            run("backup", words[1], "--data", self.here / "club")
        at_fault = "FAULT" in (command.shown or "")
        if at_fault:
            self.lose_a_move()
        fed = command.piped and subprocess.check_output(command.piped)
        result = run(*words, input=fed, env={"SANDAYI_DATA": str(self.here / "club")})
        assert result.exit_code == at_fault, result.output
        return result.stderr + result.stdout

    def curl(self, command):
        """Asks the site in this process, whatever host the page names."""
        (address,) = [word for word in command.words[1:] if not re.fullmatch("-[fsSi]+", word)]
        path = re.fullmatch("https?://[^/]+(.*)", address)[1]

        async def get(club):
            async with club.running():
                return await app_client(create_app(club)).get(path)

        with open_club(self.here / "club") as club:
            return awaited(get(club)).raise_for_status().text

    def moved(self, word):
        if word.startswith("--") and "=" in word:
            option, _, value = word.partition("=")
            return f"{option}={self.moved(value)}"
        if word.startswith("postgresql://"):
            cluster = self.request.getfixturevalue("postgres_cluster")
            self.database = self.database or new_postgres_database(cluster)
            return self.database
        if word.startswith(("/", "~")):
            (path := self.here / word.lstrip("/~")).parent.mkdir(parents=True, exist_ok=True)
            return str(path)
        return word

    def lose_a_move(self):
        with closing(sqlite3.connect(self.here / "club" / "events.sqlite3")) as db, db:
            db.execute("DELETE FROM stored_events WHERE originator_version = 14")


def parse(words):
    """Raises for an unknown option, or a value that the command would not take."""
    get_command(build_app(words[0])).commands[words[0]].make_context(words[0], words[1:])


def is_run(command):
    return command.words[0] in ("sandayi", "curl")


@pytest.mark.parametrize(
    "block", [one for one in blocks(*SHELL) if any(map(is_run, commands_in(one)))], ids=str
)
def test_commands_run_and_print_what_is_shown(block, here, request):
    terminal = Terminal(here, request)
    for command in filter(is_run, commands_in(block)):
        printed = getattr(terminal, command.words[0])(command)
        assert command.shown is None or matches(command.shown, printed), printed


@pytest.mark.parametrize("page", sorted({block.page for block in blocks(*PYTHON)}))
def test_python_runs_and_prints_what_is_shown(page, here):
    names = {}
    for block in blocks(*PYTHON, page=page):
        if block.language == "python":
            exec(block.text, names)
        else:
            test = doctest.DocTestParser().get_doctest(block.text, names, page, page, block.line)
            failed, tried = doctest.DocTestRunner().run(test, clear_globs=False)
            assert (failed, tried > 0) == (0, True)
            names = test.globs


def score_as_report(text):
    report = msgspec.json.decode(text, type=Report)
    game = GAMES["bendi" if "went_out" in report.facts else "anshan"]
    score_report(game.id, game.house_rules({}), report)


def read_as_message(text):
    if json.loads(text)["type"] == "done":
        msgspec.json.decode(text, type=messages.Done)
    else:
        read_command(text)


JSON_READERS = {
    "records.md": lambda text: sandayi.score(sandayi.parse(text)),
    "hall-results.md": lambda text: list(map(score_as_report, text.splitlines())),
    "socket-protocol.md": lambda text: list(map(read_as_message, text.splitlines())),
}


@pytest.mark.parametrize("block", [b for b in blocks("json") if b.page in JSON_READERS], ids=str)
def test_json_is_taken_by_what_reads_it(block):
    JSON_READERS[block.page](block.text)


@cache
def help_of(module):
    command = [sys.executable, "-m", module, "--help"]
    return re.findall(
        r"--[\w-]+", subprocess.check_output(command, cwd=ROOT, text=True, timeout=120)
    )


def test_benchmarks_and_their_options_exist():
    in_text = [words_of(span) for page in PAGES for span in spans(page) if "python -m" in span]
    for words in [one.words for one in COMMANDS if one.words[:2] == ["python", "-m"]] + in_text:
        assert find_spec(words[2]), words
        for option in (word for word in words if word.startswith("--")):
            assert option in help_of(words[2]), words


def assert_listed(texts, reasons):
    assert [text for text in texts if not text.startswith(tuple(reasons))] == []
    assert [start for start in reasons if not any(t.startswith(start) for t in texts)] == []


def test_what_is_not_run_is_listed_with_its_reason():
    def is_read(block):
        is_json = block.language == "json" and block.page in JSON_READERS
        return is_json or block.language in SHELL + PYTHON

    assert_listed([" ".join(c.words) for c in COMMANDS if not is_run(c)], NOT_RUN["commands"])
    assert_listed([block.text for block in blocks() if not is_read(block)], NOT_RUN["blocks"])


def test_each_example_file_is_run_or_listed():
    files = {path.name: path for path in (ROOT / "docs" / "examples").iterdir() if path.is_file()}
    assert files.pop("hand.json").read_text("utf-8").strip() == HAND.strip()
    assert set(files) == {*NOT_RUN["examples"], *NOT_RUN["settings"]}
    for name, test in NOT_RUN["examples"].items():
        assert f'"{name}"' in (ROOT / test).read_text("utf-8")
    for name in NOT_RUN["settings"]:
        for line in re.findall(r"^ExecStart=(.*)", files[name].read_text(), re.M):
            parse(words_of(line.replace("%i", "8001"))[1:])
