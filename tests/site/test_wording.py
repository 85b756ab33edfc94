"""The wording modules' tables are merged, so a code in two of them would hide one text."""

import pkgutil
from collections import Counter
from importlib import import_module

import pytest

from web import wording
from web.wording import rooms, study


@pytest.mark.parametrize("table", ["PROBLEMS", "CODED_PARAMETERS"])
def test_no_code_is_worded_twice(table):
    modules = (f"web.wording.{found.name}" for found in pkgutil.iter_modules(wording.__path__))
    codes = Counter(code for name in modules for code in getattr(import_module(name), table, {}))
    assert codes.most_common(1)[0][1] == 1, codes.most_common(1)


def test_rooms_and_practice_from_a_replay_share_no_phrase():
    assert rooms.PHRASES.keys().isdisjoint(study.PHRASES)
