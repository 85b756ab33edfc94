"""Forms that come back, with what was typed and the reason, when they are refused."""

from typing import Annotated, Any

from fastapi import Form, Response

from domain.club import time_zones
from domain.errors import Problem
from web.errors import status_of
from web.links import private
from web.visit import PageVisit
from web.wording import explain

Text = Annotated[str, Form()]
Ticked = Annotated[bool, Form()]


def form_page(
    visit: PageVisit, template: str, problem: Problem | None = None, /, **context: Any
) -> Response:
    """The template also gets `problem`, and `error`, which is its words."""
    error = explain(problem, visit.language) if problem else None
    status = status_of(problem) if problem else 200
    return private(visit.page(template, status, problem=problem, error=error, **context))


def zone_options() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in time_zones()]
