"""Hands for tests: dealt from a label, played by the bots."""

from application.log.mapper import Tip, chain
from application.players import imported_player
from domain import bots, fair_deal
from domain.chain import Stamped
from domain.events import Dealt
from domain.games import GAMES
from domain.hand import begin, decide, evolve, legal_actions
from domain.ids import derived_id
from domain.players import player_id
from domain.view import view_of

HANDLES = ("东", "南", "西", "北")


def deal_for(game_id, label, handles=HANDLES, rules=None, **fields):
    game = GAMES[game_id]
    hands, kitty = fair_deal.deal_cards(game, fair_deal.prove("00" * 32, label, ()))
    players = tuple(map(player_id, handles))
    rules = game.house_rules(rules or {})
    return Dealt(game.id, rules, game.rules_version, 0, hands, kitty, players, **fields)


def played_out(deal):
    """Every event of the hand, from the deal to the settlement."""
    hand, events = begin(deal), [deal]
    while hand.settlement is None:
        action = bots.choose(view_of(hand, hand.turn), legal_actions(hand, hand.turn))
        for event in decide(hand, action):
            hand = evolve(hand, event)
            events.append(event)
    return events


def store_hand(club, game_id, label, handles=HANDLES, **fields):
    """Stores a finished hand outside any tournament. Gives its id and its settlement."""
    id, now = derived_id("h", f"{game_id} {label}"), club.clock.now()
    events = played_out(deal_for(game_id, label, handles, **fields))
    new = [imported_player(h, now) for h in handles if not club.store.last(player_id(h))]
    club.store.commit([*new, chain(Tip(id), [Stamped(event, now, "bot") for event in events])])
    return id, events[-1]
