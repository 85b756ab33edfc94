"""How hard these tests try. `SANDAYI_FUZZ=100` gives 100 times the inputs, new ones each run."""

import os
from random import Random

from hypothesis import Phase, given, settings

LONG = "SANDAYI_FUZZ" in os.environ
TIMES = int(os.environ.get("SANDAYI_FUZZ", 1))


def tries(count):
    return settings(max_examples=count * TIMES, derandomize=not LONG)


def dice():
    return Random(None if LONG else 0)


def drawn(strategy, count):
    """For a club that changes with each request, where Hypothesis could not replay or shrink."""
    values = []

    @settings(tries(count), phases=[Phase.generate])
    @given(strategy)
    def keep(value):
        values.append(value)

    keep()
    return values
