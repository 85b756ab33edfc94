"""What lies on the table in front of one seat."""

from msgspec import Struct

from domain.cards import Cards


class Spot(Struct, frozen=True, omit_defaults=True):
    """A seat's latest play, or with no cards its pass. `best` has won, or is the play to beat."""

    cards: Cards = ()
    best: bool = False
    points: int | None = None  # Of the trick that these cards won.
    kind: str | None = None
    reading: str | None = None  # The rank or ranks that a play with wild cards counts as.
