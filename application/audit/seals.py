"""Reading keys and seals, and the note of the last seal that is kept beside the key."""

import re
from hashlib import sha256
from pathlib import Path
from typing import cast

from msgspec import Struct
lazy from psycopg.conninfo import conninfo_to_dict

from application.audit.keys import is_signed, write_privately
from application.audit.rows import RawLog, Row, entry_of, fault_in, is_well_typed
from application.databases import Databases
from application.log.mapper import HASH_SIZE, Tip, chain
from domain.chain import Entry, Stamped
from domain.club import FORMAT_STREAM
from domain.faults import Fault, fault_at
from domain.seals import KEYS_STREAM, SEALS_STREAM, KeyAdopted, Sealed, fingerprint

# What a new store holds. These alone need no seal.
FOUNDING = {(FORMAT_STREAM, 1), (KEYS_STREAM, 1)}

_KEY = re.compile("[0-9a-f]{64}")
_NOTE = re.compile(rb"([0-9]{1,15}) ([0-9a-f]{64})\n")


class ClubKey(Struct, frozen=True):
    """`reason` is why it replaced the one before."""

    key: str
    fingerprint: str
    since: int
    reason: str


def keys_of(log: RawLog) -> list[ClubKey]:
    return [
        ClubKey(
            key_in(one),
            fingerprint(key_in(one)),
            one.stamped.at,
            cast(KeyAdopted, one.event).reason,
        )
        for one in log.read(KEYS_STREAM)
    ]


def key_in(entry: Entry) -> str:
    if not isinstance(entry.event, KeyAdopted) or not _KEY.fullmatch(entry.event.key):
        raise fault_at("event_misplaced", entry)
    return entry.event.key


def current_key(log: RawLog) -> Entry:
    adopted = log.read(KEYS_STREAM)
    if not adopted:
        raise Fault("event_missing", stream=KEYS_STREAM, version=1)
    return adopted[-1]


def seal_in(row: Row) -> Sealed:
    event = entry_of(row).event if is_well_typed(row) else None
    if not isinstance(event, Sealed):
        raise fault_in("event_unreadable", row)
    return event


def genuine_seal(row: Row, key: str) -> Sealed:
    """No seal covers the last one, so each of its bytes must follow from what was signed."""
    seal, at = seal_in(row), entry_of(row).stamped.at
    written = chain(Tip(SEALS_STREAM), [Stamped(seal, at, "system")])[0].state
    as_written = written[HASH_SIZE:] == row.state[HASH_SIZE:]
    if not (as_written and is_signed(key, seal.message(row.version, at), seal.signature)):
        raise Fault("seal_forged", seal=row.version)
    return seal


class SealNote:
    """A log that was cut at a seal looks whole. Only something kept outside it can tell."""

    def __init__(self, databases: Databases, key: Entry) -> None:
        # One folder may serve several databases, and one of them may be restored from another.
        mark = sha256(key.hash + _name_of(databases).encode()).hexdigest()[:8]
        self._path = databases.folder / f"last-seal-{mark}.txt"

    @staticmethod
    def any_in(folder: Path) -> bool:
        return any(folder.glob("last-seal-*.txt"))

    def forget(self) -> None:
        self._path.unlink(missing_ok=True)

    def write(self, number: int, seal_hash: bytes) -> None:
        write_privately(self._path, f"{number} {seal_hash.hex()}\n".encode())

    def check(self, log: RawLog) -> None:
        noted = _NOTE.fullmatch(self._path.read_bytes()) if self._path.exists() else None
        if noted:
            number = int(noted[1])
            row = log.row(SEALS_STREAM, number)
            if row is None:
                raise Fault("log_cut_short", seal=number)
            if not is_well_typed(row) or row.hash.hex() != noted[2].decode():
                raise Fault("seal_replaced", seal=number)


def _name_of(databases: Databases) -> str:
    if not databases.url:
        return ""
    return str(conninfo_to_dict(databases.url).get("dbname", "?"))
