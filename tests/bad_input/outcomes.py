"""The only two ways in which reading may end."""

import signal
from contextlib import contextmanager

from domain.errors import Problem
from web.wording import explain

HANG_SECONDS = 20  # Of processor time, so a busy machine makes no difference.


def assert_worded(problem):
    for language in ("en", "zh"):
        assert explain(problem, language).encode()


@contextmanager
def read_or_refused():
    """Gives a list, which holds the problem afterwards if there was one."""

    def hung(*_):
        raise AssertionError("the reader hangs")

    refusals, usual = [], signal.signal(signal.SIGPROF, hung)
    signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
    try:
        yield refusals
    except Problem as problem:
        assert_worded(problem)
        refusals.append(problem)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, usual)
