"""What a receipt says, worked out from the log alone and with every hash recomputed."""

from typing import Literal, cast

from application.audit.rows import RawLog, Row, entry_of
from application.audit.seals import seal_in
from application.log.topics import EVENTS
from domain.chain import Entry
from domain.events import Dealt, Settled
from domain.faults import Fault
from domain.hand import ABANDONED
from domain.ids import is_id
from domain.ledger import Crediting
from domain.players import PlayerAdded
from domain.receipts import Receipt, ReceiptLine, code_for
from tournaments.docket import Ruled, own_docket
from tournaments.evolve import fold
from tournaments.paper import HandEntered
from tournaments.standings import standings
from tournaments.state import Tournament

CREDITING = {event.topic for event in EVENTS if issubclass(event, Crediting)}


def statement(log: RawLog, subject: str, as_of: Row, sealed: Row) -> Receipt:
    """An unsigned receipt for a hand or a tournament, as of one event and under one seal."""
    kind: Literal["hand", "standings"] = "hand" if is_id("h", subject) else "standings"
    title, lines, last = contents(log, subject, as_of.stream, as_of.version)
    seal, event_hash = seal_in(sealed), as_of.hash.hex()
    return Receipt(
        format="sandayi receipt 1",
        kind=kind,
        subject=subject,
        title=title,
        at=entry_of(as_of).stamped.at,
        lines=lines,
        last_hash=last.hex(),
        stream=as_of.stream,
        version=as_of.version,
        hash=event_hash,
        seal=sealed.version,
        count=seal.count,
        digest=seal.digest,
        code=code_for(sealed.version, seal.digest, subject, last.hex(), event_hash),
    )


def contents(
    log: RawLog, subject: str, stream: str, version: int | None = None
) -> tuple[str, tuple[ReceiptLine, ...], bytes]:
    """The title, the lines and the last hash; as of now, or of one version of `stream`."""
    if not is_id("h", subject):
        if not (entries := log.read(subject, 0, version)):
            raise Fault("event_missing", stream=subject, version=1)
        t = fold(entry.event for entry in entries)
        return t.plan.name, standing_lines(t), entries[-1].hash
    deal, settled, last = _hand(log, subject, stream)
    players, scores = deal.players, None if settled.outcome == ABANDONED else settled.scores
    for entry in [] if stream == subject and version else changes_to(log, subject, stream, version):
        change = cast(Crediting, entry.event)
        players = next(status.players for status in change.hands if status.hand == subject)
        if isinstance(change, Ruled):
            scores = change.counted
    lines = tuple(
        ReceiptLine(_handle(log, player), str(scores[seat]) if scores else None, None)
        for seat, player in enumerate(players)
    )
    return deal.game, lines, last.hash


def standing_lines(t: Tournament) -> tuple[ReceiptLine, ...]:
    return tuple(ReceiptLine(row.handle, str(row.score), row.place) for row in standings(t))


def changes_to(log: RawLog, subject: str, stream: str, until: int | None = None) -> list[Entry]:
    """The events that opened or changed a hand, or any of a tournament's scores.

    `stream` is that of any event about the subject: a hand with no cards has none of its own.
    """
    hand = subject if is_id("h", subject) else None
    if hand:
        placing = _hand(log, hand, stream)[0].placing
        stream = placing.tournament if placing else own_docket(hand)
    named = (hand or "").encode()  # Saves decoding a big tournament's other events.
    rows = (r for r in log.chained(stream, until) if r.topic in CREDITING and named in r.state)
    return [entry for entry in map(entry_of, rows) if hand is None or hand in hands_in(entry)]


def hands_in(entry: Entry) -> list[str]:
    return [status.hand for status in cast(Crediting, entry.event).hands]


def entered_in(log: RawLog, tournament: str, mentioning: str = "") -> dict[str, Row]:
    """The event that stands for each hand played with real cards, by the hand's id."""
    named = mentioning.encode()
    rows = (r for r in log.chained(tournament) if r.topic == HandEntered.topic and named in r.state)
    return {cast(HandEntered, entry_of(row).event).hand: row for row in rows}


def _hand(log: RawLog, hand: str, stream: str) -> tuple[Dealt | HandEntered, Settled, Row]:
    if rows := log.chained(hand):
        deal, settled = entry_of(rows[0]).event, entry_of(rows[-1]).event
        if isinstance(deal, Dealt) and isinstance(settled, Settled):
            return deal, settled, rows[-1]
    elif row := entered_in(log, stream, hand).get(hand):
        entered = cast(HandEntered, entry_of(row).event)
        return entered, entered.settled, row
    raise Fault("stream_cut_short", stream=hand)


def _handle(log: RawLog, player: str) -> str:
    added = next((entry.event for entry in log.read(player, 0, 1)), None)
    return added.handle if isinstance(added, PlayerAdded) else player
