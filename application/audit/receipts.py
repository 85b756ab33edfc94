"""Giving receipts, and checking one against the log. Every call blocks."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from application.audit.keys import is_signed
from application.audit.restores import Gap, Restore, restores_without_seal
from application.audit.rows import BEFORE_ALL, RawLog, Row, entry_of, fault_in, is_well_typed
from application.audit.seals import genuine_seal, key_in, keys_of, seal_in
from application.audit.statements import (
    CREDITING,
    changes_to,
    contents,
    entered_in,
    hands_in,
    statement,
)
from application.audit.verify import digest_of_first
from application.club import Club
from domain.chain import Entry
from domain.errors import Refused
from domain.events import Settled
from domain.faults import Fault
from domain.ids import is_id
from domain.receipts import Receipt, ReceiptLine, code_for, read_code
from domain.seals import KEYS_STREAM, SEALS_STREAM, Sealed
from tournaments.docket import Ruled, RulingKind
from tournaments.events import SeatsCorrected

Finding = Literal["confirmed", "rewritten", "cut_short", "restored", "unknown_key", "altered"]

# An event gets its time before its commit, so a backup may miss one that is a little older.
LONGEST_COMMIT = 60_000


class LaterChange(Struct, frozen=True):
    kind: RulingKind | Literal["seats_corrected"]
    reason: str
    at: int


class ReceiptCheck(Struct, frozen=True):
    """`receipt` is null if a code matched nothing. `now` is null unless the lines have changed.

    `gaps` are those in which a `restored` receipt may have been lost.
    """

    finding: Finding
    receipt: Receipt | None = None
    later: list[LaterChange] = []
    now: tuple[ReceiptLine, ...] | None = None
    gaps: list[Gap] = []


def hand_receipt(club: Club, hand: str) -> Receipt:
    """As of its latest ruling, so that the ruling too can never be taken back unseen."""
    history = club.history(hand)
    stream = history.paper.entered.placing.tournament if history.paper else hand
    return _issue(club, hand, [*history.entries, *changes_to(club.sealer.log, hand, stream)][-1])


def standings_receipt(club: Club, tournament: str) -> Receipt:
    t = club.tournaments.state(tournament)
    if not t.rounds or (last := club.store.last(tournament)) is None:
        raise Refused("no_standings_yet")
    return _issue(club, tournament, last)


def check_receipt(log: RawLog, receipt: Receipt, whole_log: bool = False) -> ReceiptCheck:
    """With `whole_log`, every event under the receipt's seal is hashed again, not only its own."""
    if not is_signed(receipt.key, receipt.message(), receipt.signature):
        return ReceiptCheck("altered")
    try:
        if receipt.key not in [one.key for one in keys_of(log)]:
            return ReceiptCheck("unknown_key", receipt)
    except Fault:
        return ReceiptCheck("rewritten", receipt)
    checked = check_code(log, receipt.code, whole_log)
    if checked.finding == "restored":
        try:
            return _newer_than_a_backup(log, receipt, whole_log)
        except Fault, LookupError, ValueError:
            return ReceiptCheck("rewritten", receipt)
    if checked.receipt != replace(receipt, key="", signature=""):
        return ReceiptCheck("cut_short" if checked.finding == "cut_short" else "rewritten", receipt)
    return replace(checked, receipt=receipt)


def check_code(log: RawLog, typed: str, whole_log: bool = False) -> ReceiptCheck:
    (code, number), log = read_code(typed), log.remembering()
    try:
        if (sealed := log.row(SEALS_STREAM, number)) is None:
            newest = log.last(SEALS_STREAM)
            later_seals = newest and is_well_typed(newest) and newest.version > number
            return ReceiptCheck("rewritten") if later_seals else _absent(log, number, "cut_short")
        digest = _sealed_by_the_club(log, sealed).digest
        for subject, last, row in _subjects_under(log, sealed):
            if code_for(number, digest, subject, last.hash.hex(), row.hash.hex()) == code:
                receipt = statement(log, subject, row, sealed)
                if not whole_log or digest_of_first(log, receipt.count).hex() == digest:
                    return _confirmed(log, receipt)
                return ReceiptCheck("rewritten")
        return _absent(log, number, "rewritten")
    except Fault, LookupError, ValueError:  # Forged later events can break a fold.
        return ReceiptCheck("rewritten")


def _absent(log: RawLog, seal: int, otherwise: Finding) -> ReceiptCheck:
    gaps = [restore.gap for restore in restores_without_seal(log, seal)]
    return ReceiptCheck("restored" if gaps else otherwise, gaps=gaps)


