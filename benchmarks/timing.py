"""Timing a call, and timing a whole process."""

import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter, process_time
from typing import Any


def timed[T](call: Callable[..., T], *arguments: Any) -> tuple[float, T]:
    """Seconds of processor time, and what the call gave."""
    began = process_time()
    result = call(*arguments)
    return process_time() - began, result


@dataclass(frozen=True)
class Cost:
    seconds: float  # On the clock.
    megabytes: float  # At the peak. Linux reports no less than the parent held at the time.


def run_python(*arguments: object, output: Path, cores: int | None = None) -> Cost:
    """Runs this Python to its end, on so many cores, with its standard output in a file."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    with output.open("wb") as file:
        began = perf_counter()
        child = subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            stdout=file,
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds = perf_counter() - began
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, child.args)
    return Cost(seconds, usage.ru_maxrss / 1024)
