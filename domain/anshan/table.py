"""What lies on an Anshan table, as a viewer sees it."""

from msgspec import Struct

from domain.cards import Cards


class Trick(Struct, frozen=True):
    leader: int
    cards: Cards  # In the order played.
    winner: int
    points: int


class AnshanTable(Struct, frozen=True):
    trump: str | None = None
    buried: Cards | None = None
    leader: int | None = None
    trick: Cards = ()
    tricks: tuple[Trick, ...] = ()
    defender_points: int = 0
    set_at: int | None = None  # The points that the defenders need, once play has begun.
