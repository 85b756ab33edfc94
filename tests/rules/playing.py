"""Seeded deals, and hands played out by bots or at random."""

from random import Random

from domain.bots import choose
from domain.events import Dealt
from domain.games import GAMES
from domain.hand import begin, decide, evolve, legal_actions
from domain.seats import SEATS, at_seat
from domain.view import view_of


def random_deal(game_id, seed, **rules):
    game, rng = GAMES[game_id], Random(seed)
    cards, size = tuple(rng.sample(game.deck, len(game.deck))), game.hand_size
    hands = tuple(cards[seat * size : (seat + 1) * size] for seat in SEATS)
    house_rules = game.house_rules(rules)
    return Dealt(
        game_id, house_rules, game.rules_version, rng.randrange(4), hands, cards[4 * size :]
    )


def act(hand, action):
    for event in decide(hand, action):
        hand = evolve(hand, event)
    return hand


def bot(hand):
    return choose(view_of(hand, hand.turn), legal_actions(hand, hand.turn))


def random_player(seed):
    rng = Random(seed)
    return lambda hand: rng.choice(legal_actions(hand, hand.turn))


def play_out(deal, players):
    """The finished hand and its actions. `players` choose for seats 0 to 3."""
    hand, actions = begin(deal), []
    while hand.settlement is None:
        actions.append(players[hand.turn](hand))
        hand = act(hand, actions[-1])
    return hand, tuple(actions)


def gain_over_random_play(game_id, seed, **rules):
    """One deal played twice against three bots: a seat's score as a bot, less that at random."""
    deal, seat = random_deal(game_id, seed, **rules), seed % 4
    as_bot, at_random = (
        play_out(deal, at_seat((bot,) * 4, seat, player))[0].settlement.scores[seat]
        for player in (bot, random_player(seed))
    )
    return as_bot - at_random
