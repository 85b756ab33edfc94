"""`--help` in the user's language. Nothing is translated until help is asked for."""

import os
import re
from typing import Any

from typer.core import TyperCommand, TyperGroup

from sandayi.options import LOCALE_LANGUAGE
from web.i18n import N_, Language, gettext

# Typer's own words, for which it has no hook.
_FRAME = (
    N_("Usage: "),
    N_("Arguments:"),
    N_("Options:"),
    N_("Commands:"),
    N_("Show this message and exit."),
    N_("[required]"),
    N_("default: "),
    N_("env var: "),
)


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.meta["typed"] = " ".join(args)  # Help is shown before `--lang` has been read.
        return super().parse_args(ctx, args)

    def get_help(self, ctx: Any) -> str:
        language = _language(ctx)
        _translate([self, *self.params], language)
        return _framed(super().get_help(ctx), language)


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        language = _language(ctx)
        _translate([self, *self.commands.values()], language)
        for command in self.commands.values():
            # Or Typer cuts the line short, and drops Chinese whole for lack of spaces.
            command.short_help = re.split(r"(?<=\.) |(?<=。)", command.help or "")[0]
        return _framed(super().get_help(ctx), language)


def _language(ctx: Any) -> Language:
    typed = re.search(r"--lang[ =](\w+)", ctx.meta.get("typed", ""))
    chosen = typed[1] if typed else os.environ.get("SANDAYI_LANG") or LOCALE_LANGUAGE
    return "zh" if chosen == "zh" else "en"


def _translate(parts: list[Any], language: Language) -> None:
    for part in parts:
        part.help = gettext(language, part.help or "")


def _framed(text: str, language: Language) -> str:
    for words in _FRAME:
        text = text.replace(words, gettext(language, words))
    return text
