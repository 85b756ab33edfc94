"""The events that only Anshan has."""

from domain.actions import Action, Bury, NameTrump, Play
from domain.cards import Card, Cards
from domain.events import Move


class Buried(Move, frozen=True):
    topic = "anshan.buried.1"
    cards: Cards

    def action(self) -> Action:
        return Bury(self.seat, self.cards)


class TrumpNamed(Move, frozen=True):
    topic = "anshan.trump.1"
    suit: str

    def action(self) -> Action:
        return NameTrump(self.seat, self.suit)


class CardPlayed(Move, frozen=True):
    """A trick's fourth card also says who won it, and its card points."""

    topic = "anshan.played.1"
    card: Card
    winner: int | None = None
    points: int = 0

    def action(self) -> Action:
        return Play(self.seat, (self.card,))
