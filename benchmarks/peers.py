"""RLCard's and OpenSpiel's games, each driven by the quickest calls that it offers Python."""

from collections.abc import Callable
from random import Random
from typing import Any

import pyspiel
from rlcard.games.bridge import Game as Bridge
from rlcard.games.doudizhu import Game as Doudizhu


class RLCard:
    def __init__(self, name: str, game_type: type, legal: Callable[[Any], list[Any]]) -> None:
        self.name, self._game_type, self._legal = f"RLCard {name}", game_type, legal

    def deal(self, seed: int) -> Any:
        game = self._game_type()
        game.np_random.seed(seed)
        game.init_game()
        return game

    def play_out(self, game: Any, rng: Random) -> list[Any]:
        moves, legal = [], self._legal
        while not game.is_over():
            # Doudizhu lists its leads from a set, so their order varies between runs.
            moves.append(rng.choice(legal(game)))
            game.step(moves[-1])
        return moves

    def replay(self, game: Any, moves: list[Any]) -> None:
        """RLCard's `step` accepts anything, so each move is looked up in the legal list."""
        legal = self._legal
        for move in moves:
            if move not in legal(game):
                raise ValueError(f"{self.name} refused {move}")
            game.step(move)
        if not game.is_over():
            raise ValueError(f"{self.name} did not finish")


class OpenSpiel:
    def __init__(self, name: str) -> None:
        self.name, self._game = f"OpenSpiel {name}", pyspiel.load_game(name)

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
            raise ValueError(f"{self.name} did not finish")


RLCARD = {
    "anshan": RLCard("bridge", Bridge, lambda game: game.judger.get_legal_actions()),
    "bendi": RLCard("doudizhu", Doudizhu, lambda game: game.state["actions"]),
}
OPEN_SPIEL = {"anshan": OpenSpiel("skat"), "bendi": OpenSpiel("dou_dizhu")}
