"""Reads a workbook in a process of its own.

A few kilobytes can make the library ask for gigabytes, and it aborts when it cannot have them.
"""

import subprocess
import sys

import msgspec

from application.roster.model import LARGEST_UNPACKED, MEGABYTE, Row, too_large
from domain.errors import Malformed

MOST_MEMORY = 512 * MEGABYTE
MOST_SECONDS = 30

_TOO_LARGE = 3
_UNREADABLE = 1  # Python's status after any exception.


def sheets_read_apart(data: bytes) -> list[list[Row]]:
    command = [sys.executable, "-P", "-m", __name__]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise too_large() from None
    if done.returncode:
        raise Malformed("list_unreadable") if done.returncode == _UNREADABLE else too_large()
    return msgspec.json.decode(done.stdout, type=list[list[Row]])


def _answer() -> None:
    from application.roster.workbook import sheets_of

    if sys.platform == "linux":  # The others do not enforce a limit on memory.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        usual, most = resource.getrlimit(resource.RLIMIT_AS)
        if not 0 <= usual < MOST_MEMORY:
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, most))
    try:
        answer = msgspec.json.encode(sheets_of(sys.stdin.buffer.read()))
    except Malformed, MemoryError:
        sys.exit(_TOO_LARGE)
    if len(answer) > LARGEST_UNPACKED:  # Any number of cells can share one long text.
        sys.exit(_TOO_LARGE)
    sys.stdout.buffer.write(answer)


if __name__ == "__main__":
    _answer()
