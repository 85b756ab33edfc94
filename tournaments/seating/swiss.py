"""Swiss seating: close scores together."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random

from tournaments.seating.model import Pair, Seats, Wishes, in_fours, require_full_tables, shuffled
from tournaments.seating.wishes import honour


def swiss_tables(
    scores: Sequence[int | Fraction], met: Mapping[Pair, int], wishes: Wishes, seed: int
) -> list[Seats]:
    require_full_tables(len(scores))
    order = sorted(shuffled(range(len(scores)), Random(seed)), key=lambda player: -scores[player])
    return honour(in_fours(order), met, wishes)
