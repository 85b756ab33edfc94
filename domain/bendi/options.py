"""Every play that a hand can make, once for each tally: suits do not matter."""

from collections.abc import Iterable, Iterator

from domain.actions import Play
from domain.bendi.combinations import SHORTEST_PAIR_RUN, Combination, readings
from domain.bendi.ranks import (
    BIG,
    LITTLE,
    NATURAL_RANKS,
    ONE_OF,
    RUN_ORDER,
    Tally,
    arrange,
    counts_of,
    pick,
)
from domain.cards import Cards

Option = tuple[Tally, Combination]

# Natural cards, and how many jokers they need to fill their shape.
Part = tuple[Tally, int]


def options(hand: Tally, last: Combination | None, min_triple_run: int) -> list[Option]:
    """The plays that beat `last`, or that can lead if there is none.

    Shapes only propose cards. `readings` says what they are, as it does for a player.
    """
    holding = _Holding(hand)
    parts = holding.leads(min_triple_run) if last is None else holding.answers(last)
    proposed = {naturals + jokers for naturals, gap in parts for jokers in holding.fillings[gap]}
    return [
        (cards, reading)
        for cards in sorted(proposed)
        for reading in readings(cards, min_triple_run)
        if last is None or reading.beats(last)
    ]


def play_of(seat: int, hand: Cards, option: Option, leading: bool, min_triple_run: int) -> Play:
    """The option as cards of the hand. It names its kind only where the leader has a choice."""
    cards, reading = option
    ambiguous = leading and len(readings(cards, min_triple_run)) > 1
    return Play(seat, pick(arrange(hand), cards), reading.kind if ambiguous else None)


class _Holding:
    def __init__(self, hand: Tally) -> None:
        self.counts = counts = counts_of(hand)
        self.jokers = counts[LITTLE] + counts[BIG]
        self.fillings: list[list[Tally]] = [[] for _ in range(self.jokers + 1)]
        for little in range(counts[LITTLE] + 1):
            for big in range(counts[BIG] + 1):
                self.fillings[little + big].append(little * ONE_OF[LITTLE] + big * ONE_OF[BIG])

    def leads(self, min_triple_run: int) -> Iterator[Part]:
        for size in (1, 2, 3):
            yield from self._of_a_kind(size)
        yield from self._triple_pairs()
        yield from self._runs(2, SHORTEST_PAIR_RUN, len(NATURAL_RANKS))
        yield from self._runs(3, min_triple_run, len(NATURAL_RANKS))
        yield from self._bombs()

    def answers(self, last: Combination) -> Iterator[Part]:
        if last.size <= 3:
            yield from self._of_a_kind(last.size)
        elif last.kind == "triple_pair":
            yield from self._triple_pairs()
        elif last.kind in ("pair_run", "triple_run"):
            width = 2 if last.kind == "pair_run" else 3
            yield from self._runs(width, last.size // width, last.size // width)
        yield from self._bombs()

    def _of_rank(self, rank: int, size: int) -> list[Part]:
        fewest, most = max(size - self.jokers, 0), min(self.counts[rank], size)
        return [(taken * ONE_OF[rank], size - taken) for taken in range(fewest, most + 1)]

    def _of_a_kind(self, size: int) -> list[Part]:
        return [part for rank in NATURAL_RANKS for part in self._of_rank(rank, size)]

    def _bombs(self) -> Iterator[Part]:
        for rank in NATURAL_RANKS:
            for size in range(4, self.counts[rank] + self.jokers + 1):
                yield from self._of_rank(rank, size)

    def _triple_pairs(self) -> Iterator[Part]:
        pairs = [self._of_rank(rank, 2) for rank in NATURAL_RANKS]
        for rank in NATURAL_RANKS:
            if triples := self._of_rank(rank, 3):
                others = (part for other in NATURAL_RANKS if other != rank for part in pairs[other])
                yield from self._joined(others, triples)

    def _runs(self, width: int, shortest: int, longest: int) -> Iterator[Part]:
        links = [self._of_rank(rank, width) for rank in RUN_ORDER]
        for start in range(len(links) - shortest + 1):
            runs: list[Part] = [(0, 0)]
            for length, link in enumerate(links[start : start + longest], 1):
                if not link or not (runs := self._joined(runs, link)):
                    break
                if length >= shortest:
                    yield from runs

    def _joined(self, firsts: Iterable[Part], seconds: list[Part]) -> list[Part]:
        jokers = self.jokers
        return [
            (first + second, gap + other_gap)
            for first, gap in firsts
            for second, other_gap in seconds
            if gap + other_gap <= jokers
        ]
