import pytest

from domain.bots import choose
from domain.games import GAMES
from domain.hand import begin, legal_actions
from domain.seats import SEATS
from domain.view import view_of
from tests.rules.playing import bot, gain_over_random_play, play_out, random_deal, random_player

TABLES = [
    ("anshan", {"ladder": "50-70"}),
    ("anshan", {"ladder": "60-80"}),
    ("bendi", {"min_triple_run": 2}),
    ("bendi", {"min_triple_run": 3}),
]


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_a_bot_chooses_a_listed_action_wherever_random_play_has_led(game, rules):
    for seed in range(12):
        wander = random_player(seed)

        def checked(hand, wander=wander, seed=seed):
            choice = bot(hand)
            assert choice in legal_actions(hand, hand.turn)
            assert choice == bot(hand)
            return choice if (hand.turn + seed) % 2 else wander(hand)

        play_out(random_deal(game, seed, **rules), [checked] * 4)


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_outscores_random_play_with_the_same_cards(game):
    gains = [gain_over_random_play(game, seed) for seed in range(150)]
    better, worse = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
    assert better > 3 * worse


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_bots_make_varied_bids_and_win_about_half_of_them(game, rules):
    deals = [random_deal(game, seed, **rules) for seed in range(150)]
    settled = [play_out(deal, [bot] * 4)[0].settlement for deal in deals]
    played = [one for one in settled if one.soloist is not None]
    assert len(played) > 0.8 * len(deals)
    assert 0.4 < sum(one.scores[one.soloist] > 0 for one in played) / len(played) < 0.8
    assert len({one.bid for one in played}) >= 3


def test_a_bot_refuses_any_view_but_that_of_the_seat_in_turn():
    hand = begin(random_deal("anshan", 1))
    for viewer in {*SEATS, "public", "open"} - {hand.turn}:
        with pytest.raises(ValueError, match="seat in turn"):
            choose(view_of(hand, viewer), legal_actions(hand, hand.turn))
