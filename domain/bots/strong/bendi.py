"""The strong Bendi bot's card play."""

from itertools import islice
from random import Random
from typing import cast

import numpy as np

from domain.actions import Action, Pass, Play
from domain.bendi.options import Option, options, play_of
from domain.bendi.ranks import LITTLE, counts_of, tally
from domain.bendi.shedding import combination_of
from domain.bendi.table import BendiTable
from domain.bots.bendi_plan import burden, is_bomb
from domain.bots.strong.bendi_deals import deals
from domain.bots.strong.bendi_playout import landlord_wins
from domain.bots.strong.bendi_shapes import BEATS, SHAPE_OF, SHAPES, planned
from domain.seats import NEXT
from domain.view import View

_DEALS = 150
_PLAYS_TRIED = 12
_BOMBS_TRIED = 4
_MOST_RANKED = 600  # With four jokers a hand can have many thousands of leads.
_LUCK = 3  # So many more wins than the quick bot's play prove nothing.


def improve(view: View, quick: Action, chance: Random) -> Action:
    seat, landlord = quick.seat, cast(int, view.soloist)
    hand, to_beat = view.hands[seat] or (), cast(BendiTable, view.table).to_beat
    held, shortest = tally(hand), int(view.rules["min_triple_run"])
    usual = tally(quick.cards) if isinstance(quick, Play) else 0
    if usual == held:
        return quick
    last = combination_of(to_beat) if to_beat else None
    sampled = islice(deals(view, chance), _DEALS)
    dealt = np.array([[planned(cards, shortest) for cards in deal] for deal in sampled], np.int64)

    def wins_after(cards: int, player: int, shape: int) -> int:
        after, counts = dealt.copy(), np.array(view.counts, np.int64)
        after[:, seat] = planned(held - cards, shortest)
        counts[seat] -= SHAPES[shape, 0] if cards else 0
        won = landlord_wins(after, counts, landlord, NEXT[seat], player, shape, SHAPES, BEATS)
        return (won if seat == landlord else _DEALS - won) + _LUCK * (cards == usual)

    wins: dict[Option | None, int] = {}
    if to_beat:
        wins[None] = wins_after(0, to_beat.seat, SHAPE_OF[combination_of(to_beat)])
    for option in _worth_trying(options(held, last, shortest), held, usual, shortest):
        wins[option] = wins_after(option[0], seat, SHAPE_OF[option[1]])
    best = max(wins, key=wins.__getitem__)
    return play_of(seat, hand, best, last is None, shortest) if best else Pass(seat)


def _worth_trying(plays: list[Option], held: int, usual: int, shortest: int) -> list[Option]:
    """The quick bot's play, and the plays and bombs that leave the best hands."""

    def best(some: list[Option], count: int) -> list[Option]:
        sparing = sorted(some, key=lambda play: sum(counts_of(play[0])[LITTLE:]))[:_MOST_RANKED]
        return sorted(sparing, key=lambda play: burden(held - play[0], shortest))[:count]

    return [
        *(play for play in plays if play[0] == usual),
        *best([play for play in plays if not is_bomb(play)], _PLAYS_TRIED),
        *best([play for play in plays if is_bomb(play)], _BOMBS_TRIED),
    ]
