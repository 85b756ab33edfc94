"""What lies on a Bendi table. All of it is public."""

from msgspec import Struct

from domain.bendi.events import CardsPlayed
from domain.events import Passed


class BendiTable(Struct, frozen=True):
    moves: tuple[CardsPlayed | Passed, ...] = ()
    to_beat: CardsPlayed | None = None  # None when the seat in turn leads.
    alarms: tuple[int, ...] = ()
