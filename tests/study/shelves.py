"""Made-up hands, filed straight into the catalogue."""

from random import Random

from application.databases import writing
from domain.events import Placing
from domain.ids import derived_id
from projections.catalogue import HandCard, file_cards
from projections.hands import HandSummary
from projections.tallies import tally_cards

PLAYERS = [derived_id("p", str(number)) for number in range(12)]
EVENTS = [derived_id("t", str(number)) for number in range(3)]
CONTRACTS = {
    "anshan": ((50, 55, 60, 65, 70), ("made", "set", "kang", "shutout", "plain_dig", "trump_dig")),
    "bendi": ((1, 2, 3), ("landlord_won", "landlord_lost")),
}


def made_up(count):
    """By position. Times repeat and are out of the log's order, as after an import."""
    random, cards = Random(count), {}
    for position in range(1, count + 1):
        game = random.choice(list(CONTRACTS))
        bid, outcome = map(random.choice, CONTRACTS[game])
        soloist = random.randrange(4)
        if random.random() < 0.05:
            soloist, bid, outcome = None, None, "passed_out"
        at = random.randrange(count // 3)
        event = EVENTS[at // 20] if at < 60 and random.random() < 0.7 else None
        scores = tuple(0 if soloist is None else 3 if seat == soloist else -1 for seat in range(4))
        hand = HandSummary(
            id=derived_id("h", str(position)),
            game=game,
            at=at,
            players=tuple(random.sample(PLAYERS, 4)),
            scores=scores,
            outcome=outcome,
            soloist=soloist,
            bid=bid,
            escaped=random.random() < 0.05,
            rated=True,
            voided=False,
            placing=event and Placing(event, 1, 1, 1),
            source="online",
        )
        cards[position] = HandCard(hand, scores, disputed=random.random() < 0.05)
    return cards


def shelve(club, cards):
    with writing(club.databases.views) as db:
        file_cards(db, {}, cards)
        tally_cards(db, {}, cards)
