"""Where the Bendi cards that a seat cannot see may lie."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import cast

from domain.bendi import BENDI
from domain.bendi.events import CardsPlayed
from domain.bendi.ranks import LITTLE, ONE_OF, RANK_OF, Tally, tally
from domain.bendi.rules import TOP_BID
from domain.bendi.table import BendiTable
from domain.cards import JOKERS, Card
from domain.seats import SEATS
from domain.view import View


def deals(view: View, chance: Random) -> Iterator[list[Tally]]:
    """Each seat's cards, in endless ways that fit all that was seen."""
    played: list[Counter[Card]] = [Counter() for _ in SEATS]
    for move in cast(BendiTable, view.table).moves:
        if isinstance(move, CardsPlayed):
            played[move.seat].update(move.cards)
    landlord, kitty = cast(int, view.soloist), Counter(view.kitty)
    known = [Counter(cards) for cards in view.hands]
    known[landlord] |= kitty - played[landlord]
    unseen = Counter(BENDI.deck) - sum((*played, *known), Counter[Card]())
    ranks = [RANK_OF[card] for card in unseen.elements()]
    jokers = [ONE_OF[rank] for rank in ranks if rank >= LITTLE]
    naturals = [ONE_OF[rank] for rank in ranks if rank < LITTLE]
    room = [count - cards.total() for count, cards in zip(view.counts, known, strict=True)]
    # Whoever was dealt two jokers had to bid 3.
    joker_room = room.copy()
    for call in view.calls:
        if call.amount != TOP_BID:
            dealt = played[call.seat] - kitty if call.seat == landlord else played[call.seat]
            joker_room[call.seat] = min(room[call.seat], 1 - sum(map(dealt.__getitem__, JOKERS)))
    start = [tally(tuple(cards.elements())) for cards in known]
    while True:
        hands, left, jokers_left = start.copy(), room.copy(), joker_room.copy()
        for joker in jokers:
            (seat,) = chance.choices(SEATS, [left[s] * (jokers_left[s] > 0) for s in SEATS])
            hands[seat] += joker
            left[seat] -= 1
            jokers_left[seat] -= 1
        chance.shuffle(naturals)
        for seat in SEATS:
            hands[seat] += sum(naturals[sum(left[:seat]) : sum(left[: seat + 1])])
        yield hands
