"""For background loops, which must outlive a failure without filling the log with it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager


class Failures:
    def __init__(self, logger: logging.Logger, message: str) -> None:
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
            self._last = repr(error)
        else:
            self._last = None
