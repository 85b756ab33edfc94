"""Failures, told without their text: that can hold a deal, a token or a row of the database."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from traceback import format_tb

from domain.errors import Problem

# The texts among a problem's parameters that name a place or a cause, and never a value.
_TELLABLE = {"cause", "detail", "path", "stream"}


@dataclass(frozen=True)
class Failure:
    since: int
    problem: Problem


class Failures:
    """For background loops, which must outlive a failure without filling the log with it."""

    def __init__(self, logger: logging.Logger, message: str) -> None:
        self.current: Failure | None = None  # Until an attempt succeeds.
        self._logger = logger
        self._message = message
        self._last: str | None = None

    @contextmanager
    def logged_once(self) -> Iterator[None]:
        """Swallows a failure, and logs it unless the attempt before failed in the same way."""
        try:
            yield
        except Exception as error:
            if repr(error) != self._last:
                self._logger.exception(self._message)
            since = self.current.since if self.current else round(time.time() * 1000)
            self._last, self.current = repr(error), Failure(since, tellable(error))
        else:
            self._last = self.current = None


def tellable(error: BaseException) -> Problem:
    """As much of any error as an administrator may be told, who may be playing."""
    if isinstance(error, Problem):
        kept = {
            name: value if isinstance(value, int) or name in _TELLABLE else "…"
            for name, value in error.parameters.items()
        }
        return Problem(error.code, **kept)
    if isinstance(error, OSError) and error.strerror:
        if error.filename is None:
            return Problem("system_error", cause=error.strerror)
        return Problem("unusable_file", path=str(error.filename), cause=error.strerror)
    return Problem("program_fault", kind=type(error).__name__)


def headline(error: BaseException) -> str:
    told, kind = tellable(error), type(error).__name__
    return kind if told.code == "program_fault" else f"{kind}: {told.code} {told.parameters}"


def traceback_of(error: BaseException) -> str:
    return "".join(_told(error, set())).rstrip()


def _told(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    for cause in (earlier, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())):
        if cause and id(cause) not in seen:
            yield from _told(cause, seen)
            yield "\nThat led to:\n"
    yield "Traceback (most recent call last):\n"
    yield from format_tb(error.__traceback__)
    yield headline(error) + "\n"
