"""Checked replay and random playouts, beside RLCard and OpenSpiel."""

import gc
from collections.abc import Iterable
from random import Random
from statistics import median
from typing import Any, Protocol

from benchmarks.rows import Row
from benchmarks.timing import timed
from domain.actions import Action
from domain.bendi.combinations import readings
from domain.events import Dealt
from domain.hand import begin, legal_actions
from domain.record import Record
from domain.verdict import judge
from tests.rules.playing import act, random_deal

REPLAY, PLAYOUT = "checked replay", "random playout"
TIMES_RLCARD = {"anshan": {REPLAY: 4, PLAYOUT: 2}, "bendi": {REPLAY: 20, PLAYOUT: 3}}

Rates = dict[str, float]  # Moves a second, by task.


class Engine(Protocol):
    """Dealing is never timed."""

    name: str

    def deal(self, seed: int) -> Any: ...
    def play_out(self, dealt: Any, rng: Random, /) -> list[Any]: ...
    def replay(self, dealt: Any, moves: list[Any], /) -> None: ...


class Ours:
    def __init__(self, game: str) -> None:
        self.name = game

    def deal(self, seed: int) -> Dealt:
        return random_deal(self.name, seed)

    def play_out(self, deal: Dealt, rng: Random) -> list[Action]:
        hand, moves = begin(deal), []
        while (seat := hand.turn) is not None:
            moves.append(rng.choice(legal_actions(hand, seat)))
            hand = act(hand, moves[-1])
        return moves

    def replay(self, deal: Dealt, moves: list[Action]) -> None:
        status = judge(Record(deal, tuple(moves))).status
        if status != "finished":
            raise ValueError(f"a {deal.game} hand was {status}")


def measure(seed: int, quick: bool) -> list[Row]:
    from benchmarks.peers import OPEN_SPIEL, RLCARD  # The rest runs without them installed.

    hands, rounds = (20, 1) if quick else (200, 15)
    return [
        row
        for game in TIMES_RLCARD
        for row in compare(game, RLCARD[game], OPEN_SPIEL[game], seed, hands, rounds)
    ]


def compare(
    game: str, rlcard: Engine, open_spiel: Engine, seed: int, hands: int, rounds: int
) -> list[Row]:
    """The engines take turns, so that a change in the machine's load reaches them all."""
    rng, ours = Random(seed), Ours(game)
    found: dict[Engine, list[Rates]] = {ours: [], rlcard: [], open_spiel: []}
    for _ in range(rounds):
        seeds = [rng.getrandbits(32) for _ in range(hands)]
        for engine, rates in found.items():
            rates.append(_rates(engine, seeds))

    def row(task: str, peer: Engine, target: int | None) -> Row:
        our_rate, its_rate = (median(one[task] for one in found[side]) for side in (ours, peer))
        return Row(f"{game.title()}, {task}", our_rate, "moves/s", peer.name, its_rate, target)

    return [
        *(row(task, rlcard, target) for task, target in TIMES_RLCARD[game].items()),
        *(row(task, open_spiel, None) for task in TIMES_RLCARD[game]),
    ]


def _rates(engine: Engine, seeds: list[int]) -> Rates:
    rng = Random(seeds[0])
    to_play, to_check = list(map(engine.deal, seeds)), list(map(engine.deal, seeds))
    playing, hands = _timed_cold(engine.play_out(dealt, rng) for dealt in to_play)
    checking, _ = _timed_cold(map(engine.replay, to_check, hands))
    moves = sum(map(len, hands))
    return {REPLAY: moves / checking, PLAYOUT: moves / playing}


def _timed_cold(work: Iterable[Any]) -> tuple[float, list[Any]]:
    # Emptied so that a replay gains nothing from the playout that made its moves.
    readings.cache_clear()
    gc.collect()
    return timed(list, work)
