"""Codes put into words. A module of this package lists the codes of its area in `PROBLEMS`, and
in `CODED_PARAMETERS` the words for any parameter whose values are codes too."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any

from domain.errors import Parameter, Problem
from web.i18n import Language, gettext, translate


def explain(problem: Problem, language: Language) -> str:
    return filled(problem_texts()[problem.code], problem.parameters, language)


def filled(text: str, given: dict[str, Parameter], language: Language) -> str:
    coded = _gathered("CODED_PARAMETERS")
    parameters = {
        name: gettext(language, coded[name][value]) if value in coded.get(name, ()) else value
        for name, value in given.items()
    }
    return translate(language, text, **parameters)


def problem_texts() -> dict[str, str]:
    return _gathered("PROBLEMS")


@cache
def _gathered(table: str) -> dict[str, Any]:
    gathered: dict[str, Any] = {}
    for module in pkgutil.iter_modules(__path__):
        gathered |= getattr(import_module(f"{__name__}.{module.name}"), table, {})
    return gathered
