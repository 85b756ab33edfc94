"""The terms in which a game accounts for a score."""

from msgspec import Struct

from domain.cards import Cards
from domain.events import Settled


class KeyMove(Struct, frozen=True):
    """A move that the score turned on, counted from 1. `seat` made it, or won its trick."""

    move: int
    kind: str
    seat: int
    figure: int = 0  # The bid, the fine, or the trick's number.
    cards: Cards = ()
    points: int | None = None
    opponents_total: int | None = None  # Where these points went to the soloist's opponents.


class Variation(Struct, frozen=True):
    """How the hand would have been settled with one thing otherwise. `rule` is a house rule."""

    kind: str
    settled: Settled
    value: str | int | bool = 0
    rule: str | None = None
