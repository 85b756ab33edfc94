"""Writes a club's past straight to its log, since its services would live through every second."""

from collections.abc import Iterable, Sequence
from functools import cache
from random import Random

from msgspec.structs import replace

from application.club import Club
from application.log.mapper import HASH_SIZE, StoredEvent, Tip, chain
from domain.chain import Agent, Stamped
from domain.events import Dealt, Event
from domain.ids import timed_id
from tests.hands import deal_for, played_out

POOL = 200  # Deals of each game, for the hands outside tournaments.

_played: dict[object, list[Event]] = {}


def play_of(deal: Dealt) -> list[Event]:
    """What follows the deal when bots play it. The same cards are played only once."""
    key = deal.game, deal.first, deal.hands, tuple(deal.rules.items())
    if key not in _played:
        _played[key] = played_out(deal)[1:]
    return _played[key]


@cache
def _pooled(game: str, number: int) -> Dealt:
    return deal_for(game, str(number))


class Scribe:
    """The club must have a `FakeClock`."""

    def __init__(self, club: Club, random: Random) -> None:
        self.club = club
        self.clock = club.clock
        self.random = random
        self.hands = 0
        self._tips: dict[str, Tip] = {}
        self._waiting: list[list[StoredEvent]] = []

    def new_id(self, kind: str) -> str:
        return timed_id(kind, self.clock.now(), self.random.randbytes(7))

    def any_deal(self, game: str, players: Iterable[str] = ()) -> Dealt:
        return replace(_pooled(game, self.random.randrange(POOL)), players=tuple(players))

    def write(
        self, stream: str, events: Sequence[Event], by: Agent = "system", who: str | None = None
    ) -> Tip:
        """To a stream that nobody else has written to."""
        now, tip = self.clock.now(), self._tips.get(stream) or Tip(stream)
        if stored := chain(tip, [Stamped(event, now, by, who) for event in events]):
            self._waiting.append(stored)
            last = stored[-1]
            tip = self._tips[stream] = Tip(stream, last.originator_version, last.state[:HASH_SIZE])
        return tip

    def seal(self) -> None:
        if self._waiting and not all(self.club.store.commit(self._waiting)):
            raise RuntimeError("someone else wrote to the club")
        self._waiting = []
        self.club.sealer.seal()
