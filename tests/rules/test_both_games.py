import pytest

from domain.games import GAMES
from domain.titles import next_title, title_for
from tests.rules.given import given, holding, refusal, when

TITLES = """60 乞丐 160 佃农 320 流浪汉 560 包身工 920 短工 1400 长工 2080 贫农 3200 中农 4800 富农
7200 地主 10800 土财主 16000 大地主 27200 大财主 48000 恶霸地主 80000 恶霸财主 136000 奴隶主
240000 大奴隶主 400000 地方豪强 1000000 诸侯"""


@pytest.mark.parametrize("game", GAMES)
def test_by_default_an_escape_out_of_turn_ends_the_hand_and_pays_nobody(game):
    hand = when(given(game), "2 escape")
    assert hand.settlement.outcome == "escaped"
    assert [score != 0 for score in hand.settlement.scores] == [False, False, True, False]
    assert refusal(hand, "1 escape") == "hand_over"


@pytest.mark.parametrize("game", GAMES)
def test_under_play_on_the_hand_goes_on_and_a_seat_escapes_only_once(game):
    hand = when(given(game, after_escape="play_on"), "0 escape")
    assert hand.turn == 0
    assert refusal(hand, "0 escape") == "already_escaped"


def test_under_play_on_the_fine_stands_as_it_was_at_the_escape():
    hand = when(given("bendi", after_escape="play_on"), "0 escape; 0 bid 1; 1 pass; 2 pass; 3 pass")
    hand = when(holding(hand, "S3", "S4", "S5", "S6"), "1 escape; 0 play S3")
    assert hand.settlement.scores == (3 - 9, -1 - 3, -1, -1)


def test_a_fine_is_paid_even_if_the_hand_is_passed_out():
    hand = when(given("anshan", after_escape="play_on"), "1 escape; 0 pass; 1 pass; 2 pass; 3 pass")
    assert (hand.settlement.outcome, hand.settlement.scores) == ("passed_out", (0, -45, 0, 0))


def test_each_title_starts_exactly_at_its_figure():
    words, below = TITLES.split(), "农奴"
    assert title_for(-1_000) == title_for(0) == below
    for figure, title in zip(map(int, words[::2]), words[1::2], strict=True):
        assert (title_for(figure - 1), title_for(figure)) == (below, title)
        assert next_title(figure - 1) == (figure, title)
        below = title
    assert next_title(1_000_000) is None
