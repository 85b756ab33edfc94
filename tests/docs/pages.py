"""The README and the docs, taken apart into code blocks and command lines."""

import re
import shlex
import textwrap
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])

_FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    page: str
    line: int
    language: str
    text: str

    def __str__(self):
        return f"{self.page}:{self.line}"


class Command(NamedTuple):
    """`piped` is the `printf` that feeds it, and `shown` the output that the page gives."""

    words: list[str]
    piped: list[str] | None = None
    shown: str | None = None


def blocks(*languages, page=None):
    found = [
        Block(path.name, text.count("\n", 0, one.start()) + 1, one[1], textwrap.dedent(one[2]))
        for path in PAGES
        if page in (None, path.name)
        for text in [path.read_text("utf-8")]
        for one in _FENCED.finditer(text)
    ]
    return [block for block in found if not languages or block.language in languages]


def spans(page):
    """What stands in backquotes outside the blocks."""
    return re.findall(r"`([^`]+)`", _FENCED.sub("", page.read_text("utf-8")))


def commands_in(block):
    text = block.text.replace("\\\n", " ")
    if block.language == "console":
        typed = [part.split("\n", 1) for part in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]]
    else:
        typed = [(line, None) for line in text.splitlines()]
    for line, shown in typed:
        for part in line.split(" && "):
            piped = None
            for words in filter(None, map(words_of, part.split(" | "))):
                if words[0] == "printf":
                    piped = words
                else:
                    yield Command(words, piped, shown)


def words_of(line):
    """Without the variables that it sets, the `uv run` or `runuser` before it, or its folder."""
    launcher = r"uv run (--group \S+ )?|runuser -u \S+ -- "
    bare = re.sub(rf"^\s*([A-Z_]+=\S* +)*({launcher})?(/\S+/)?", "", line)
    return shlex.split(bare, comments=True)


def matches(shown, printed):
    """A `…` in the page stands for any text."""
    pattern = ".*".join(map(re.escape, shown.strip().split("…")))
    return re.fullmatch(pattern, printed.strip(), re.DOTALL) is not None
