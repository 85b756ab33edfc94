"""Every text has its Chinese, and every code its words."""

import ast
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po
from jinja2.ext import extract_from_ast
from typer.main import get_command

from sandayi.cli import build_app
from web.i18n import CATALOGUES
from web.templating import TEMPLATES, environment
from web.wording import problem_texts

ROOT = Path(__file__).parents[2]
PACKAGES = ("sandayi", "web", "application", "projections", "tournaments", "domain")
# Which argument of each function is the text.
TEXT_ARGUMENT = {"N_": 0, "say": 0, "translate": 1, "gettext": 1, "ngettext": 1}


@cache
def calls():
    """The place, function name and node of every call in the source."""
    return [
        (f"{path.relative_to(ROOT)}:{node.lineno}", name_of(node.func), node)
        for package in PACKAGES
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
    ]


def name_of(function):
    return getattr(function, "id", None) or getattr(function, "attr", None)


def literals(call, index):
    node = call.args[index] if index < len(call.args) else None
    choices = [node.body, node.orelse] if isinstance(node, ast.IfExp) else [node]
    return [choice.value for choice in choices if isinstance(choice, ast.Constant)]


def first(forms):
    return forms if isinstance(forms, str) else forms[0]


@cache
def source_texts():
    texts = {
        text: place
        for place, name, call in calls()
        if name in TEXT_ARGUMENT
        for text in literals(call, TEXT_ARGUMENT[name])
    }
    for path in TEMPLATES.rglob("*.html"):
        for line, _, forms in extract_from_ast(environment.parse(path.read_text("utf-8"))):
            if forms and first(forms):
                texts[first(forms)] = f"{path.name}:{line}"
    program = get_command(build_app())
    for command in (program, *program.commands.values()):
        texts |= {part.help: command.name for part in (command, *command.params) if part.help}
    return texts


@cache
def translations():
    """For each text, its Chinese by catalogue."""
    found = defaultdict(dict)
    for path in CATALOGUES.glob("*.po"):
        with path.open("rb") as file:
            for message in read_po(file, abort_invalid=True):
                if message.id and first(message.string):
                    found[first(message.id)][path.name] = first(message.string)
    return dict(found)


def fields(text):
    return set(re.findall(r"%(?:\(\w+\))?.?", text.replace("%%", "")))


def test_every_text_is_translated():
    assert {text: at for text, at in source_texts().items() if text not in translations()} == {}


def test_every_translation_is_used():
    assert {text: by for text, by in translations().items() if text not in source_texts()} == {}


def test_catalogues_agree():
    assert {text: by for text, by in translations().items() if len(set(by.values())) > 1} == {}


def test_translations_keep_their_placeholders():
    pairs = [(text, chinese) for text, by in translations().items() for chinese in by.values()]
    assert [pair for pair in pairs if fields(pair[0]) != fields(pair[1])] == []


def raised_problems():
    return [
        (place, code, call)
        for place, name, call in calls()
        if name in ("Refused", "Malformed")
        for code in literals(call, 0)
    ]


def test_every_problem_has_words():
    assert len(raised_problems()) > 20
    assert {code: at for at, code, _ in raised_problems() if code not in problem_texts()} == {}


def test_problems_are_raised_with_the_parameters_that_their_words_need():
    lacking = {}
    for place, code, call in raised_problems():
        given = {keyword.arg for keyword in call.keywords}
        needed = set(re.findall(r"%\((\w+)\)", problem_texts().get(code, "")))
        if None not in given and needed - given:
            lacking[place] = needed - given
    assert lacking == {}
