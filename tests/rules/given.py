"""Hands set up for one rule at a time, and driven in the notation of records."""

import pytest
from msgspec.structs import replace

from domain.cards import without
from domain.errors import Refused
from domain.games import GAMES
from domain.hand import begin
from domain.notation import parse_action, parse_cards
from tests.rules.playing import act, random_deal


def given(game_id, hands=("", "", "", ""), kitty="", **rules):
    """A deal with seat 0 to speak. The cards not named are filled in, jokers last of all."""
    game = GAMES[game_id]
    named = [parse_cards(text) for text in (*hands, kitty)]
    rest = sorted(without(game.deck, sum(named, ())), key=lambda card: card in ("LJ", "BJ"))
    dealt = []
    for cards in named[:4]:
        missing = game.hand_size - len(cards)
        dealt.append((*cards, *rest[:missing]))
        del rest[:missing]
    deal = random_deal(game_id, 0, **rules)
    return begin(replace(deal, first=0, hands=tuple(dealt), kitty=(*named[4], *rest)))


def holding(hand, *hands):
    """The same moment of play with only these cards left."""
    return replace(hand, phase=replace(hand.phase, hands=tuple(map(parse_cards, hands))))


def when(hand, actions):
    """The hand after actions such as "0 bid 50; 1 pass"."""
    for text in actions.split(";"):
        hand = act(hand, parse_action(text, GAMES[hand.deal.game].kinds))
    return hand


def refusal(hand, action):
    with pytest.raises(Refused) as refused:
        when(hand, action)
    return refused.value.code
