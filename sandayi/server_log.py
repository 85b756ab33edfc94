"""The log of `serve`, on standard error. All that is written to it passes through one formatter."""

import logging
import re
import sys
import threading
from typing import Any

from application.failures import headline, traceback_of
from web.links import without_secrets

# asyncio puts a task's result and a callback's arguments into its message.
_UP_TO_ANY_VALUE = re.compile(r"[^\n(<]*")

logger = logging.getLogger(__name__)


class DiscreetFormatter(logging.Formatter):
    """Writes texts and numbers. Of other values it gives the type; of exceptions, the places."""

    def format(self, record: logging.LogRecord) -> str:
        message = str(_plain(record.msg))
        if record.name == "asyncio" and (start := _UP_TO_ANY_VALUE.match(message)):
            message = start[0]
        elif record.args and isinstance(record.args, tuple):
            message %= tuple(map(_plain, record.args))
        line = f"{self.formatTime(record)} {record.levelname} {without_secrets(message).strip()}"
        error = record.exc_info[1] if record.exc_info else None
        return f"{line}\n{traceback_of(error)}" if error else line


def open_server_log() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.raiseExceptions = False  # A record that cannot be written is otherwise printed raw.
    sys.excepthook = lambda _kind, error, _trace: _uncaught(error)
    sys.unraisablehook = lambda hook: _uncaught(hook.exc_value)
    threading.excepthook = lambda hook: _uncaught(hook.exc_value)


def _uncaught(error: BaseException | None) -> None:
    logger.error("Nothing handled this failure", exc_info=error)


def _plain(value: Any) -> object:
    if isinstance(value, BaseException):
        return headline(value)
    return value if isinstance(value, str | int | float) else f"<{type(value).__name__}>"
