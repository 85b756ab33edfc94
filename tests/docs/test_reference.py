"""The commands, options, variables and routes that the docs name are those that exist."""

import re
from functools import cache

import pytest
from typer.main import get_command

from sandayi.cli import build_app
from tests.directing.test_every_route import routes_of
from tests.docs.pages import PAGES, ROOT, spans

REFERENCE = (ROOT / "docs" / "commands.md").read_text("utf-8")
OPTION = r"(?<![\w-])--[a-z][a-z-]*"


@cache
def commands():
    return get_command(build_app()).commands


def options_of(name):
    spellings = ([*one.opts, *one.secondary_opts] for one in commands()[name].params)
    return [set(names) for names in spellings if names[0].startswith("--")]


def section(name):
    found = re.search(rf"^## {name}\n(.*?)(?=^## |\Z)", REFERENCE, re.MULTILINE | re.DOTALL)
    return found[1] if found else ""


def test_the_reference_has_a_section_for_each_command_and_no_other():
    assert sorted(re.findall("^## (.*)", REFERENCE, re.MULTILINE)) == sorted(commands())


def test_the_reference_has_every_option_and_variable():
    opening = REFERENCE.partition("\n## ")[0]
    for name, command in commands().items():
        named = set(re.findall(OPTION, opening + section(name)))
        assert [names for names in options_of(name) if not names & named] == [], name
        variables = [one.envvar for one in command.params if one.envvar]
        assert [one for one in variables if one not in opening + section(name)] == [], name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_in_the_text_exist_with_their_options(page):
    for span in spans(page):
        is_label = re.fullmatch(r"sandayi \w+ 1", span)  # Of what is signed or hashed.
        if not is_label and (found := re.match(r"(?:uv run )?sandayi ([a-z][a-z-]*)(.*)", span)):
            assert found[1] in commands(), span
            known = {"--help"}.union(*options_of(found[1]))
            assert set(re.findall(OPTION, found[2])) <= known, span


# How a page shortens its routes.
SHORTHAND = {
    "following-tournaments.md": ("/T/", "/tournaments/{}/"),
    "hall-results.md": ("/TABLE", "/tournaments/{}/rounds/{}/tables/{}"),
    "rooms.md": ("^/(?!api)", "/rooms/"),
}


def shape(path):
    return re.sub(r"\{.*?\}", "{}", path.removeprefix("/api")).rstrip("/")


def test_routes_in_the_text_exist(app):
    real = {(method, shape(path)) for method, path in routes_of(app)}
    named = [
        (page.name, found[1], shape(re.sub(*SHORTHAND.get(page.name, ("", "")), found[2])))
        for page in PAGES
        for span in spans(page)
        if (found := re.match(r"(GET|POST|PUT|PATCH|DELETE) (/[^\s?]*)", span))
    ]
    assert len(named) > 30
    assert [one for one in named if one[1:] not in real] == []
