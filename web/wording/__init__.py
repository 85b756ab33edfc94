"""Codes put into words. A module of this package lists the codes of its area in `PROBLEMS`."""

import pkgutil
from functools import cache
from importlib import import_module

from domain.errors import Problem
from web.i18n import Language, translate


def explain(problem: Problem, language: Language) -> str:
    return translate(language, problem_texts()[problem.code], **problem.parameters)


@cache
def problem_texts() -> dict[str, str]:
    texts: dict[str, str] = {}
    for module in pkgutil.iter_modules(__path__):
        texts |= getattr(import_module(f"{__name__}.{module.name}"), "PROBLEMS", {})
    return texts
