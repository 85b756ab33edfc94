"""Who plays in the demo, and how."""

from itertools import count, islice
from random import Random

from application.tables.live import bot_move
from domain.actions import Action, Escape
from domain.hand import Hand, legal_actions
from domain.players import player_id

DIRECTOR = "演示裁判"
# A bot plays this seat too, but it has an account, so that a visitor has hands to call their own.
PLAYER = "演示玩家"

_PLANTS = (
    "青松 翠竹 红梅 幽兰 秋菊 白桦 银杏 丁香 海棠 芙蓉 "
    "玉桂 紫藤 香樟 梧桐 木棉 山茶 水杉 石榴 月季 杜鹃"
)
SLIP_CHANCE = 0.04


def bot_handles(wanted: int) -> list[str]:
    names = (f"{plant}{round or ''}" for round in count() for plant in _PLANTS.split())
    return list(islice(names, wanted))


def demo_move(hand: Hand) -> Action:
    """Bots that never slipped would all tie at duplicate. The demo's player escapes once."""
    deal, seat, phase = hand.deal, hand.phase.turn, hand.phase
    if phase.name != "playing" or deal.placing is None or deal.proof is None:
        return bot_move(hand)
    opening_hand = (deal.game, deal.placing.round, deal.placing.board) == ("anshan", 1, 1)
    if opening_hand and deal.players[seat] == player_id(PLAYER) and len(phase.hands[seat]) == 8:
        return bot_move(hand) if hand.escapes else Escape(seat)
    luck = Random(f"{deal.proof.seed} {deal.players[seat]} {[len(h) for h in phase.hands]}")
    if luck.random() < SLIP_CHANCE:
        cheapest = legal_actions(hand, seat)[:3]
        return cheapest[int(luck.random() * len(cheapest))]
    return bot_move(hand)
