"""Bendi's combinations and planned hands as tables of numbers, for `bendi_playout`."""

from functools import lru_cache

import numpy as np

from domain.bendi.combinations import KINDS, Combination
from domain.bendi.ranks import ONE_OF, Tally, counts_of
from domain.bots.bendi_plan import plan

_RANKS = range(len(ONE_OF))
_SIZES = {
    "single": [1],
    "pair": [2],
    "triple": [3],
    "triple_pair": [5],
    "pair_run": range(6, 27, 2),
    "triple_run": range(6, 34, 3),
    "bomb": range(4, 13),
    "joker_bomb": [4],
}
_LOOSE = KINDS[:4]
_MOST_WHOLE = 8  # Runs and bombs have four cards or more, and a landlord has 33.

# A shape is a combination's number. The loose kinds come first, each with a number for every rank.
_ALL = [Combination(kind, size, rank) for kind in KINDS for size in _SIZES[kind] for rank in _RANKS]
SHAPE_OF = {combination: shape for shape, combination in enumerate(_ALL)}
BEATS = np.array([[one.beats(last) for last in _ALL] for one in _ALL])
SHAPES = np.array([(one.size, one.rank, "bomb" in one.kind) for one in _ALL], np.int64)


@lru_cache(maxsize=1 << 12)
def planned(hand: Tally, min_triple_run: int) -> tuple[int, ...]:
    """How many loose cards it has of each rank, then the shapes of its runs and bombs, then -1s."""
    whole = [part for part in plan(hand, min_triple_run) if part[1].kind not in _LOOSE]
    loose = counts_of(hand - sum([cards for cards, _ in whole]))
    return (*loose, *[SHAPE_OF[part[1]] for part in whole], *[-1] * (_MOST_WHOLE - len(whole)))
