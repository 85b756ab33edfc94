"""What keeps the suite short, whatever the tests check."""

import gc
import os
import sys

import pytest

# These follow the files that open a browser. Begun last, one would leave the other workers idle.
SLOW = (
    "tests/servers/",
    "tests/crashes/",
    "tests/bad_input/",
    "tests/solver/",
    "tests/seating/",
    "tests/test_benchmarks.py",
    "tests/commands/test_demo_and_serve.py",
    "tests/commands/test_transfer.py",
    "tests/directing/test_every_route.py",
    "tests/live/test_secrecy.py",
    "tests/rules/test_legal_actions.py",
)


def pytest_configure(config):
    config.option.loadscopereorder = False  # xdist would begin with the files of most tests.
    # The tests start many processes, and each would compile the whole product afresh.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    # With every library and test loaded, the default collects garbage for a seventh of the time.
    gc.set_threshold(50_000)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    browsing = {one.path for one in items if "browser" in one.fixturenames}
    items.sort(key=lambda one: (one.path not in browsing, not one.nodeid.startswith(SLOW)))
    gc.freeze()
