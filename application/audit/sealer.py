"""Signs the log as it grows, and stops this program from writing what it could not sign."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from application.audit.keys import KEY_FILE, SigningKey, create_key, load_key
from application.audit.rows import BEFORE_ALL, Chains, RawLog, Row, fault_in, is_well_typed
from application.audit.seals import FOUNDING, SealNote, current_key, genuine_seal, key_in
from application.audit.writers import Writers
from application.clock import Clock
from application.databases import Databases
from application.failures import Failures
from application.log.mapper import HASH_SIZE, StoredEvent, Tip, chain
from application.log.store import Store
from domain.chain import NO_HASH, Entry, Stamped
from domain.errors import Refused
from domain.faults import Fault
from domain.seals import KEYS_STREAM, SEALS_STREAM, KeyAdopted, Sealed, extend
from domain.text import clean_text
from tournaments.commands.base import LONGEST_REASON

SEAL_EVERY_SECONDS = 2.0
MOST_UNSEALED = 20_000  # A long job seals as it goes.
MOST_ATTEMPTS = 20
_NOTHING = Sealed(0, NO_HASH.hex(), "", 0)

Appends = Sequence[Sequence[StoredEvent]]

logger = logging.getLogger(__name__)


class GuardedStore(Store):
    """A store whose commits all pass through `guard`, once there is one."""

    guard: Callable[[Appends], list[bool]] | None = None

    def commit(self, appends: Appends) -> list[bool]:
        return (self.guard or self.commit_unguarded)(appends)

    def commit_unguarded(self, appends: Appends) -> list[bool]:
        return super().commit(appends)


def found_key(store: Store, databases: Databases, now: int) -> None:
    """Gives a new store its key: the folder's, if it has one already."""
    if store.last(KEYS_STREAM) is None and store.is_empty():
        folder = databases.folder
        key = load_key(folder) if (folder / KEY_FILE).exists() else create_key(folder)
        store.commit([chain(Tip(KEYS_STREAM), [Stamped(KeyAdopted(key.public), now, "system")])])


