"""How cards are read as a play, with jokers wild, and which play beats which."""

from functools import lru_cache

from msgspec import Struct

from domain.bendi.ranks import BIG, LITTLE, NATURAL_RANKS, RUN_ORDER, TWO, Tally, counts_of

KINDS = (
    "single",
    "pair",
    "triple",
    "triple_pair",
    "pair_run",
    "triple_run",
    "bomb",
    "joker_bomb",
)
SHORTEST_PAIR_RUN = 3


class Combination(Struct, frozen=True, gc=False):
    kind: str
    size: int
    rank: int  # For a run, the place where it starts in the run order.

    def beats(self, last: Combination) -> bool:
        if self.kind == last.kind:
            if self.kind == "bomb":
                return (self.size, self.rank) > (last.size, last.rank)
            return self.size == last.size and self.rank > last.rank
        return self.kind == "joker_bomb" or (self.kind == "bomb" and last.kind != "joker_bomb")


@lru_cache(maxsize=1 << 16)
def readings(cards: Tally, min_triple_run: int) -> tuple[Combination, ...]:
    """The highest reading of each kind. Of two, the first is what an unnamed lead counts as."""
    counts = counts_of(cards)
    size = sum(counts)
    naturals = {rank: counts[rank] for rank in NATURAL_RANKS if counts[rank]}
    if not naturals:
        return (_jokers_alone(size, counts[LITTLE]),) if size else ()
    if len(naturals) == 1:
        kind = "bomb" if size >= 4 else KINDS[size - 1]
        return (Combination(kind, size, *naturals),)
    if size == 5:
        return _triple_pair(naturals)
    return (
        *_run("triple_run", 3, min_triple_run, naturals, size),
        *_run("pair_run", 2, SHORTEST_PAIR_RUN, naturals, size),
    )


def _jokers_alone(size: int, little: int) -> Combination:
    if size == 4:
        return Combination("joker_bomb", size, BIG)
    if size == 3:
        return Combination("triple", size, TWO)
    return Combination(KINDS[size - 1], size, LITTLE if little else BIG)


def _triple_pair(naturals: dict[int, int]) -> tuple[Combination, ...]:
    if len(naturals) != 2:
        return ()
    low, high = naturals
    for triple, pair in ((high, low), (low, high)):
        if naturals[triple] <= 3 and naturals[pair] <= 2:
            return (Combination("triple_pair", 5, triple),)
    return ()


def _run(
    kind: str, width: int, shortest: int, naturals: dict[int, int], size: int
) -> tuple[Combination, ...]:
    length, spare = divmod(size, width)
    # The ace stands at both ends of the run order, but only once in a run.
    if spare or not shortest <= length < len(RUN_ORDER) or max(naturals.values()) > width:
        return ()
    for start in range(len(RUN_ORDER) - length, -1, -1):
        if naturals.keys() <= set(RUN_ORDER[start : start + length]):
            return (Combination(kind, size, start),)
    return ()
