"""Disputes and rulings within a tournament."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.errors import Malformed, Refused
from domain.events import Event
from domain.hand import ABANDONED
from tournaments import disputes
from tournaments.commands.base import Command, outdated_draft
from tournaments.disputes import Decision, Objection, Scored
from tournaments.docket import Ruled, evolve_docket
from tournaments.legs import legs_of
from tournaments.state import AFTER_PLAY, Tournament


def scored_in(t: Tournament, hand: str) -> Scored:
    _, _, result = t.find(hand)
    scores = None if result.outcome == ABANDONED else result.scores
    report, plan = result.paper.report if result.paper else None, t.plan
    return Scored(hand, plan.game, True, result.players, scores, result.fines, report, plan.rules)


def takes_objections(t: Tournament, now: int) -> bool:
    """Until the protest window closes. A cancelled tournament's hands are like any others."""
    return t.status in ("running", "cancelled") or (
        t.status == "provisional" and now < t.waits_until
    )


def takes_penalties(t: Tournament) -> bool:
    return t.status in ("running", *AFTER_PLAY)


class Object(Command, frozen=True):
    hand: str
    player: str
    objection: Objection

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        scored = scored_in(t, self.hand)
        if not takes_objections(t, now):
            raise Refused("protest_window_closed")
        return [disputes.open_case(t.docket, scored, self.player, self.objection, now)]


class Comment(Command, frozen=True):
    case: int
    author: str
    text: str

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        return [disputes.comment(t.docket, self.case, self.author, self.text, now)]


class RuleOnHand(Command, frozen=True):
    hand: str
    director: str
    decision: Decision

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        ruled = disputes.rule(t.docket, scored_in(t, self.hand), self.director, self.decision, now)
        if paper := t.find(self.hand)[2].paper:
            facts = evolve_docket(t.docket, ruled).new_facts(self.hand) or paper.entered
            ruled = replace(ruled, settled=facts.settled)
        return [ruled, *(outdated_draft(t) if ruled.credits else ())]


class RuleOnPlayer(Command, frozen=True):
    """A penalty that belongs to no hand, or its reversal. It touches the standings, not titles."""

    player: str
    director: str
    decision: Decision

    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        if not takes_penalties(t):
            raise Refused("no_standings_to_rule_on")
        interested = self.director in t.entrants
        ruling = disputes.new_ruling(t.docket, None, self.director, interested, self.decision, now)
        if ruling.reverses is not None:
            ruling = replace(ruling, player=t.docket.rulings[ruling.reverses - 1].player)
        elif ruling.kind != "penalty":
            raise Malformed("ruling_needs_a_hand")
        elif self.decision.points < 1:
            raise Malformed("points_missing")
        else:
            played = [r for leg in legs_of(t) if self.player in leg.members for r in leg.rounds]
            if not played:
                raise Refused("has_not_played")
            terms = {"player": self.player, "round": played[-1].number}
            ruling = replace(ruling, points=self.decision.points, **terms)
        return [Ruled(t.plan.game, False, (), (), ruling, None), *outdated_draft(t)]
