"""The Bendi bot."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import cast

from domain.actions import Action, Pass
from domain.bendi.combinations import Combination, readings
from domain.bendi.options import Option, options, play_of
from domain.bendi.ranks import LITTLE, ONE_OF, tally
from domain.bendi.shedding import combination_of
from domain.bendi.table import BendiTable
from domain.bots.bendi_plan import burden, is_bomb, plan
from domain.bots.bidding import bid_up_to
from domain.cards import Cards
from domain.seats import SEATS
from domain.view import View

# The strength that a bid of 1, 2 and 3 takes, found by letting the bots play each other.
_STRENGTH_NEEDED = (-3.0, -2.0, -0.5)
# An opponent with so few cards must be stopped at any price.
_NEARLY_OUT = 6
# How much a play may spoil the rest of the hand, in leads.
_TOLERANCE = 0.35


def choose(view: View, seat: int, hand: Cards, legal: Sequence[Action]) -> Action:
    if len(legal) == 1:
        return legal[0]
    player = _Player(view, seat, hand)
    if view.phase == "bidding":
        return bid_up_to(bisect_right(_STRENGTH_NEEDED, -player.burden_after(0)), legal)
    to_beat = cast(BendiTable, view.table).to_beat
    option = player.answer(to_beat.seat, combination_of(to_beat)) if to_beat else player.lead()
    if option is None:
        return Pass(seat)
    return play_of(seat, hand, option, to_beat is None, player.min_triple_run)


class _Player:
    def __init__(self, view: View, seat: int, hand: Cards) -> None:
        self.counts = view.counts
        self.cards = tally(hand)
        self.min_triple_run = int(view.rules["min_triple_run"])
        self.opponents = [s for s in SEATS if (s == view.soloist) != (seat == view.soloist)]
        parts = plan(self.cards, self.min_triple_run)
        self.bombs = sorted(filter(is_bomb, parts), key=lambda bomb: (bomb[1].size, bomb[1].rank))
        self.others = [part for part in parts if not is_bomb(part)]

    def burden_after(self, played: int) -> float:
        return burden(self.cards - played, self.min_triple_run)

    def lead(self) -> Option:
        if whole := readings(self.cards, self.min_triple_run):
            return self.cards, whole[0]
        if not self.others:
            return self.bombs[0]
        last_cards = [self.counts[seat] for seat in self.opponents]
        if safe := [part for part in self.others if part[1].size not in last_cards]:
            return min(safe, key=lambda part: part[1].rank - part[1].size / 2)
        return max(self.others, key=lambda part: part[1].rank)

    def answer(self, player: int, last: Combination) -> Option | None:
        for whole in readings(self.cards, self.min_triple_run):
            if whole.beats(last):
                return self.cards, whole
        fitting = [part for part in self.others if part[1].beats(last)]
        cheapest = min(fitting, key=lambda part: part[1].rank, default=None)
        if player not in self.opponents:
            # A partner is overtaken only to shed low cards, and never when about to go out.
            low = cheapest and cheapest[1].rank < 9 and self.counts[player] > _NEARLY_OUT
            return cheapest if low else None
        urgent = self.counts[player] <= _NEARLY_OUT
        if cheapest:
            return max(fitting, key=lambda part: part[1].rank) if urgent else cheapest
        bomb = next((bomb for bomb in self.bombs if bomb[1].beats(last)), None)
        if bomb and (urgent or self.burden_after(bomb[0]) < 1.5 or self.counts[player] <= 15):
            return bomb
        return self._break_up(last, urgent)

    def _break_up(self, last: Combination, urgent: bool) -> Option | None:
        """The answer outside the plan that spoils it least. Jokers help only in an emergency."""
        usable = self.cards
        if not urgent:
            usable = (usable - sum(cards for cards, _ in self.bombs)) % ONE_OF[LITTLE]
        answers = options(usable, last, self.min_triple_run)
        best = min(answers, key=lambda answer: self.burden_after(answer[0]), default=None)
        if best and (urgent or self.burden_after(best[0]) <= self.burden_after(0) + _TOLERANCE):
            return best
        return None
