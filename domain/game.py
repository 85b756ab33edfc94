"""All that shared code knows about a game."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any, Literal, Protocol

import msgspec
from msgspec import Struct

from domain.actions import Action
from domain.auction import Auction
from domain.cards import Cards
from domain.errors import Malformed
from domain.events import Dealt, Escaped, Event, HouseRules, Move, Settled
from domain.reasons import KeyMove, Variation
from domain.reports import Scoresheet


class Rules(Struct, frozen=True, kw_only=True):
    """The house rule that every game has. Each game adds its own."""

    after_escape: Literal["end", "play_on"] = "end"


class Phase(Protocol):
    """A hand at one stage of its life, with every secret in it."""

    @property
    def name(self) -> str: ...
    @property
    def turn(self) -> int: ...
    @property
    def hands(self) -> tuple[Cards, ...]: ...
    @property
    def auction(self) -> Auction: ...

    def decide(self, action: Action) -> tuple[Event, ...]:
        """The events of an action by the seat in turn, or `Refused`."""

    def evolve(self, event: Event) -> Phase: ...

    def legal(self) -> Sequence[Action]: ...

    def escape(self, seat: int) -> Escaped:
        """What escaping now would cost the seat."""

    def arrange(self, cards: Cards) -> Cards:
        """The cards as a player would hold them, best first."""

    def shows_kitty_to(self, seats: Container[int]) -> bool: ...

    def table_for(self, seats: Container[int]) -> Struct:
        """What only this game has on the table, as far as those seats may see it."""


class Game(Struct, frozen=True):
    id: str
    rules_version: int
    rules_type: type[Rules]
    deck: Cards
    hand_size: int
    kinds: tuple[str, ...]  # What a play may name after `as`.
    events: tuple[type[Event], ...]
    start: Callable[[Dealt], Phase]
    scoresheet: Callable[[HouseRules], Scoresheet]  # For hands played with real cards.
    key_moves: Callable[[Sequence[Move], Settled], Iterable[KeyMove]]
    # Of a hand played to its end, from its last phase: other ways it might have scored.
    variations: Callable[[Any, Settled], Iterable[Variation]]
    # Values worth trying for house rules that are numbers, given the score that someone expected.
    figures_to_try: Callable[[int], Iterable[tuple[str, int]]] = lambda _expected: ()
    stake_rule: str | None = None  # The house rule that a room's stake sets, if it has stakes.
    draws_first_bidder: bool = False  # Outside tournaments. Otherwise the deal rotates.

    def house_rules(self, chosen: dict[str, Any]) -> HouseRules:
        """Every house rule, checked, with defaults for those not chosen."""
        known = self.rules_type.__struct_fields__
        for name in chosen:
            if name not in known:
                raise Malformed("unknown_rule", rule=name, game=self.id, known=", ".join(known))
        try:
            return msgspec.structs.asdict(msgspec.convert(chosen, self.rules_type))
        except msgspec.ValidationError as error:
            raise Malformed("bad_rule", detail=str(error)) from None


def unexpected(event: Event, phase: Phase) -> ValueError:
    return ValueError(f"{event.topic} cannot happen during the {phase.name}")
