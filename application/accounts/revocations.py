"""For connections that outlive the request that identified them."""

from collections.abc import Iterable

from sqlalchemy import Engine, select

from application.accounts.credentials import credentials
from application.databases import reading


def revoked(accounts: Engine, ids: Iterable[str]) -> set[str]:
    """Those of the sessions and tokens that no longer exist. Blocks."""
    standing = select(credentials.c.id).where(credentials.c.kind.in_(("session", "token")))
    with reading(accounts) as db:
        return set(ids).difference(db.scalars(standing).all())
