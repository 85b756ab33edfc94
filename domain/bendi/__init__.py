"""Bendi Dou Dizhu (本地斗地主): a landlord and three peasants race to shed two decks."""

from domain.bendi.bidding import start
from domain.bendi.combinations import KINDS
from domain.bendi.events import CardsPlayed
from domain.bendi.reasons import key_moves, stakes_to_try, variations
from domain.bendi.rules import BendiRules
from domain.bendi.scoresheet import scoresheet
from domain.cards import DECK
from domain.game import Game

BENDI = Game(
    id="bendi",
    rules_version=1,
    rules_type=BendiRules,
    deck=DECK * 2,
    hand_size=25,
    kinds=KINDS,
    events=(CardsPlayed,),
    start=start,
    scoresheet=scoresheet,
    key_moves=key_moves,
    variations=variations,
    figures_to_try=stakes_to_try,
    stake_rule="stake",
    draws_first_bidder=True,
)
