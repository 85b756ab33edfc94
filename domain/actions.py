"""What a seat can ask to do. `str(action)` is its spelling in a hand record."""

from collections.abc import Callable, Sequence
from typing import overload

from msgspec import Struct

from domain.cards import Cards


class Action(Struct, frozen=True, gc=False):
    seat: int


class Bid(Action, frozen=True):
    amount: int

    def __str__(self) -> str:
        return f"{self.seat} bid {self.amount}"


class Pass(Action, frozen=True):
    def __str__(self) -> str:
        return f"{self.seat} pass"


class Bury(Action, frozen=True):
    cards: Cards

    def __str__(self) -> str:
        return f"{self.seat} bury {' '.join(self.cards)}"


class NameTrump(Action, frozen=True):
    suit: str

    def __str__(self) -> str:
        return f"{self.seat} trump {self.suit}"


class Play(Action, frozen=True):
    cards: Cards
    kind: str | None = None

    def __str__(self) -> str:
        named = f" as {self.kind}" if self.kind else ""
        return f"{self.seat} play {' '.join(self.cards)}{named}"


class Escape(Action, frozen=True):
    def __str__(self) -> str:
        return f"{self.seat} escape"


class LazyActions[T](Sequence[Action]):
    """Actions built only when looked at: a declarer has 18,564 ways to bury."""

    def __init__(self, options: Sequence[T], build: Callable[[T], Action]) -> None:
        self._options = options
        self._build = build

    def __len__(self) -> int:
        return len(self._options)

    @overload
    def __getitem__(self, index: int) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Action]: ...
    def __getitem__(self, index: int | slice) -> Action | Sequence[Action]:
        if isinstance(index, slice):
            return LazyActions(self._options[index], self._build)
        return self._build(self._options[index])
