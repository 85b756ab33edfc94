"""Bendi's play: each seat passes or beats the last play, until one has no cards."""

from collections.abc import Container, Sequence
from typing import ClassVar

from msgspec import Struct

from domain.actions import Action, LazyActions, Pass, Play
from domain.auction import Auction
from domain.bendi.combinations import Combination, readings
from domain.bendi.events import CardsPlayed
from domain.bendi.options import Option, options, play_of
from domain.bendi.ranks import arrange, tally
from domain.bendi.rules import ALARM_AT, BendiRules
from domain.bendi.scoring import escape_at, settle
from domain.bendi.table import BendiTable
from domain.cards import Cards, taken_from
from domain.errors import Refused
from domain.events import Escaped, Event, Passed
from domain.game import Phase, unexpected
from domain.seats import NEXT, SEATS

# Built once, since they are frozen and most moves are passes.
_PASSES = [Pass(seat) for seat in SEATS]
_PASSED = [(Passed(seat),) for seat in SEATS]


class Playing(Struct, frozen=True, gc=False):
    name: ClassVar[str] = "playing"
    rules: BendiRules
    auction: Auction
    hands: tuple[Cards, ...]
    turn: int
    to_beat: CardsPlayed | None = None
    moves: tuple[CardsPlayed | Passed, ...] = ()

    def decide(self, action: Action) -> tuple[Event, ...]:
        if type(action) is Pass:
            if self.to_beat is None:
                raise Refused("must_lead")
            return _PASSED[action.seat]
        if type(action) is not Play:
            raise Refused("wrong_phase", phase=self.name)
        seat = action.seat
        left = taken_from(self.hands, seat, action.cards)[seat]
        reading = self._read(action)
        played = CardsPlayed(seat, action.cards, reading.kind, reading.rank, bool(action.kind))
        if left:
            return (played,)
        return played, settle(self.rules, self.auction.bidder, self.auction.bid, seat)

    def evolve(self, event: Event) -> Phase:
        hands, to_beat = self.hands, self.to_beat
        if type(event) is CardsPlayed:
            hands = taken_from(hands, event.seat, event.cards)
            to_beat = event
        elif type(event) is not Passed or to_beat is None:
            raise unexpected(event, self)
        elif to_beat.seat == NEXT[event.seat]:
            to_beat = None
        moves = self.moves + (event,)  # noqa: RUF005 (unpacking copies them twice)
        return Playing(self.rules, self.auction, hands, NEXT[event.seat], to_beat, moves)

    def legal(self) -> Sequence[Action]:
        """One play for each choice of ranks. The same ranks in other suits are legal too."""
        last = combination_of(self.to_beat) if self.to_beat else None
        plays = options(tally(self.hands[self.turn]), last, self.rules.min_triple_run)
        if not plays:
            return [_PASSES[self.turn]]
        choices: Sequence[Option | None] = [None, *plays] if last else plays
        return LazyActions(choices, self._action)

    def escape(self, seat: int) -> Escaped:
        return escape_at(self.rules, self.auction.bid, seat)

    def arrange(self, cards: Cards) -> Cards:
        return arrange(cards)

    def shows_kitty_to(self, seats: Container[int]) -> bool:
        return True

    def table_for(self, seats: Container[int]) -> BendiTable:
        alarms = tuple([seat for seat in SEATS if 0 < len(self.hands[seat]) <= ALARM_AT])
        return BendiTable(self.moves, self.to_beat, alarms)

    def _read(self, play: Play) -> Combination:
        found = readings(tally(play.cards), self.rules.min_triple_run)
        if play.kind:
            found = tuple(reading for reading in found if reading.kind == play.kind)
        if not found:
            raise Refused("not_a_combination")
        if self.to_beat is None:
            return found[0]
        last = combination_of(self.to_beat)
        for reading in found:
            if reading.beats(last):
                return reading
        raise Refused("does_not_beat")

    def _action(self, option: Option | None) -> Action:
        if option is None:
            return _PASSES[self.turn]
        hand, leading = self.hands[self.turn], self.to_beat is None
        return play_of(self.turn, hand, option, leading, self.rules.min_triple_run)


def combination_of(played: CardsPlayed) -> Combination:
    return Combination(played.kind, len(played.cards), played.rank)
