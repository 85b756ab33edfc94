"""A standby's calls on the host. They go through PostgreSQL, so servers need not reach each other.

A call is taken at most once. It may hold a password, so it is encrypted under the club's key.
"""

import asyncio
import logging
import secrets
import time
from base64 import urlsafe_b64encode
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from cryptography.fernet import Fernet
from sqlalchemy import Row, text

from application.audit.keys import SigningKey
from application.cluster.notices import Notices
from application.databases import Databases, writing
from application.failures import Failures
from domain.errors import Refused

CALLS, REPLIES = "host_calls", "host_replies"
TAKEN_WITHIN_SECONDS = 10  # Long enough for another server to take over.
ANSWERED_WITHIN_SECONDS = 120
FINISHING_SECONDS = 3  # For calls that are under way when the host is stopped.

Answer = Callable[[bytes], Awaitable[bytes]]

logger = logging.getLogger(__name__)

_CALL = (
    "WITH made AS (INSERT INTO host_calls (id, request) VALUES (:id, :request)) "
    f"SELECT pg_notify('{CALLS}', '')"
)
_REPLY = (
    "WITH made AS (UPDATE host_calls SET request = NULL, reply = :reply WHERE id = :id) "
    f"SELECT pg_notify('{REPLIES}', :id)"
)
# A call ends with its reply, or with none: it is overdue, or the host that took it has gone.
_COLLECT = (
    "DELETE FROM host_calls WHERE id = :id AND (reply IS NOT NULL "
    f"OR (taken_by IS NULL AND made_at < now() - interval '{TAKEN_WITHIN_SECONDS} s') "
    "OR taken_by <> (SELECT name FROM club_host)) RETURNING reply"
)
_TAKE = (
    "WITH forgotten AS (DELETE FROM host_calls "
    f"WHERE made_at < now() - interval '{ANSWERED_WITHIN_SECONDS} s') "
    "UPDATE host_calls SET taken_by = :name WHERE taken_by IS NULL "
    f"AND made_at > now() - interval '{TAKEN_WITHIN_SECONDS} s' "
    "AND :name = (SELECT name FROM club_host) RETURNING id, request"
)


class Calls:
    def __init__(self, databases: Databases, notices: Notices, key: SigningKey) -> None:
        self._databases = databases
        self._notices = notices
        self._cipher = Fernet(urlsafe_b64encode(key.secret_for(b"host calls")))

    async def make(self, request: bytes) -> bytes:
        """If it is refused, the host may or may not have carried it out."""
        id, until = secrets.token_hex(16), time.monotonic() + ANSWERED_WITHIN_SECONDS
        with self._notices.watch(REPLIES, id) as replies:
            await self._run(_CALL, id=id, request=self._cipher.encrypt(request))
            ended: Sequence[Row[Any]] = ()
            while not ended and time.monotonic() < until:
                await replies.next()
                ended = await self._run(_COLLECT, id=id)
        if not ended or ended[0].reply is None:
            raise Refused("storage_unavailable", detail="the host did not answer")
        return self._cipher.decrypt(ended[0].reply)

    async def serve(self, answer: Answer) -> None:
        """For the host. Calls are answered side by side, as requests to its own site are."""
        failures = Failures(logger, "Other servers' requests could not be read; trying again")
        replying = set[asyncio.Task[None]]()
        try:
            with self._notices.watch(CALLS) as calls:
                while True:
                    with failures.logged_once():
                        for call in await self._run(_TAKE, name=self._databases.name):
                            task = asyncio.create_task(self._reply(call.id, call.request, answer))
                            replying.add(task)
                            task.add_done_callback(replying.discard)
                    await calls.next()
        finally:
            if replying:
                await asyncio.wait(replying, timeout=FINISHING_SECONDS)

    async def _reply(self, id: str, request: bytes, answer: Answer) -> None:
        with Failures(logger, "Another server's request could not be answered").logged_once():
            reply = await answer(self._cipher.decrypt(request))
            await self._run(_REPLY, id=id, reply=self._cipher.encrypt(reply))

    async def _run(self, statement: str, **values: object) -> Sequence[Row[Any]]:
        def run() -> Sequence[Row[Any]]:
            with writing(self._databases.accounts) as db:
                return db.execute(text(statement), values).all()

        return await asyncio.to_thread(run)
