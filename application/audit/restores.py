"""What a restore can have lost, and what it cannot."""

from msgspec import Struct

from application.audit.rows import RawLog
from domain.chain import Entry
from domain.faults import fault_at
from domain.receipts import LATEST_TIME
from domain.restores import RESTORES_STREAM, Restored
from domain.seals import SEALS_STREAM


class Gap(Struct, frozen=True):
    """The time whose events a restore lost."""

    backup_at: int
    restored_at: int


class Restore(Struct, frozen=True):
    gap: Gap
    position: int
    events: int  # How many the backup held.


def restore_in(entry: Entry) -> Restore:
    event, at = entry.event, entry.stamped.at
    if not isinstance(event, Restored) or not all(
        0 <= time <= LATEST_TIME for time in (event.backup_at, at)
    ):
        raise fault_at("event_misplaced", entry)
    return Restore(Gap(event.backup_at, at), entry.position, event.events)


def restores_without_seal(log: RawLog, number: int) -> list[Restore]:
    """Seals are numbered on from the backup's last, so a lost one's number is used again."""
    sealed = log.row(SEALS_STREAM, number)
    restores = map(restore_in, log.read(RESTORES_STREAM))
    return [one for one in restores if sealed is None or sealed.position > one.position]
