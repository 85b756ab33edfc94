"""Every play that a hand can make, once for each tally: suits do not matter."""

from functools import cache, lru_cache
from itertools import chain, product
from operator import getitem, itemgetter

from domain.actions import Play
from domain.bendi.combinations import SHORTEST_PAIR_RUN, Combination, readings
from domain.bendi.ranks import (
    BIG,
    LITTLE,
    NATURAL_RANKS,
    ONE_OF,
    RUN_ORDER,
    TWO,
    Tally,
    counts_of,
    pick,
)
from domain.cards import Cards

Option = tuple[Tally, Combination]

# Natural cards, and how many jokers they need to fill their shape.
Part = tuple[Tally, int]

_IN_RUN_ORDER = itemgetter(*RUN_ORDER)
_BOMBS = 4  # Sets are filed by size, with every bomb under this one.


def options(hand: Tally, last: Combination | None, min_triple_run: int) -> list[Option]:
    """The plays that beat `last`, or that can lead if there is none."""
    holding = _holding(hand)
    bombs = holding.bombs
    if last is None:
        return [
            *holding.sets(1),
            *holding.sets(2),
            *holding.sets(3),
            *holding.triple_pairs(0),
            *holding.runs("pair_run", 2, SHORTEST_PAIR_RUN, len(NATURAL_RANKS), 0),
            *holding.runs("triple_run", 3, min_triple_run, len(NATURAL_RANKS), 0),
            *bombs,
        ]
    if last.size <= 3:
        if last.rank < TWO:
            return holding.sets(last.size, last.rank + 1) + bombs
        jokers_alone = holding.sets(last.size, LITTLE)
        return [same for same in jokers_alone if same[1].beats(last)] + bombs
    if last.kind == "triple_pair":
        return holding.triple_pairs(last.rank + 1) + bombs
    if last.kind in ("pair_run", "triple_run"):
        width = 2 if last.kind == "pair_run" else 3
        length = last.size // width
        return holding.runs(last.kind, width, length, length, last.rank + 1) + bombs
    return [bomb for bomb in bombs if bomb[1].beats(last)]


def play_of(seat: int, hand: Cards, option: Option, leading: bool, min_triple_run: int) -> Play:
    """The option as cards of the hand. It names its kind only where the leader has a choice."""
    cards, reading = option
    ambiguous = leading and len(readings(cards, min_triple_run)) > 1
    return Play(seat, pick(hand, cards), reading.kind if ambiguous else None)


class _Holding:
    """Shapes are filled from the lowest up, so that the same cards keep their highest reading."""

    def __init__(self, hand: Tally) -> None:
        self.counts = counts_of(hand)
        big, little = self.counts.pop(), self.counts.pop()
        self.jokers = little + big
        self.fillings = _fillings(little, big)
        by_rank, alone = _sets(little, big)
        self._sets = [*map(getitem, by_rank, self.counts, strict=True), alone]
        self.bombs = self.sets(_BOMBS)

    def sets(self, size: int, lowest: int = 0) -> list[Option]:
        """Cards of one rank, from `lowest` up, and jokers alone."""
        found: list[Option] = []
        for by_size in self._sets[lowest:]:
            found += by_size[size]
        return found

    def triple_pairs(self, lowest: int) -> list[Option]:
        found: dict[Tally, Combination] = {}
        # A triple or a pair of jokers alone would make the five cards a bomb.
        pairs = self._links(2, min(self.jokers, 1))
        for rank, triples in enumerate(self._links(3, min(self.jokers, 2))[lowest:], lowest):
            if triples:
                others = [*chain(*pairs[:rank], *pairs[rank + 1 :])]
                shape = Combination("triple_pair", 5, rank)
                self._fill(found, self._joined(triples, others), shape)
        return list(found.items())

    def runs(self, kind: str, width: int, shortest: int, longest: int, lowest: int) -> list[Option]:
        found: dict[Tally, Combination] = {}
        links = _IN_RUN_ORDER(self._links(width, self.jokers))
        for start in range(lowest, len(links) - shortest + 1):
            if not links[start] or not all(links[start + 1 : start + shortest]):
                continue
            runs = links[start]
            for length, link in enumerate(links[start + 1 : start + longest], 2):
                if not link or not (runs := self._joined(runs, link)):
                    break
                if length >= shortest:
                    self._fill(found, runs, Combination(kind, length * width, start))
        if self.jokers >= 3:  # Enough to fill a whole run around one rank, which is a bomb.
            for bomb, _ in self.bombs:
                found.pop(bomb, None)
        return list(found.items())

    def _links(self, width: int, most_jokers: int) -> list[list[Part]]:
        return list(map(getitem, _parts(width, most_jokers), self.counts, strict=True))

    def _joined(self, firsts: list[Part], seconds: list[Part]) -> list[Part]:
        jokers = self.jokers
        return [
            (first + second, gap + other_gap)
            for second, other_gap in seconds
            for first, gap in firsts
            if gap + other_gap <= jokers
        ]

    def _fill(self, found: dict[Tally, Combination], parts: list[Part], shape: Combination) -> None:
        fillings = self.fillings
        for naturals, gap in parts:
            for jokers in fillings[gap]:
                found[naturals + jokers] = shape


# A seat that passed holds the same next time. Keeping more would cost the collector what it saves.
_holding = lru_cache(maxsize=16)(_Holding)

# The tables below depend only on the jokers held. They are indexed by rank, then by cards held.
_HELD = range(9)


@cache
def _fillings(little: int, big: int) -> list[list[Tally]]:
    """The ways to choose each number of jokers."""
    fillings: list[list[Tally]] = [[] for _ in range(little + big + 1)]
    for littles, bigs in product(range(little + 1), range(big + 1)):
        fillings[littles + bigs].append(littles * ONE_OF[LITTLE] + bigs * ONE_OF[BIG])
    return fillings


@cache
def _parts(width: int, jokers: int) -> list[list[list[Part]]]:
    def parts(rank: int, held: int) -> list[Part]:
        takes = range(max(width - jokers, 0), min(held, width) + 1)
        return [(taken * ONE_OF[rank], width - taken) for taken in takes]

    return [[parts(rank, held) for held in _HELD] for rank in NATURAL_RANKS]


BySize = list[list[Option]]


@cache
def _sets(little: int, big: int) -> tuple[list[list[BySize]], BySize]:
    """The plays of one rank with or without jokers, and those of jokers alone."""

    def by_size(naturals: list[Tally]) -> BySize:
        sets: BySize = [[] for _ in range(_BOMBS + 1)]
        for cards, filling in product(naturals, _fillings(little, big)):
            for jokers in filling:
                for reading in readings(cards + jokers, 2):
                    sets[min(reading.size, _BOMBS)].append((cards + jokers, reading))
        return sets

    by_rank = [
        [by_size([taken * ONE_OF[rank] for taken in range(1, held + 1)]) for held in _HELD]
        for rank in NATURAL_RANKS
    ]
    return by_rank, by_size([0])
