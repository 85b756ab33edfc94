"""The club's signing keys, and the seals that they put over the whole log."""

from hashlib import sha256

from domain.events import Event

KEYS_STREAM = "keys"
SEALS_STREAM = "seals"


class KeyAdopted(Event, frozen=True):
    """The public key of all later seals. Only the club's first has no `reason`."""

    topic = "key.adopted.1"
    key: str
    reason: str = ""


class Sealed(Event, frozen=True):
    """Covers the log's first `count` events, the last of which is `version` of `stream`."""

    topic = "sealed.1"
    count: int
    digest: str
    stream: str
    version: int
    signature: str = ""

    def message(self, number: int, at: int) -> bytes:
        """What is signed. `number` is the seal's own version, and `at` its time."""
        fields = (number, at, self.count, self.digest, self.stream, self.version)
        return "\n".join(("sandayi seal 1", *map(str, fields))).encode()


def extend(digest: bytes, event_hash: bytes) -> bytes:
    """The log's digest after one more event. It depends on order, never on positions."""
    return sha256(digest + event_hash).digest()


def fingerprint(key: str) -> str:
    digits = sha256(bytes.fromhex(key)).hexdigest()[:32]
    return " ".join(digits[start : start + 4] for start in range(0, len(digits), 4))
