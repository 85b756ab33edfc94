"""A review against the clock."""

import time
from collections.abc import Callable, Sequence

from domain.actions import Action
from domain.anshan.review import Review
from domain.events import Dealt

BUDGET_SECONDS = 10.0
_LAST_STEP = 0.5  # Left over for the search to notice that time is up.


def review_within(
    deal: Dealt,
    actions: Sequence[Action],
    seconds: float = BUDGET_SECONDS,
    clock: Callable[[], float] = time.monotonic,
) -> Review:
    """Reviews a legal, finished Anshan hand in this process."""
    from domain.reviewing import review  # Loads or compiles before the clock starts.

    deadline = clock() + max(seconds - _LAST_STEP, seconds / 2)
    return review(deal, actions, lambda: clock() >= deadline)
