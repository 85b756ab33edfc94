"""RLCard's relatives of the two games."""

from collections.abc import Callable
from random import Random
from typing import Any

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


RLCARD = {
    "anshan": RLCard("bridge", Bridge, lambda game: game.judger.get_legal_actions()),
    "bendi": RLCard("doudizhu", Doudizhu, lambda game: game.state["actions"]),
}
