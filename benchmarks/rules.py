"""Checked replay and random playouts, beside RLCard and OpenSpiel."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks.engines import PLAYOUT, REPLAY, Rates, rates_of
from benchmarks.processes import ask, running
from benchmarks.rows import Row
from domain.actions import Action
from domain.bendi.combinations import readings
from domain.events import Dealt
from domain.hand import begin, legal_actions
from domain.record import Record
from domain.verdict import judge
from tests.rules.playing import act, random_deal
lazy from benchmarks.peers.rlcard import RLCARD

TIMES_RLCARD = {"anshan": {REPLAY: 4, PLAYOUT: 2}, "bendi": {REPLAY: 20, PLAYOUT: 3}}
OPEN_SPIEL = {"anshan": "skat", "bendi": "dou_dizhu"}

# OpenSpiel publishes no build for Python 3.15.
_WITH_OPEN_SPIEL = [
    "uv",
    "run",
    "-q",
    "--isolated",
    "--no-project",
    "--python=3.14",
    "--with=open-spiel>=2,<3",
]


class Side(NamedTuple):
    name: str
    rates: Callable[[list[int]], Rates]


class Ours:
    def __init__(self, game: str) -> None:
        self._game = game

    def deal(self, seed: int) -> Dealt:
        return random_deal(self._game, seed)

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


def our_side(game: str) -> Side:
    return Side(game.title(), partial(rates_of, Ours(game), forget=readings.cache_clear))


def measure(seed: int, quick: bool) -> list[Row]:
    hands, rounds = (20, 1) if quick else (200, 15)
    rows = []
    for game, rlcard in RLCARD.items():
        with _open_spiel(OPEN_SPIEL[game]) as open_spiel:
            peers = Side(rlcard.name, partial(rates_of, rlcard)), open_spiel
            rows += compare(game, *peers, seed, hands, rounds)
    return rows


def compare(
    game: str, rlcard: Side, open_spiel: Side, seed: int, hands: int, rounds: int
) -> list[Row]:
    """The engines take turns, so that a change in the machine's load reaches them all."""
    rng, ours = Random(seed), our_side(game)
    found: dict[Side, list[Rates]] = {ours: [], rlcard: [], open_spiel: []}
    for _ in range(rounds):
        seeds = [rng.getrandbits(32) for _ in range(hands)]
        for side, rates in found.items():
            rates.append(side.rates(seeds))

    def row(task: str, peer: Side, target: int | None) -> Row:
        our_rate, its_rate = (median(one[task] for one in found[side]) for side in (ours, peer))
        return Row(f"{ours.name}, {task}", our_rate, "moves/s", peer.name, its_rate, target)

    return [
        *(row(task, rlcard, target) for task, target in TIMES_RLCARD[game].items()),
        *(row(task, open_spiel, None) for task in TIMES_RLCARD[game]),
    ]


@contextmanager
def _open_spiel(game: str) -> Iterator[Side]:
    with running([*_WITH_OPEN_SPIEL, "-m", "benchmarks.peers.open_spiel", game]) as peer:
        yield Side(f"OpenSpiel {game}", lambda seeds: json.loads(ask(peer, json.dumps(seeds))))
