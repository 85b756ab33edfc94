"""New stream ids."""

import secrets

from domain.ids import derived_id, timed_id


def new_id(kind: str, now: int, key: str | None = None) -> str:
    """A form sent twice brings the same `key`, and so cannot create two of something."""
    return derived_id(kind, ascii(key)) if key else timed_id(kind, now, secrets.token_bytes(7))
