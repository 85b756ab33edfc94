"""Stream ids: a letter for the kind of stream, then 24 hexadecimal digits."""

import re
from hashlib import sha256

_ID = re.compile(r"[a-z][0-9a-f]{24}")


def timed_id(kind: str, at: int, noise: bytes) -> str:
    """Sorts by time, which keeps the log's index compact."""
    return f"{kind}{at:011x}{noise.hex()[:13]}"


def derived_id(kind: str, text: str) -> str:
    return kind + sha256(text.encode()).hexdigest()[:24]


def is_id(kind: str, text: str) -> bool:
    return text.startswith(kind) and _ID.fullmatch(text) is not None
