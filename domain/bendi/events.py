"""The event that only Bendi has."""

from domain.actions import Action, Play
from domain.cards import Cards
from domain.events import Move


class CardsPlayed(Move, frozen=True):
    """`kind` and `rank` are how the cards were read; `named` says the player chose the kind."""

    topic = "bendi.played.1"
    cards: Cards
    kind: str
    rank: int
    named: bool = False

    def action(self) -> Action:
        return Play(self.seat, self.cards, self.kind if self.named else None)
