"""Anshan San Da Yi (鞍山三打一): one declarer plays tricks against three defenders."""

from domain.anshan.bidding import start
from domain.anshan.events import Buried, CardPlayed, TrumpNamed
from domain.anshan.reasons import key_moves, variations
from domain.anshan.rules import AnshanRules
from domain.anshan.scoresheet import scoresheet
from domain.cards import DECK
from domain.game import Game

ANSHAN = Game(
    id="anshan",
    rules_version=1,
    rules_type=AnshanRules,
    deck=DECK,
    hand_size=12,
    kinds=(),
    events=(Buried, TrumpNamed, CardPlayed),
    start=start,
    scoresheet=scoresheet,
    key_moves=key_moves,
    variations=variations,
)
