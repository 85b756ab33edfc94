"""The declarer buries six cards, then names trumps."""

from collections.abc import Container, Sequence
from functools import cache
from itertools import combinations
from typing import ClassVar

from msgspec.structs import replace

from domain.actions import Action, Bury, LazyActions, NameTrump
from domain.anshan.contract import UnderContract
from domain.anshan.events import Buried, TrumpNamed
from domain.anshan.rules import KITTY_SIZE
from domain.anshan.table import AnshanTable
from domain.anshan.tricks import Playing
from domain.cards import SUITS, taken_from, without
from domain.errors import Refused
from domain.events import Event
from domain.game import Phase, unexpected


class Burying(UnderContract, frozen=True):
    name: ClassVar[str] = "burying"

    def decide(self, action: Action) -> tuple[Event, ...]:
        if type(action) is not Bury:
            raise Refused("wrong_phase", phase=self.name)
        without(self.hands[action.seat], action.cards)
        if len(action.cards) != KITTY_SIZE:
            raise Refused("wrong_card_count", needed=KITTY_SIZE, given=len(action.cards))
        return (Buried(action.seat, action.cards),)

    def evolve(self, event: Event) -> Phase:
        if type(event) is not Buried:
            raise unexpected(event, self)
        hands = taken_from(self.hands, event.seat, event.cards)
        return NamingTrump(replace(self.contract, buried=event.cards), hands, self.turn)

    def legal(self) -> Sequence[Action]:
        hand = self.arrange(self.hands[self.turn])
        return LazyActions(
            _burials(len(hand)), lambda places: Bury(self.turn, tuple(hand[p] for p in places))
        )

    def table_for(self, seats: Container[int]) -> AnshanTable:
        return AnshanTable()


class NamingTrump(UnderContract, frozen=True):
    name: ClassVar[str] = "naming_trump"

    def decide(self, action: Action) -> tuple[Event, ...]:
        if type(action) is not NameTrump:
            raise Refused("wrong_phase", phase=self.name)
        return (TrumpNamed(action.seat, action.suit),)

    def evolve(self, event: Event) -> Phase:
        if type(event) is not TrumpNamed:
            raise unexpected(event, self)
        return Playing(replace(self.contract, trump=event.suit), self.hands, self.turn)

    def legal(self) -> Sequence[Action]:
        return [NameTrump(self.turn, suit) for suit in SUITS]

    def table_for(self, seats: Container[int]) -> AnshanTable:
        return AnshanTable(buried=self.contract.buried_for(seats))


@cache
def _burials(held: int) -> list[tuple[int, ...]]:
    return list(combinations(range(held), KITTY_SIZE))
