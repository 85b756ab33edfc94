"""The declarer's score, before any fine, when all four play best with the cards open."""

from collections.abc import Callable
from functools import cache

from domain.anshan.contract import Contract
from domain.anshan.order import ORDERS, points_in
from domain.anshan.rules import AnshanRules
from domain.anshan.scoring import LastTrick, settle
from domain.anshan.solver.board import mask_of, new_board
from domain.anshan.solver.search import UNKNOWN, search
from domain.anshan.tricks import Playing
from domain.cards import DECK, Card, Cards
from domain.seats import SEATS

Stop = Callable[[], bool]

# In the order that `search` takes them.
_LAST_TRICKS: tuple[LastTrick, ...] = ("declarer", "plain", "trump")
_ALL_POINTS = points_in(DECK)
_ANY_CARD = -1
_NODES_BETWEEN_CHECKS = 200_000


class Stopped(Exception):
    """The solver was told to stop before it had the answer."""


class Solver:
    """Solves any positions with one trump suit, and remembers what it learns from each.

    With `last_tricks`, only so many are solved, and the play before them is by rule of thumb.
    """

    def __init__(
        self, trump: str, stop: Stop = lambda: False, last_tricks: int | None = None
    ) -> None:
        self.nodes = 0
        self._trump, self._stop = trump, stop
        self._order = ORDERS[trump]
        self._cards = self._order.arrange(DECK)
        self._board = new_board(trump)
        self._board["exact_from"] = len(DECK) if last_tricks is None else 4 * last_tricks

    def value(self, position: Playing) -> int:
        scores = list(_needs_under(position.contract))
        return self.improve(position, scores[0 if _declaring(position) else -1])[0]

    def improve(self, position: Playing, assured: int) -> tuple[int, Card | None]:
        """The value, given a score that the side in turn is known to be sure of, and a card
        that gets the value if that is better."""
        needs, declaring = _needs_under(position.contract), _declaring(position)
        scores, start, won = list(needs), self._set_up(position), position.defender_points
        at, card = scores.index(assured), None
        while 0 <= (better := at + (1 if declaring else -1)) < len(scores):
            if self._held(_ANY_CARD, start, needs[scores[min(at, better)]], won) == declaring:
                break
            at, card = better, self._cards[self._board["chosen"]]
        return scores[at], card

    def values_after(self, position: Playing, cards: Cards) -> list[int]:
        """The value after each of these playable cards."""
        scores, needs = zip(*_needs_under(position.contract).items(), strict=True)
        start, won = self._set_up(position), position.defender_points
        values, at = [], len(scores) - 2
        for card in cards:  # Each starts from the value of the last, which it most often shares.
            only, guess = 1 << self._order.place_in_hand[card], at
            while at > 0 and self._held(only, start, needs[at - 1], won):
                at -= 1
            while guess <= at < len(scores) - 1 and not self._held(only, start, needs[at], won):
                at += 1
            values.append(scores[at])
        return values

    def _set_up(self, position: Playing) -> tuple[int, ...]:
        order, trump, trick = self._order, self._trump, position.trick
        declarer = position.auction.bidder
        seat = (position.turn - declarer) % 4
        hands = [mask_of(position.hands[(declarer + s) % 4], trump) for s in SEATS]
        live, led, winning = sum(hands), 0, 0
        for back, card in enumerate(reversed(trick), 1):
            hands[seat - back] |= 1 << order.place_in_hand[card]
        self._board["hands"] = hands
        if trick:
            led = int(self._board["suit"][order.place_in_hand[trick[0]]])
            winning = order.place_in_hand[trick[order.winner(trick)]]
        return live, mask_of(trick, trump), seat, led, winning

    def _held(self, choices: int, start: tuple[int, ...], needs: tuple[int, ...], won: int) -> bool:
        """Whether the defenders, who have `won` some points, can meet their needs."""
        answer, board = UNKNOWN, self._board
        while answer == UNKNOWN:
            if self._stop():
                raise Stopped
            board["nodes_left"] = _NODES_BETWEEN_CHECKS
            answer = search(board, choices, *start, *[need - won for need in needs])
            self.nodes += _NODES_BETWEEN_CHECKS - int(board["nodes_left"])
        return bool(answer & 1)


def _declaring(position: Playing) -> bool:
    return position.turn == position.auction.bidder


def _needs_under(contract: Contract) -> dict[int, tuple[int, ...]]:
    return needs_by_score(contract.rules, contract.auction.bid, points_in(contract.buried))


@cache
def needs_by_score(rules: AnshanRules, bid: int, buried: int) -> dict[int, tuple[int, ...]]:
    """Each score that the declarer can have, lowest first, with the trick points that hold them
    to it or less, for each way that the last trick can go."""
    table = [
        [settle(rules, 0, bid, points, buried, last).scores[0] for points in range(_ALL_POINTS + 1)]
        for last in _LAST_TRICKS
    ]
    scores = sorted({score for row in table for score in row})
    return {most: tuple(sum(score > most for score in row) for row in table) for most in scores}
