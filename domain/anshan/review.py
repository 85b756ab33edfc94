"""What the solver found in a finished hand. Scores are the declarer's, before any fine."""

from msgspec import Struct

from domain.anshan.rules import LADDERS
from domain.anshan.scoring import MULTIPLES
from domain.cards import Card
from domain.events import HouseRules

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

    @property
    def changed_winner(self) -> bool:
        return (self.before > 0) != (self.after > 0)


class Review(Struct, frozen=True):
    """`values` has an entry for each action: the score if all play best from just after it with
    the cards open, or None where that was not solved."""

    values: tuple[int | None, ...]
    exact_from: int | None = None  # Every card of this trick and the later ones was judged.
    mistakes: tuple[Mistake, ...] = ()

    @property
    def decisive(self) -> Mistake | None:
        """The last card that handed the win to the other side."""
        return next((one for one in reversed(self.mistakes) if one.changed_winner), None)


def outcomes_worth(score: int, rules: HouseRules, bid: int) -> list[str]:
    """The solver weighs scores, and a plain dig scores the same as a kang."""
    base = LADDERS[str(rules["ladder"])].base_score(bid)
    return [outcome for outcome, multiple in MULTIPLES.items() if -3 * multiple * base == score]
