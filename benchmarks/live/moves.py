"""Legal moves, chosen at random from what a seat's socket shows."""

from random import Random

from domain.bendi.combinations import Combination
from domain.bendi.options import options, play_of
from domain.bendi.ranks import tally
from domain.bendi.rules import BendiRules
from domain.cards import Cards
from domain.offer import Offer, spelled

_SHORTEST_RUN = BendiRules().min_triple_run


class Chooser:
    """For one table. In Bendi it remembers the last play, which all four have seen."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._last: Combination | None = None

    def move(self, offer: Offer, held: Cards) -> str:
        if offer.verb is None:
            return self._rng.choice(offer.moves)
        if offer.count:
            return " ".join([offer.verb, *self._rng.sample(offer.cards, offer.count)])
        leading = "pass" not in offer.moves
        plays = options(tally(held), None if leading else self._last, _SHORTEST_RUN)
        if (option := self._rng.choice(plays if leading else [None, *plays])) is None:
            return "pass"
        self._last = option[1]
        return spelled(play_of(0, held, option, leading, _SHORTEST_RUN))
