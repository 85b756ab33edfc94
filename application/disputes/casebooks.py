"""Where a hand's disputes are kept: in its tournament's stream, or else in a stream of its own.

This is the only module that tells the two apart when reading or writing.
"""

from collections.abc import Callable, Sequence
from typing import cast

from msgspec import Struct

from application.club import Club
from application.hands import HandHistory
from application.log.stream import Stream
from domain.errors import Refused
from domain.events import Event
from domain.ids import is_id
from projections.hands import HandSummary
from tournaments import disputes
from tournaments.commands import disputes as commands
from tournaments.disputes import Decision, Objection, Scored
from tournaments.docket import Docket, evolve_docket, own_docket
from tournaments.state import Tournament


class Casebook(Struct, frozen=True):
    """A docket, with the tournament that it belongs to, if any. That holds secrets."""

    id: str
    docket: Docket
    tournament: Tournament | None = None

    def scored(self, history: HandHistory) -> Scored:
        if self.tournament:
            return commands.scored_in(self.tournament, history.summary.id)
        return disputes.scored_alone(history.summary.id, history.deal, history.settled)

    def takes_objections(self, now: int) -> bool:
        return self.tournament is None or commands.takes_objections(self.tournament, now)

    @property
    def protest_ends(self) -> int | None:
        """Known once a tournament's play has ended, and of interest until it is final."""
        t = self.tournament
        return t.waits_until if t and t.status == "provisional" else None

    def object(
        self, hand: HandHistory, player: str, objection: Objection, now: int
    ) -> Sequence[Event]:
        if self.tournament:
            return commands.Object(hand.summary.id, player, objection).decide(self.tournament, now)
        return [disputes.open_case(self.docket, self.scored(hand), player, objection, now)]

    def comment(self, case: int, author: str, text: str, now: int) -> Sequence[Event]:
        return [disputes.comment(self.docket, case, author, text, now)]

    def rule(
        self, on: HandHistory | str, director: str, decision: Decision, now: int
    ) -> Sequence[Event]:
        """On a hand, or on the player with this id. The first event is the ruling."""
        if self.tournament is None:
            scored = self.scored(cast(HandHistory, on))
            return [disputes.rule(self.docket, scored, director, decision, now)]
        if isinstance(on, str):
            return commands.RuleOnPlayer(on, director, decision).decide(self.tournament, now)
        return commands.RuleOnHand(on.summary.id, director, decision).decide(self.tournament, now)


def docket_of(hand: HandSummary) -> str:
    return hand.placing.tournament if hand.placing else own_docket(hand.id)


def read_casebook(club: Club, id: str) -> Casebook:
    """Blocks. A lone hand that nobody has disputed has an empty one."""
    if is_id("d", id):
        return Casebook(id, Stream(id, Docket(), evolve_docket, club.store.read(id)).state)
    return tournament_casebook(club, id)


def tournament_casebook(club: Club, id: str) -> Casebook:
    return _of_tournament(club.tournaments.state(id))


async def write_casebook(
    club: Club, id: str, decide: Callable[[Casebook], Sequence[Event]], who: str
) -> Event:
    """Gives the first event stored. The read models show it when this returns."""
    if is_id("t", id):
        stream = await club.tournaments.open(id)
        stored = await club.tournaments.write(stream, lambda t: decide(_of_tournament(t)), who)
    elif is_id("d", id):
        own = await club.writer.open(id, Docket(), evolve_docket)
        stored = await club.writer.execute(own, lambda d: decide(Casebook(id, d)), "person", who)
    else:
        raise Refused("not_found")
    await club.follower.caught_up()
    return stored[0].event


def _of_tournament(t: Tournament) -> Casebook:
    return Casebook(t.id, t.docket, t)
