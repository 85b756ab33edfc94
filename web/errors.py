"""Any `Problem` that a handler raises is put into words: as JSON under /api/, else as a page."""

import logging
from collections.abc import Callable
from datetime import UTC
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from starlette.exceptions import HTTPException

from domain.errors import Malformed, Problem, Refused
from web.i18n import N_, translate
from web.language import language_of
from web.structs import Error, json_response
from web.templating import Reader, render
from web.visit import visit_of
from web.wording import explain

# Any other refusal is 409, and anything else malformed 400. A status's first code is also that of
# the framework's own errors.
_CODES = {
    401: "sign_in_needed",
    403: "forbidden cross_site wrong_join_code wrong_name_or_password wrong_password not_in_hand "
    "not_at_table slip_sealed table_sealed deal_sheets_not_for_entrants",
    404: "not_found link_invalid round_not_seated",
    405: "wrong_method",
    413: "too_large",
    422: "bad_parameter",
    429: "too_often too_many_attempts too_many_open_cases too_many_remarks too_many_seat_changes",
    503: "not_host",
}
_STATUSES = {code: status for status, codes in _CODES.items() for code in codes.split()}

logger = logging.getLogger(__name__)


def status_of(problem: Problem) -> int:
    return _STATUSES.get(problem.code, 409 if isinstance(problem, Refused) else 400)


def _problem(request: Request, problem: Problem) -> Response:
    if problem.code == "storage_unavailable":
        return _storage_down(request, problem)
    message, status = explain(problem, language_of(request)), status_of(problem)
    if request.url.path.startswith("/api/"):
        return json_response(Error(problem.code, message), status)
    return visit_of(request).page("error.html", status, code=problem.code, message=message)


def _storage_down(request: Request, problem: Problem) -> Response:
    """The driver's words are not for visitors."""
    logger.error("A request was refused: %s", problem.parameters["detail"])
    text = N_("The club's records cannot be reached just now. Please try again in a moment.")
    return _trouble(request, problem.code, text, 503)


def _fault(request: Request, _error: Exception) -> Response:
    """The framework raises the error again once this is sent, and so it is logged."""
    text = N_("Something went wrong on the club's server. If it happens again, tell a director.")
    return _trouble(request, "server_fault", text, 500)


def _trouble(request: Request, code: str, text: str, status: int) -> Response:
    """Without the masthead, which would need the database."""
    language = language_of(request)
    message = translate(language, text)
    if request.url.path.startswith("/api/"):
        return json_response(Error(code, message), status)
    reader, context = Reader(language, UTC, request.url), {"message": message, "language": language}
    return HTMLResponse(render("trouble.html", reader, context), status)


def _bad_parameter(request: Request, error: RequestValidationError) -> Response:
    name = [part for part in error.errors()[0]["loc"] if isinstance(part, str)][-1]
    return _problem(request, Malformed("bad_parameter", name=name))


def _http_error(request: Request, error: HTTPException) -> Response:
    code, *_ = _CODES.get(error.status_code, "bad_request").split()
    response = _problem(request, Malformed(code))
    response.headers.update(error.headers or {})
    return response


ERROR_HANDLERS: dict[int | type[Exception], Callable[[Request, Any], Any]] = {
    Problem: _problem,
    RequestValidationError: _bad_parameter,
    HTTPException: _http_error,
    Exception: _fault,
}
