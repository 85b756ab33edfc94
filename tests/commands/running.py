"""Records for tests, and the command line run on them."""

import json
import sys
from functools import cache

from typer.testing import CliRunner

from domain.record import Record, actions_in, write_record
from sandayi.cli import build_app
from tests.hands import deal_for, played_out

COMMAND = [sys.executable, "-m", "sandayi"]
NAMES = ["王芳", "李强", "张伟", "刘洋"]


@cache
def _played(game, label):
    deal = deal_for(game, label)
    return write_record(Record(deal, actions_in(played_out(deal))))


def record(label=0, game="anshan", **keys):
    """A finished hand. A key given as None is left out."""
    whole = _played(game, str(label)) | {"players": NAMES} | keys
    return {key: value for key, value in whole.items() if value is not None}


def lines(*records):
    return "".join(
        (r if isinstance(r, str) else json.dumps(r, ensure_ascii=False)) + "\n" for r in records
    )


def run(*arguments, input=None, env=None):
    """The command, in this process and in English unless told otherwise."""
    env = {"SANDAYI_LANG": "en", "SANDAYI_DATABASE_URL": None, "SANDAYI_DATA": None} | (env or {})
    app = build_app(arguments[0])
    return CliRunner().invoke(app, list(map(str, arguments)), input, env, catch_exceptions=False)


def parsed(output):
    return [json.loads(line) for line in output.splitlines()]