def _newer_than_a_backup(log: RawLog, receipt: Receipt, whole_log: bool) -> ReceiptCheck:
    """A restore excuses only what came after its backup and before itself."""
    restores = restores_without_seal(log, receipt.seal)
    restore = next((one for one in restores if receipt.at <= one.gap.restored_at), None)
    if restore is None:
        sealed = log.row(SEALS_STREAM, receipt.seal)
        return ReceiptCheck("rewritten" if sealed else "cut_short", receipt)
    all_held = receipt.count <= restore.events
    if all_held and whole_log and digest_of_first(log, receipt.count).hex() != receipt.digest:
        return ReceiptCheck("rewritten", receipt)
    row = log.row(receipt.stream, receipt.version)
    if row and row.position < restore.position:  # Only its seal was lost.
        title, lines, last = contents(log, receipt.subject, row.stream, row.version)
        said = receipt.title, receipt.lines, receipt.last_hash, receipt.hash
        if (title, lines, last.hex(), row.hash.hex()) == said:
            return _confirmed(log, receipt)
    elif not all_held and _can_be_lost(log, receipt, restore):
        return ReceiptCheck("restored", receipt, gaps=[restore.gap])
    return ReceiptCheck("rewritten", receipt)


def _can_be_lost(log: RawLog, receipt: Receipt, restore: Restore) -> bool:
    """A ruling that was lost still vouches for its hand, if the backup held that whole."""
    held = [row for row in log.chained(receipt.subject) if row.position < restore.position]
    if held and held[-1].topic == Settled.topic and held[-1].hash.hex() != receipt.last_hash:
        return False
    return receipt.at >= restore.gap.backup_at - LONGEST_COMMIT


def _issue(club: Club, subject: str, as_of: Entry) -> Receipt:
    """Under the first seal that covers it, so that asking again gives the same receipt."""
    log, key = club.sealer.log, club.sealer.key()
    if (row := log.row(as_of.stream, as_of.version)) is None:
        raise Fault("event_missing", stream=as_of.stream, version=as_of.version)
    if (sealed := _first_seal_over(log, row)) is None:
        club.post.require_host()
        club.sealer.seal()
        sealed = _first_seal_over(log, row)
    if sealed is None:
        raise fault_in("event_unsealed", row)
    receipt = replace(statement(log, subject, row, sealed), key=key.public)
    return replace(receipt, signature=key.sign(receipt.message()))


def _first_seal_over(log: RawLog, row: Row) -> Row | None:
    seals = log.between(row.position, log.end(), [Sealed.topic], size=2)
    return next((one for one in seals if _reach(log, one) >= row.position), None)


def _reach(log: RawLog, sealed: Row) -> int:
    """The position of the last event that a seal covers."""
    seal = seal_in(sealed)
    if (covered := log.row(seal.stream, seal.version)) is None:
        raise Fault("event_missing", stream=seal.stream, version=seal.version)
    return covered.position


def _sealed_by_the_club(log: RawLog, sealed: Row) -> Sealed:
    adopted = [entry for entry in log.read(KEYS_STREAM) if entry.position < sealed.position]
    return genuine_seal(sealed, key_in(adopted[-1]))


def _subjects_under(log: RawLog, sealed: Row) -> Iterator[tuple[str, Row, Row]]:
    """What a receipt under this seal can be for: a subject, its last event, and as of which."""
    before = log.row(SEALS_STREAM, sealed.version - 1)
    entered = cache(partial(entered_in, log))
    for row in log.between(_reach(log, before) if before else BEFORE_ALL, _reach(log, sealed)):
        if not is_well_typed(row):
            raise fault_in("event_unreadable", row)
        if row.topic == Settled.topic or is_id("t", row.stream):
            yield row.stream, row, row
        for hand in hands_in(entry_of(row)) if row.topic in CREDITING else ():
            if (last := log.last(hand) or entered(row.stream).get(hand)) and is_well_typed(last):
                yield hand, last, row


def _confirmed(log: RawLog, receipt: Receipt) -> ReceiptCheck:
    later = []
    for entry in changes_to(log, receipt.subject, receipt.stream):
        if entry.stream != receipt.stream or entry.version > receipt.version:
            if isinstance(event := entry.event, Ruled):
                reason = event.ruling.reason
                later.append(LaterChange(event.ruling.kind, reason.text, reason.at))
            elif isinstance(event, SeatsCorrected):
                later.append(LaterChange("seats_corrected", event.reason, entry.stamped.at))
    _, lines, _ = contents(log, receipt.subject, receipt.stream)
    return ReceiptCheck("confirmed", receipt, later, None if lines == receipt.lines else lines)
