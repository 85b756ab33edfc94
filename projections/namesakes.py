"""The members whom each of many names could mean."""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import select

from domain.players import name_in
from projections.base import Queries
from projections.players import Player, folded, players


def name_key(handle: str) -> str:
    """The same for all namesakes."""
    return folded(name_in(handle))


class NamesakeQueries(Queries):
    def of(self, names: Iterable[str]) -> defaultdict[str, list[Player]]:
        """By `name_key`."""
        wanted = players.c.folded_name.in_(set(map(name_key, names)))
        query = select(players.c.folded_name, players.c.id, players.c.handle, players.c.bot)
        found = defaultdict(list)
        for key, *player in self._rows(query.where(wanted).order_by(players.c.handle)):
            found[key].append(Player(*player))
        return found
