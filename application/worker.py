"""A process of low priority that does one job at a time."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any

from application.failures import traceback_of

_Job = tuple[Future[Any], Callable[..., Any], tuple[Any, ...]]
# A fork would copy the server's sockets, locks and secrets.
_SPAWN = multiprocessing.get_context("spawn")


class WorkerLost(Exception):
    """The process ended before it answered. A job that raises ends it too, with a traceback."""


class Worker:
    """Starts with its first job, and again after it is lost. Unlike the standard library's
    process pool, it can be closed in the middle of a job."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._lock = Lock()
        self._closed = False
        self._running: tuple[BaseProcess, Connection] | None = None
        self._thread = Thread(target=self._hand_out, name="worker", daemon=True)
        self._thread.start()

    def submit[T](self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        """Never blocks. Cancelling the future drops a job that has not begun."""
        future: Future[T] = Future()
        with self._lock:
            if self._closed:
                future.set_exception(WorkerLost())
            else:
                self._jobs.put((future, function, arguments))
        return future

    def close(self) -> None:
        """Every unfinished job ends with `WorkerLost`."""
        with self._lock:
            self._closed = True
            self._jobs.put(None)
            if self._running:
                self._running[0].kill()
        self._thread.join()

    def _hand_out(self) -> None:
        for future, function, arguments in iter(self._jobs.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    pipe = self._pipe()
                    pipe.send((function, arguments))
                    future.set_result(pipe.recv())
                except (EOFError, OSError) as error:
                    self._discard()
                    future.set_exception(WorkerLost(repr(error)))
        self._discard()

    def _pipe(self) -> Connection:
        with self._lock:
            if self._closed:
                raise EOFError
            if self._running is None:
                ours, theirs = _SPAWN.Pipe()
                process = _SPAWN.Process(target=_work, args=(theirs, self._niceness), daemon=True)
                with theirs:
                    process.start()
                self._running = process, ours
            return self._running[1]

    def _discard(self) -> None:
        with self._lock:
            running, self._running = self._running, None
        if running:
            process, pipe = running
            pipe.close()
            process.join()


def _work(pipe: Connection, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which closes us.
    if sys.platform != "win32":
        os.nice(niceness)
    with suppress(EOFError, ConnectionError):  # The server is gone.
        while True:
            function, arguments = pipe.recv()
            try:
                answer = function(*arguments)
            except Exception as error:  # Left to Python, its text would reach the server's log.
                sys.exit(traceback_of(error))
            pipe.send(answer)
