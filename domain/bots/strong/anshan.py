"""The strong Anshan bot's card play."""

from itertools import islice
from random import Random
from typing import cast

from msgspec import convert

from domain.actions import Action, Play
from domain.anshan.contract import Contract
from domain.anshan.order import ORDERS
from domain.anshan.rules import AnshanRules
from domain.anshan.solver.solver import Solver
from domain.anshan.table import AnshanTable
from domain.anshan.tricks import Playing
from domain.auction import Auction
from domain.bots.strong.anshan_deals import BURIED, deals
from domain.view import View

_DEALS = 100
_TRICKS_SOLVED = 5
_NODES = 400_000  # No further deal is begun after so many.


def improve(view: View, quick: Action, chance: Random) -> Action:
    table, seat = cast(AnshanTable, view.table), quick.seat
    rules = convert(view.rules, AnshanRules)
    auction = Auction(view.calls, cast(int, view.soloist), cast(int, view.bid))
    cards = ORDERS[table.trump].playable(view.hands[seat] or (), table.trick)
    solver = Solver(cast(str, table.trump), last_tricks=_TRICKS_SOLVED)
    side = 1 if seat == view.soloist else -1
    gains = dict.fromkeys(cards, 0)
    for deal in islice(deals(view, chance), _DEALS):
        contract = Contract(rules, auction, deal[BURIED], table.trump)
        position = Playing(contract, tuple(deal[:BURIED]), seat, table.trick, table.tricks)
        for card, value in zip(cards, solver.values_after(position, cards), strict=True):
            gains[card] += side * value
        if solver.nodes > _NODES:
            break
    plays = {card: Play(seat, (card,)) for card in reversed(cards)}
    return plays[max(plays, key=lambda card: (gains[card], plays[card] == quick))]
