"""What anyone who watched the tricks knows."""

from domain.anshan.order import ORDERS, Order
from domain.anshan.table import AnshanTable
from domain.cards import Card, Cards

Voids = set[tuple[int, str]]  # Each a seat, and a suit that it failed to follow.


def played_cards(table: AnshanTable) -> set[Card]:
    return set(table.trick).union(*[trick.cards for trick in table.tricks])


def shown_voids(table: AnshanTable) -> Voids:
    """Those of the finished tricks."""
    order, voids = ORDERS[table.trump], Voids()
    for trick in table.tricks:
        voids |= voids_in(order, trick.leader, trick.cards)
    return voids


def voids_in(order: Order, leader: int, trick: Cards) -> Voids:
    suit_of = order.suit_of
    led = suit_of[trick[0]]
    return {(seat % 4, led) for seat, card in enumerate(trick, leader) if suit_of[card] != led}
