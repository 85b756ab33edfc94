"""Folds settlements, credits and objections into the catalogue's cards and the tallies."""

from msgspec.structs import replace
from sqlalchemy import Connection, select

from domain.chain import Entry
from domain.events import Event, Settled
from domain.ledger import Crediting, by_player
from projections.catalogue import HandCard, catalogue, file_cards, read_card
from projections.hands import HandSummary, hands, summary_in
from projections.tallies import tally_cards
from tournaments.docket import CaseOpened, Ruled
from tournaments.paper import HandEntered


class CatalogueProjection:
    """Runs after the hand histories, whose rows it copies."""

    events = (Settled, HandEntered, Crediting, CaseOpened)

    def apply(self, db: Connection, entries: list[Entry]) -> None:
        told: dict[str, list[Event]] = {}
        for entry in entries:
            for hand in _hands_in(entry):
                told.setdefault(hand, []).append(entry.event)
        rows = select(hands, catalogue.c.card).where(hands.c.id.in_(told))
        before, after = {}, {}
        for row in db.execute(rows.outerjoin(catalogue, catalogue.c.position == hands.c.position)):
            card = HandCard()
            if row.card:
                card = before[row.position] = read_card(row.card)
            after[row.position] = _after(card, told[row.id], summary_in(row), row.open)
        file_cards(db, before, after)
        tally_cards(db, before, after)


def _hands_in(entry: Entry) -> list[str]:
    match event := entry.event:
        case Crediting():
            named = [one.hand for one in event.hands] + [one.hand for one in event.credits]
            ruled_on = event.ruling.hand if isinstance(event, Ruled) else None
            return list(dict.fromkeys([*named, ruled_on] if ruled_on else named))
        case CaseOpened():
            return [event.case.hand]
        case HandEntered():
            return [event.hand]
    return [entry.stream]


def _after(card: HandCard, events: list[Event], hand: HandSummary, open: bool) -> HandCard:
    """Adds up the ledger's own credits, so that it cannot disagree with a player's total."""
    points = by_player(card.hand.players, card.points) if card.hand else {}
    for event in events:
        settled = event.settled if isinstance(event, HandEntered | Ruled) else event
        if isinstance(settled, Settled):
            card = replace(card, escapers=tuple(escape.seat for escape in settled.escapes))
            if hand.placing is None:
                points = by_player(hand.players, settled.scores)
        if isinstance(event, CaseOpened | Ruled):
            card = replace(card, disputed=True, ruled=card.ruled or isinstance(event, Ruled))
        for credit in event.credits if isinstance(event, Crediting) else ():
            if credit.hand == hand.id:
                points[credit.player] = points.get(credit.player, 0) + credit.points
    by_seat = tuple(points.get(player, 0) for player in hand.players)
    return replace(card, hand=hand, points=by_seat) if open else card
