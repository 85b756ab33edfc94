"""The one check that a log passes on its way into a backup and on its way out again.

So a backup that was made can be restored, and a damaged log never pushes out a sound backup.
"""

from collections.abc import Iterator

from application.audit.keys import load_key
from application.audit.rows import (
    BEFORE_ALL,
    Chains,
    RawLog,
    Row,
    is_well_typed,
    line_of,
    row_in,
)
from application.audit.seals import current_key, genuine_seal, key_in
from application.databases import Databases
from domain.chain import NO_HASH
from domain.faults import Fault
from domain.seals import SEALS_STREAM, extend


class CheckedLog:
    """The log as it stands now. It only grows, so play can go on while it is read."""

    def __init__(self, databases: Databases, log: RawLog) -> None:
        self.adopted = current_key(log)
        self.key = load_key(databases.folder, key_in(self.adopted))
        self.events, self.digest = 0, NO_HASH
        self.sealed_until = BEFORE_ALL  # The position of the last event under a seal.
        self._log = log
        self._last_seal = log.last(SEALS_STREAM)
        self.end = log.end()

    def rows(self) -> Iterator[Row]:
        """Checks every hash, and the last seal, which covers the others."""
        chains, last = Chains(self._log), self._last_seal
        seal = genuine_seal(last, self.key.public) if last else None
        fits = seal is None
        for row in self._log.between(BEFORE_ALL, self.end):
            try:
                event_hash = chains.check(row)
            except Fault:
                if not self._is_known_damage(row):
                    raise
                event_hash = row.hash
            self.events += 1
            self.digest = extend(self.digest, event_hash)
            if seal and self.events == seal.count:
                fits, self.sealed_until = self.digest.hex() == seal.digest, row.position
            yield row
        if last and seal and not fits:
            raise Fault("seal_differs", seal=last.version, first=1, last=seal.count)

    def _is_known_damage(self, row: Row) -> bool:
        """A club that carried on with a new key needs backups too. `verify` still reports it."""
        carried_on = self.adopted.version > 1 and row.position < self.adopted.position
        return carried_on and is_well_typed(row) and row_in(line_of(row), row.position) == row
