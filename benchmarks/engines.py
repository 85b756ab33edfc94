"""Timing a rules engine. It imports nothing of sandayi, so any Python can time a peer with it."""

import gc
from collections.abc import Callable, Iterable
from random import Random
from typing import Any, Protocol

from benchmarks.timing import timed

REPLAY, PLAYOUT = "checked replay", "random playout"

Rates = dict[str, float]  # Moves a second, by task.


class Engine(Protocol):
    """Dealing is never timed."""

    def deal(self, seed: int) -> Any: ...
    def play_out(self, dealt: Any, rng: Random, /) -> list[Any]: ...
    def replay(self, dealt: Any, moves: list[Any], /) -> None: ...


def rates_of(engine: Engine, seeds: list[int], forget: Callable[[], None] = lambda: None) -> Rates:
    """`forget` empties caches, so that a replay gains nothing from the playout of its moves."""

    def timed_cold(work: Iterable[Any]) -> tuple[float, list[Any]]:
        forget()
        gc.collect()
        return timed(list, work)

    rng = Random(seeds[0])
    to_play, to_check = list(map(engine.deal, seeds)), list(map(engine.deal, seeds))
    playing, hands = timed_cold(engine.play_out(dealt, rng) for dealt in to_play)
    checking, _ = timed_cold(map(engine.replay, to_check, hands, strict=True))
    moves = sum(map(len, hands))
    return {REPLAY: moves / checking, PLAYOUT: moves / playing}
