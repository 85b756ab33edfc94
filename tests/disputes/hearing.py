"""Hands worth disputing, and short ways to rule on them."""

from itertools import count

from application.disputes.rulings import Confirmation, Rulings, Terms
from application.log.mapper import Tip, chain
from application.players import imported_player
from domain import bots
from domain.actions import Escape
from domain.chain import Stamped
from domain.hand import begin, decide, evolve, legal_actions
from domain.ids import derived_id
from domain.players import player_id
from domain.record import actions_in
from domain.view import view_of
from tests.hands import HANDLES, deal_for, played_out


def first_hand(game, wanted, rules=None):
    """The events of the first hand between bots whose settlement is `wanted`."""
    hands = (played_out(deal_for(game, str(label), rules=rules)) for label in count())
    return next(events for events in hands if wanted(events[-1]))


def with_escape(game, seat, after_moves=10, **rules):
    deal = deal_for(game, "escape", rules={"after_escape": "play_on"} | rules)
    hand, events = begin(deal), [deal]
    while hand.settlement is None:
        action = bots.choose(view_of(hand, hand.turn), legal_actions(hand, hand.turn))
        due = len(actions_in(events)) == after_moves
        for event in decide(hand, Escape(seat) if due else action):
            hand = evolve(hand, event)
            events.append(event)
    return events


def store(club, events, label="disputed", by=lambda _: "person"):
    """Each event takes 1.5 seconds."""
    id, now = derived_id("h", label), club.clock.now()
    new = [imported_player(h, now) for h in HANDLES if not club.store.last(player_id(h))]
    stamped = [Stamped(event, now + 1_500 * n, by(n)) for n, event in enumerate(events)]
    club.store.commit([*new, chain(Tip(id), stamped)])
    club.follower.catch_up()
    return id


def results_of(t):
    return [result for round in t.rounds for _, result in round.results()]


async def rule(club, subject, director, kind, **terms):
    """Gives the preview that was confirmed."""
    rulings, terms = Rulings(club), Terms(kind, **terms)
    preview = rulings.preview(subject, director.id, terms)
    await rulings.confirm(subject, director.id, Confirmation(terms, "理由", preview.seen))
    return preview
