"""Where the Anshan cards that a seat cannot see may lie."""

from collections.abc import Iterator
from random import Random
from typing import cast

from domain.anshan.order import ORDERS, TRUMPS, Order
from domain.anshan.rules import KITTY_SIZE
from domain.anshan.table import AnshanTable
from domain.bots.anshan_memory import played_cards, shown_voids, voids_in
from domain.cards import DECK, JOKERS, Card, Cards
from domain.seats import SEATS
from domain.view import View

BURIED = 4  # Holds cards, like the seats before it.
_HOLDERS = (*SEATS, BURIED)
_GROUPS = range(1, 1 << len(_HOLDERS))  # Sets of holders, as bit masks.


def deals(view: View, chance: Random) -> Iterator[list[Cards]]:
    """Each seat's cards and then the buried ones, in endless ways that fit all that was seen."""
    table = cast(AnshanTable, view.table)
    order = ORDERS[table.trump]
    known = [cards or () for cards in (*view.hands, table.buried)]
    room = [
        size - len(cards) for size, cards in zip((*view.counts, KITTY_SIZE), known, strict=True)
    ]
    seen, voids = played_cards(table).union(*known), shown_voids(table)
    # The trick in progress shows voids too.
    if table.trick:
        voids |= voids_in(order, cast(int, table.leader), table.trick)
    odds: dict[Card, dict[int, float]] = {}
    for card in order.arrange(tuple(card for card in DECK if card not in seen)):
        holders = (view.soloist, BURIED) if card in (view.kitty or ()) else _HOLDERS
        odds[card] = {
            holder: _odds(card, order, holder == view.soloist, holder == BURIED)
            for holder in _HOLDERS
            if holder in holders and room[holder] and (holder, order.suit_of[card]) not in voids
        }
    # A deal can be finished as long as no group of holders has less room than the cards that
    # only it can take (Hall's theorem), so each card goes where it uses up only spare room.
    group_of = {card: sum(1 << holder for holder in holders) for card, holders in odds.items()}
    spare = {
        group: sum(room[holder] for holder in _HOLDERS if group >> holder & 1)
        - sum(not own & ~group for own in group_of.values())
        for group in _GROUPS
        if all(room[holder] for holder in _HOLDERS if group >> holder & 1)
    }
    uses = {
        (own, holder): [group for group in spare if group >> holder & 1 and own & ~group]
        for own in set(group_of.values())
        for holder in _HOLDERS
    }
    cards = sorted(odds, key=lambda card: group_of[card].bit_count())
    while True:
        hands, left, free = [list(held) for held in known], room.copy(), spare.copy()
        for card in cards:
            own, weights = group_of[card], odds[card]
            able = [h for h in weights if all(map(free.__getitem__, uses[own, h]))]
            (holder,) = chance.choices(able, [weights[h] * left[h] for h in able])
            hands[holder].append(card)
            left[holder] -= 1
            for group in uses[own, holder]:
                free[group] -= 1
        yield list(map(tuple, hands))


def _odds(card: Card, order: Order, declarer: bool, buried: bool) -> float:
    """Against a defender's. A declarer bids on high trumps, and buries plain cards but aces."""
    if order.suit_of[card] == TRUMPS:
        high = card in JOKERS or card[1] == "2"
        return 0.001 if buried else (2.5 if high else 1.7) if declarer else 1
    if card[1] == "A":
        return 0.05 if buried else 1.3 if declarer else 1
    return 1.3 if buried else 0.5 if declarer else 1
