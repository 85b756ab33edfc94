"""What the solver found in a finished hand. Scores are the declarer's, before any fine."""

from msgspec import Struct

from domain.cards import Card

# Raise it when a review of the same hand could come out differently: stored ones are then dropped.
SOLVER_VERSION = 1


class Mistake(Struct, frozen=True):
    """A card that changed the result. `better` would have kept it at `before`."""

    action: int  # Counted from 1, so its value is `values[action - 1]`.
    trick: int  # Counted from 1.
    seat: int
    played: Card
    better: Card
    before: int
    after: int


class Review(Struct, frozen=True):
    """`values` has an entry for each action: the score if all play best from just after it with
    the cards open, or None where that was not solved."""

    values: tuple[int | None, ...]
    exact_from: int | None = None  # Every card of this trick and the later ones was judged.
    mistakes: tuple[Mistake, ...] = ()
