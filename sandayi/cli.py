"""The `sandayi` command. Every module of `sandayi.commands` is one of its commands."""

import gc
import pkgutil
import sys
from importlib import import_module

import typer

from sandayi import commands
from sandayi.console import reporting_problems, write_utf8
from sandayi.help import Command, Group


def main() -> None:
    write_utf8()
    collect_seldom()
    build_app(sys.argv[1] if sys.argv[1:] else "")(prog_name="sandayi")


def collect_seldom() -> None:
    """A page of the log is then freed before the collector looks at it, which saves a fifth."""
    gc.set_threshold(50_000)


def build_app(wanted: str = "") -> typer.Typer:
    """Loads only the `wanted` command if there is one of that name, so that it starts at once."""
    app = typer.Typer(
        cls=Group,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_sandayi)
    found = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    modules = {name.rstrip("_").replace("_", "-"): name for name in found}
    for name in [wanted] if wanted in modules else modules:
        module = import_module(f"{commands.__name__}.{modules[name]}")
        app.command(name, cls=Command)(reporting_problems(getattr(module, modules[name])))
    return app


def _sandayi() -> None:
    """Tournaments, replays and score audits for 鞍山三打一 and 本地斗地主."""
