"""A program that times the OpenSpiel game it is given: seeds in, rates out, a JSON line each."""

import json
import sys
from random import Random
from typing import Any

import pyspiel

from benchmarks.engines import rates_of


class OpenSpiel:
    def __init__(self, name: str) -> None:
        self._game = pyspiel.load_game(name)

    def deal(self, seed: int) -> Any:
        state, rng = self._game.new_initial_state(), Random(seed)
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        return state

    def play_out(self, state: Any, rng: Random) -> list[int]:
        moves = []
        while legal := state.legal_actions():  # Empty at the end, which spares a call a move.
            moves.append(rng.choice(legal))
            state.apply_action(moves[-1])
        return moves

    def replay(self, state: Any, moves: list[int]) -> None:
        apply = state.apply_action_with_legality_check
        for move in moves:
            apply(move)
        if not state.is_terminal():
            raise ValueError("OpenSpiel did not finish")


if __name__ == "__main__":
    engine = OpenSpiel(sys.argv[1])
    for line in sys.stdin:
        print(json.dumps(rates_of(engine, json.loads(line))), flush=True)
