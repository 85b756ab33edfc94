"""Folds deals, settlements and later credits into the hand histories and the ledger."""

from typing import Any

from sqlalchemy import Connection, select

from domain.chain import Entry
from domain.events import Dealt, Placing, Settled
from domain.hand import ABANDONED
from domain.ledger import Credit, Crediting
from projections.bulk import in_order, put_all
from projections.hands import NO_DEAL, PLAYER_COLUMNS, SCORE_COLUMNS, deal_key, hands, played_at
from projections.ledger import LedgerBatch
from tournaments.docket import Ruled
from tournaments.paper import HandEntered

HandRow = dict[str, Any]

_BLANK_ROW: HandRow = {column.name: None for column in hands.c}
_BLANK_ROW |= {"open": False, "voided": False, "escaped": False}


class ScoresProjection:
    """A tournament's hand is opened and credited by its tournament; any other by its settlement."""

    events = (Dealt, Settled, HandEntered, Crediting)

    def apply(self, db: Connection, entries: list[Entry]) -> None:
        rows, ledger = _earlier_rows(db, entries), LedgerBatch()
        for entry in entries:
            event = entry.event
            if isinstance(event, Dealt):
                rows[entry.stream] = _dealt(entry, event)
            elif isinstance(event, Settled):
                _settle(rows[entry.stream], entry, event, ledger)
            elif isinstance(event, HandEntered):
                rows[event.hand] = _entered(entry, event)
                _settle(rows[event.hand], entry, event.settled, ledger)
            elif isinstance(event, Crediting):
                at = entry.stamped.at
                ledger.add(entry, at, event.line_kind, event.game, event.rated, event.credits)
                for change in event.hands:
                    rows[change.hand] |= {"open": True, "voided": change.voided}
                    rows[change.hand].update(zip(PLAYER_COLUMNS, change.players, strict=True))
                    if isinstance(event, Ruled) and event.settled:
                        rows[change.hand] |= _facts(event.settled)
        put_all(db, hands, in_order(hands, rows.values()))
        ledger.write(db)


def _earlier_rows(db: Connection, entries: list[Entry]) -> dict[str, HandRow]:
    wanted: set[str] = set()
    for entry in reversed(entries):
        event = entry.event
        if isinstance(event, Dealt):
            wanted.discard(entry.stream)
        elif isinstance(event, HandEntered):
            wanted.discard(event.hand)
        elif isinstance(event, Crediting):
            wanted.update(change.hand for change in event.hands)
        else:
            wanted.add(entry.stream)
    found = db.execute(select(hands).where(hands.c.id.in_(wanted))).mappings() if wanted else ()
    return {row["id"]: dict(row) for row in found}


def _dealt(entry: Entry, deal: Dealt) -> HandRow:
    return _new_row(entry, deal.players, deal.placing) | {
        "id": entry.stream,
        "game": deal.game,
        "at": played_at(deal, entry.stamped.at),
        "rated": deal.rated,
        "deal_key": deal_key(deal),
        "source": "imported" if deal.imported else "online",
    }


def _entered(entry: Entry, hand: HandEntered) -> HandRow:
    own = {"id": hand.hand, "game": hand.game, "at": hand.at, "source": hand.source}
    return _new_row(entry, hand.players, hand.placing) | own | {"rated": True, "deal_key": NO_DEAL}


def _new_row(entry: Entry, players: tuple[str, ...], placing: Placing | None) -> HandRow:
    row = _BLANK_ROW | {"position": entry.position}
    row.update(zip(PLAYER_COLUMNS, players, strict=True))
    if placing:
        row |= {"tournament": placing.tournament, "round": placing.round}
        row |= {"table_number": placing.table, "board": placing.board}
    return row


def _facts(settled: Settled) -> HandRow:
    contract = {"soloist": settled.soloist, "bid": settled.bid}
    return contract | {"outcome": settled.outcome, "escaped": bool(settled.escapes)}


def _settle(row: HandRow, entry: Entry, settled: Settled, ledger: LedgerBatch) -> None:
    row |= _facts(settled) | {"voided": settled.outcome == ABANDONED}
    row.update(zip(SCORE_COLUMNS, settled.scores, strict=True))
    if row["tournament"] is None:
        row["open"] = True
        credits = [
            Credit(entry.stream, row[column], points, 1)
            for column, points in zip(PLAYER_COLUMNS, settled.scores, strict=True)
            if not row["voided"]
        ]
        ledger.add(entry, row["at"], "hand", row["game"], row["rated"], credits)
