"""The first half of an import: judging every record of a file before anything is stored."""

from collections.abc import Iterator
from datetime import tzinfo
from pathlib import Path
from tempfile import TemporaryFile

from msgspec import Struct, msgpack
from msgspec.structs import replace

from application.log.mapper import Encoded, encoded
from application.records.identity import content_id, stream_for
from domain.errors import Malformed, Refused
from domain.events import Dealt, Imported
from domain.players import clean_handle, player_id
from domain.record import Record
from domain.verdict import judge

HANDS_AT_A_TIME = 1_000  # A page for the read models, which pay for each transaction.


class CheckedHand(Struct, frozen=True):
    """A legal, finished hand as it will be stored."""

    number: int  # Of its record in the file.
    stream: str
    handles: tuple[str, ...]
    deal: Dealt
    events: Encoded  # From the deal on.


def check(number: int, record: Record, zone: tzinfo) -> CheckedHand:
    """Raises `Malformed` for a record that cannot be used, `Refused` for one that is faulty."""
    handles = _handles(record)
    verdict = judge(record)
    if verdict.refusal:
        raise verdict.refusal
    if verdict.hand.turn is not None:
        raise Refused("hand_unfinished", turn=verdict.hand.turn)
    moment = record.played_at
    if moment and moment.tzinfo is None:
        moment = moment.replace(tzinfo=zone)
    imported = Imported(record.id, moment.isoformat() if moment else None)
    deal = replace(record.deal, players=tuple(map(player_id, handles)), imported=imported)
    stream = stream_for(record.id) if record.id else content_id(deal, record.actions, moment)
    return CheckedHand(number, stream, handles, deal, encoded([deal, *verdict.events]))


class Spool:
    """Checked hands, waiting in a nameless file for the rest to be checked.

    What is stored is thus exactly what was judged, though the source be a pipe or change meanwhile.
    """

    def __init__(self, folder: Path) -> None:
        self._file = TemporaryFile(dir=folder)  # noqa: SIM115
        self._waiting: list[CheckedHand] = []
        self._sizes: list[int] = []  # Of the batches written.
        self.count = 0

    def add(self, hand: CheckedHand) -> None:
        self._waiting.append(hand)
        self.count += 1
        if len(self._waiting) == HANDS_AT_A_TIME:
            self._sizes.append(self._file.write(msgpack.encode(self._waiting)))
            self._waiting = []

    def batches(self) -> Iterator[list[CheckedHand]]:
        self._file.seek(0)
        for size in self._sizes:
            yield msgpack.decode(self._file.read(size), type=list[CheckedHand])
        if self._waiting:
            yield self._waiting

    def close(self) -> None:
        self._file.close()


def _handles(record: Record) -> tuple[str, ...]:
    if record.players is None:
        raise Malformed("no_players")
    handles = tuple(map(clean_handle, record.players))
    for handle in handles:
        if handles.count(handle) > 1:
            raise Malformed("player_in_two_seats", name=handle)
    return handles
