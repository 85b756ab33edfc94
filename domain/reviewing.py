"""Reviewing an Anshan hand, backward from its end, for as long as there is time."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from typing import cast

from domain.actions import Action, Escape, NameTrump, Play
from domain.anshan.events import TrumpNamed
from domain.anshan.kitty import NamingTrump
from domain.anshan.review import Mistake, Review
from domain.anshan.solver.solver import Solver, Stop, Stopped
from domain.anshan.tricks import Playing
from domain.cards import SUITS
from domain.events import Dealt
from domain.hand import Hand, begin, decide, evolve


def review(deal: Dealt, actions: Sequence[Action], stop: Stop) -> Review:
    """The actions must be legal. `stop` is asked many times a second."""
    hands = _after_each(deal, actions)
    values: list[int | None] = [None] * len(hands)
    mistakes: list[Mistake] = []
    exact_from = None
    solver = cache(partial(Solver, stop=stop))
    if (settled := hands[-1].settlement) and settled.soloist is not None:
        values[-1] = settled.scores[settled.soloist] + settled.fines[settled.soloist]
    with suppress(Stopped):
        # A hand that a director stopped has a last position that is still to be solved.
        for at, action in reversed(list(enumerate(actions if settled else [*actions, None]))):
            position = hands[at].phase
            if isinstance(action, Escape) and not hands[at + 1].settlement:
                values[at] = values[at + 1]
            elif isinstance(position, NamingTrump):
                named = action.suit if isinstance(action, NameTrump) else None
                value = values[at + 1] if named else None
                values[at] = _with_best_trumps(position, named, value, stop)
            elif not isinstance(position, Playing):
                break  # The 18,564 ways to bury are out of reach.
            elif isinstance(action, Play):
                after, trick = cast(int, values[at + 1]), len(position.tricks) + 1
                before, better = solver(position.contract.trump).improve(position, after)
                values[at] = before
                if better:
                    played = action.cards[0]
                    mistakes.append(
                        Mistake(at + 1, trick, action.seat, played, better, before, after)
                    )
                if not position.trick:
                    exact_from = trick
            else:
                values[at] = solver(position.contract.trump).value(position)
    return Review(tuple(values[1:]), exact_from, tuple(reversed(mistakes)))


def _with_best_trumps(
    position: NamingTrump, named: str | None, best: int | None, stop: Stop
) -> int | None:
    """`best` starts as the value of the suit `named`, if one was."""
    for suit in SUITS:
        if suit != named:
            solver = Solver(suit, stop)
            start = cast(Playing, position.evolve(TrumpNamed(position.turn, suit)))
            best = solver.value(start) if best is None else solver.improve(start, best)[0]
    return best


def _after_each(deal: Dealt, actions: Sequence[Action]) -> list[Hand]:
    """The hand as dealt, then after each action."""
    hands = [hand := begin(deal)]
    for action in actions:
        for event in decide(hand, action):
            hand = evolve(hand, event)
        hands.append(hand)
    return hands
