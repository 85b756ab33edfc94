"""What an import asks of the hand histories, to tell which of its records are stored already."""

from collections.abc import Collection

from sqlalchemy import select

from projections.base import Queries
from projections.hands import hands


class StoredHands(Queries):
    def deal_keys_of(self, ids: Collection[str]) -> dict[str, str]:
        """For those of the hands that exist."""
        query = select(hands.c.id, hands.c.deal_key).where(hands.c.id.in_(ids))
        return {row.id: row.deal_key for row in self._rows(query)}

    def dealt_as(self, keys: Collection[str], times: Collection[int] | None = None) -> list[str]:
        """Open hands with one of the deal keys and, if times are given, at one of those."""
        if not keys:
            return []
        if times is None:
            query = select(hands.c.id).where(hands.c.open, hands.c.deal_key.in_(keys))
            return [row.id for row in self._rows(query)]
        # By time alone: one deal may have been played any number of times.
        timed = select(hands.c.id, hands.c.deal_key).where(hands.c.open, hands.c.at.in_(times))
        return [row.id for row in self._rows(timed) if row.deal_key in keys]
