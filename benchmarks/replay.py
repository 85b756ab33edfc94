"""Checked replay and random playouts, beside RLCard: `python -m benchmarks.replay`."""

import argparse
import gc
import json
import secrets
from collections.abc import Callable, Iterable
from random import Random
from statistics import median
from time import process_time
from typing import Any

from benchmarks.peers import PEERS
from domain.actions import Action
from domain.bendi.combinations import readings
from domain.events import Dealt
from domain.hand import begin, legal_actions
from domain.record import Record
from domain.verdict import judge
from tests.rules.playing import act, random_deal

TARGETS = {
    ("anshan", "replay"): 4,
    ("anshan", "playout"): 2,
    ("bendi", "replay"): 20,
    ("bendi", "playout"): 3,
}

Rates = dict[str, float]  # Moves a second, by task.


def play_out(deal: Dealt, rng: Random) -> list[Action]:
    hand, moves = begin(deal), []
    while (seat := hand.turn) is not None:
        moves.append(rng.choice(legal_actions(hand, seat)))
        hand = act(hand, moves[-1])
    return moves


def replay(deal: Dealt, moves: list[Action]) -> None:
    status = judge(Record(deal, tuple(moves))).status
    if status != "finished":
        raise ValueError(f"a {deal.game} hand was {status}")


def timed(work: Iterable[Any]) -> tuple[float, list[Any]]:
    # Emptied so that a replay gains nothing from the playout that made its moves.
    readings.cache_clear()
    gc.collect()
    start = process_time()
    results = list(work)
    return process_time() - start, results


def rates(
    deal: Callable[[int], Any],
    play: Callable[[Any, Random], list[Any]],
    check: Callable[[Any, list[Any]], None],
    seeds: list[int],
) -> Rates:
    rng = Random(seeds[0])
    to_play, to_check = list(map(deal, seeds)), list(map(deal, seeds))
    playing, hands = timed(play(dealt, rng) for dealt in to_play)
    checking, _ = timed(map(check, to_check, hands))
    moves = sum(map(len, hands))
    return {"replay": moves / checking, "playout": moves / playing}


def compare(game: str, rng: Random, hands: int, rounds: int) -> list[dict[str, Any]]:
    """The two sides take turns, so that a change in the machine's load reaches both."""
    peer, ours, theirs = PEERS[game], [], []
    for _ in range(rounds):
        seeds = [rng.getrandbits(32) for _ in range(hands)]
        ours.append(rates(lambda seed: random_deal(game, seed), play_out, replay, seeds))
        theirs.append(rates(peer.deal, peer.play_out, peer.replay, seeds))
    rows = []
    for task in ("replay", "playout"):
        our_rate, their_rate = (median(one[task] for one in side) for side in (ours, theirs))
        rows.append(
            {
                "game": game,
                "task": task,
                "moves_per_second": round(our_rate),
                "peer": peer.name,
                "peer_moves_per_second": round(their_rate),
                "ratio": round(our_rate / their_rate, 1),
                "target": TARGETS[game, task],
            }
        )
    return rows


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=positive, default=200, help="hands in each round")
    parser.add_argument("--rounds", type=positive, default=5, help="the median is reported")
    parser.add_argument("--seed", type=int, default=secrets.randbits(32), help="default: fresh")
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    rng = Random(given.seed)
    rows = [row for game in PEERS for row in compare(game, rng, given.hands, given.rounds)]
    if given.json:
        print(json.dumps({"seed": given.seed, "results": rows}))
        return
    print(f"Moves a second of processor time (seed {given.seed})")
    for row in rows:
        print(
            "{game:7} {task:8} {moves_per_second:>9,}   RLCard {peer:9}"
            " {peer_moves_per_second:>7,}  {ratio:5}× (target {target}×)".format(**row)
        )


if __name__ == "__main__":
    main()
