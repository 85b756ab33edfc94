"""Splitting a Bendi hand into the plays that would shed it."""

from functools import lru_cache

from domain.bendi.combinations import SHORTEST_PAIR_RUN, readings
from domain.bendi.options import Option
from domain.bendi.ranks import (
    ACE,
    BIG,
    LITTLE,
    NATURAL_RANKS,
    ONE_OF,
    Tally,
    counts_of,
)


@lru_cache(maxsize=1 << 12)
def plan(hand: Tally, min_triple_run: int) -> tuple[Option, ...]:
    """Bombs stay whole, and jokers turn triples into more. Aces and 2s stay out of runs."""
    counts = counts_of(hand)
    parts = _take_runs(counts, 3, min_triple_run) + _take_runs(counts, 2, SHORTEST_PAIR_RUN)
    groups: list[list[Tally]] = [[], [], [], [], []]
    for rank in NATURAL_RANKS:
        groups[min(counts[rank], 4)].append(counts[rank] * ONE_OF[rank])
    _, singles, pairs, triples, bombs = groups
    jokers = [ONE_OF[BIG]] * counts[BIG] + [ONE_OF[LITTLE]] * counts[LITTLE]
    while triples and jokers:
        bombs.append(triples.pop(0) + jokers.pop())
    while triples and pairs and pairs[0] < ONE_OF[ACE]:
        parts.append(triples.pop(0) + pairs.pop(0))
    parts += singles + pairs + triples + bombs + jokers
    return tuple([(part, readings(part, min_triple_run)[0]) for part in parts])


def is_bomb(option: Option) -> bool:
    return option[1].kind in ("bomb", "joker_bomb")


@lru_cache(maxsize=1 << 12)
def burden(hand: Tally, min_triple_run: int) -> float:
    """About how many more leads the hand needs than it can win."""
    return sum(map(_burden_of, plan(hand, min_triple_run)))


def _burden_of(option: Option) -> float:
    reading = option[1]
    if is_bomb(option):
        return -0.8 - 0.3 * (reading.size - 4) - 0.02 * reading.rank
    if reading.size > 5:
        return 0.5
    return 1 - (reading.rank / 12) ** 2


def _take_runs(counts: list[int], width: int, shortest: int) -> list[Tally]:
    runs, start = [], 0
    for end in range(ACE + 1):
        if end == ACE or counts[end] != width:
            if end - start >= shortest:
                runs.append(width * sum(ONE_OF[start:end]))
                counts[start:end] = [0] * (end - start)
            start = end + 1
    return runs
