"""The names that people may give to a new player, and the handles that namesakes get."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count

from domain.errors import Malformed
from domain.notation import excerpt
from domain.players import HOUSE_BOT_PREFIX, LONGEST_HANDLE, STAND_IN_PREFIX, clean_handle
from projections.players import folded

LONGEST_NAME = LONGEST_HANDLE - len("#999")

# Drawn as nothing, though Unicode does not class them as formatting.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0000-\U000e0fff]"
)


def clean_name(typed: str) -> str:
    """Leaves out invisible characters, with which one name could pass for another."""
    bad_name = Malformed("bad_name", text=excerpt(typed), longest=LONGEST_NAME)
    if len(typed) > 10 * LONGEST_NAME:
        raise bad_name
    visible = "".join(c for c in _BLANK.sub("", typed) if unicodedata.category(c) != "Cf")
    try:
        name = clean_handle(visible)
    except Malformed:
        raise bad_name from None
    if len(name) > LONGEST_NAME:
        raise bad_name
    for prefix in (HOUSE_BOT_PREFIX, STAND_IN_PREFIX):
        if "#" in folded(name) or folded(name).startswith(prefix):
            raise Malformed("name_reserved", text=name, prefix=prefix)
    return name


def free_handles(name: str, namesakes: Iterable[str]) -> Iterator[str]:
    """The name itself if it has no namesakes, then with each number that theirs do not have."""
    taken = {folded(handle) for handle in namesakes}
    if not taken:
        yield name
    yield from (h for number in count(2) if folded(h := f"{name}#{number}") not in taken)