class Sealer:
    def __init__(self, store: GuardedStore, databases: Databases, clock: Clock) -> None:
        self.log = RawLog(databases)
        self.failures = Failures(logger, "The log could not be sealed; trying again")
        self._store = store
        self._databases = databases
        self._folder = databases.folder
        self._clock = clock
        self._writers = Writers(databases.accounts)
        self._key: SigningKey | None = None
        self._own: set[bytes] = set()  # The hashes of what this program wrote since its last seal.
        self._chains = Chains(self.log)  # As the last seal left them, which spares a read a stream.
        self._may_write = False  # Until a seal has been tried, and after one was refused.
        self._committing = threading.Lock()
        self._sealing = threading.Lock()
        store.guard = self._commit

    def key(self) -> SigningKey:
        """The folder's key, if it is the one that the log names."""
        return self._key_for(current_key(self.log))

    def seal(self) -> None:
        """Returns once a seal covers all that was committed before the call."""
        with self._sealing:
            sealed = False
            try:
                sealed = any(self._try_to_seal() for _ in range(MOST_ATTEMPTS))
            except Fault as fault:
                raise Refused("log_tampered") from fault
            except OSError as error:
                raise Refused("storage_unavailable", detail=str(error.strerror)) from error
            finally:
                self._may_write = sealed
            if not sealed:
                raise Refused("store_busy")

    async def run(self) -> None:
        seen = None
        while True:
            await asyncio.sleep(SEAL_EVERY_SECONDS)
            with self.failures.logged_once():
                if (end := await asyncio.to_thread(self.log.end)) != seen:
                    await asyncio.to_thread(self.seal)
                seen = end

    def replace_key(self, reason: str) -> SigningKey:
        """Seals the log as it stands with a new key. The change and its reason stay in the log."""
        reason, now = clean_text(reason, "reason", LONGEST_REASON), self._clock.now()
        with self._sealing:
            if (old := self._folder / KEY_FILE).exists():
                old.rename(old.with_stem(f"{old.stem}-until-{now}"))
            key = create_key(self._folder)
            adopted = Stamped(KeyAdopted(key.public, reason), now, "person")
            if self._store.commit_unguarded([chain(self._tip(KEYS_STREAM), [adopted])]) != [True]:
                raise Refused("store_busy")
            tip, seal = self._tip(SEALS_STREAM), _NOTHING
            for row in self.log.between(BEFORE_ALL, self.log.end()):
                if not is_well_typed(row):
                    raise fault_in("event_unreadable", row)
                digest = extend(bytes.fromhex(seal.digest), row.hash)
                seal = Sealed(seal.count + 1, digest.hex(), row.stream, row.version)
            if not self._append(tip, seal, current_key(self.log)):
                raise Refused("store_busy")
        return key

    def close(self) -> None:
        try:
            if self._writers.signed_in:
                self.seal()
                self._writers.sign_out()
        finally:
            self.log.close()

    def _commit(self, appends: Appends) -> list[bool]:
        if not self._may_write or len(self._own) >= MOST_UNSEALED:
            self.seal()
        with self._committing:
            assert self._key is not None
            self._writers.sign_in(self._key)
            self._own.update([event.state[:HASH_SIZE] for append in appends for event in append])
            return self._store.commit_unguarded(appends)

    def _try_to_seal(self) -> bool:
        """False if another program sealed meanwhile."""
        began, adopted = time.time(), current_key(self.log)
        key = self._key_for(adopted)
        SealNote(self._databases, adopted).check(self.log)
        last = self.log.last(SEALS_STREAM)
        with self._committing:
            end, own = self.log.end(), set(self._own)
        chains, self._chains = self._chains, Chains(self.log)
        seal, anything_new, foreign = self._carried_on(last, key.public, end, own, chains)
        # Whoever signed out since has sealed, so the writers must be read before the seals.
        if foreign and not self._writers.others(key.public):
            if self.log.last(SEALS_STREAM) != last:
                return False
            raise fault_in("event_unsealed", foreign)
        tip = Tip(SEALS_STREAM, last.version, last.hash) if last else Tip(SEALS_STREAM)
        if anything_new:
            if not self._append(tip, seal, adopted):
                return False
            self._chains = chains
        with self._committing:
            self._own -= own
        self._writers.forget_the_killed(key.public, began)
        return True

    def _carried_on(
        self, last: Row | None, key: str, end: int, own: set[bytes], chains: Chains
    ) -> tuple[Sealed, bool, Row | None]:
        """The next seal, whether it covers anything new, and the first event that is not ours."""
        seal, after = _NOTHING, BEFORE_ALL
        if last:
            seal = genuine_seal(last, key)
            if (covered := self.log.row(seal.stream, seal.version)) is None:
                raise Fault("event_missing", stream=seal.stream, version=seal.version)
            after = covered.position
        count, digest = seal.count, bytes.fromhex(seal.digest)
        stream, version, anything_new, foreign = seal.stream, seal.version, False, None
        for row in self.log.between(after, end):
            event_hash, stream, version = chains.check(row), row.stream, row.version
            count, digest = count + 1, extend(digest, event_hash)
            if event_hash in own:
                anything_new = True
            elif stream != SEALS_STREAM and (stream, version) not in FOUNDING:
                anything_new, foreign = True, foreign or row
        return Sealed(count, digest.hex(), stream, version), anything_new, foreign

    def _append(self, tip: Tip, seal: Sealed, adopted: Entry) -> bool:
        number, now = tip.version + 1, self._clock.now()
        signed = replace(seal, signature=self._key_for(adopted).sign(seal.message(number, now)))
        stored = chain(tip, [Stamped(signed, now, "system")])
        if kept := self._store.commit_unguarded([stored])[0]:
            SealNote(self._databases, adopted).write(number, stored[0].state[:HASH_SIZE])
        return kept

    def _key_for(self, adopted: Entry) -> SigningKey:
        if self._key is None or self._key.public != key_in(adopted):
            self._key = load_key(self._folder, key_in(adopted))
        return self._key

    def _tip(self, stream: str) -> Tip:
        last = self.log.last(stream)
        if last and not is_well_typed(last):
            raise fault_in("event_unreadable", last)
        return Tip(stream, last.version, last.hash) if last else Tip(stream)
