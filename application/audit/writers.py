"""The programs that are writing to the log, or were until they were killed.

A program signs in here before its first event and signs out after its last seal. So unsealed
events while nobody is signed in were put there by someone else.
"""

import secrets
import time

from sqlalchemy import (
    BigInteger,
    Column,
    Engine,
    MetaData,
    Table,
    Text,
    inspect,
    select,
)

from application.audit.keys import SigningKey, is_signed
from application.databases import reading, writing
from projections.base import put

RENEW_SECONDS = 30
GONE_AFTER_SECONDS = 300

writers = Table(
    "log_writers",
    MetaData(),
    Column("token", Text, primary_key=True),
    Column("seen", BigInteger, nullable=False),
    Column("signature", Text, nullable=False),
)


class Writers:
    """It goes by the computer's own time, because it is about processes and not about play."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._token = secrets.token_hex(8)
        self._seen: int | None = None

    @property
    def signed_in(self) -> bool:
        return self._seen is not None

    def sign_in(self, key: SigningKey) -> None:
        now = int(time.time())
        if self._seen is None or abs(now - self._seen) > RENEW_SECONDS:
            signature = key.sign(_message(self._token, now))
            with writing(self._engine) as db:
                put(db, writers, [{"token": self._token, "seen": now, "signature": signature}])
            self._seen = now

    def sign_out(self) -> None:
        with writing(self._engine) as db:
            db.execute(writers.delete().where(writers.c.token == self._token))
        self._seen = None

    def others(self, key: str) -> list[int]:
        """When each was last seen."""
        with reading(self._engine) as db:
            if not inspect(db).has_table(writers.name):
                return []
            rows = db.execute(select(writers).where(writers.c.token != self._token)).all()
        return [
            seen
            for token, seen, signature in rows
            if type(seen) is int and is_signed(key, _message(token, seen), str(signature))
        ]

    def forget_the_killed(self, key: str, sealed_at: float) -> None:
        """Whoever wrote nothing for long before a seal has left nothing unsealed."""
        limit = int(sealed_at) - GONE_AFTER_SECONDS
        if any(seen < limit for seen in self.others(key)):
            gone = writers.delete().where(writers.c.seen < limit, writers.c.token != self._token)
            with writing(self._engine) as db:
                db.execute(gone)


def _message(token: str, seen: int) -> bytes:
    return f"sandayi writer 1\n{token}\n{seen}".encode()
