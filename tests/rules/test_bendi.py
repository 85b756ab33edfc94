import pytest

from domain.view import view_of
from tests.rules.given import given, holding, refusal, when

SPELLED = {"l": "LJ", "b": "BJ"}


def cards(ranks):
    """Suits do not matter, so plays are written as ranks, with `l` and `b` for the jokers."""
    return " ".join(SPELLED.get(rank, f"S{rank}") for rank in ranks)


def landlord_leads(*hands, bid=3, **rules):
    hand = when(given("bendi", **rules), f"0 bid {bid}")
    if bid < 3:
        hand = when(hand, "1 pass; 2 pass; 3 pass")
    return holding(hand, *map(cards, hands)) if hands else hand


def play(seat, written):
    ranks, _, kind = written.partition(" ")
    return f"{seat} play {cards(ranks)} {kind}"


def before_leading(first, second="3", **rules):
    hands = (written.split()[0] + "9" for written in (first, second))
    return landlord_leads(*hands, "3", "3", **rules)


def after_leading(first, second="3", **rules):
    return when(before_leading(first, second, **rules), play(0, first))


def test_the_first_speaker_must_bid_and_later_bids_must_be_higher():
    hand = given("bendi")
    assert refusal(hand, "0 pass") == "must_bid"
    assert refusal(hand, "0 bid 4") == "bid_not_allowed"
    assert refusal(when(hand, "0 bid 2"), "1 bid 2") == "bid_not_allowed"


def test_two_jokers_must_bid_3_and_one_need_not():
    hand = when(given("bendi", ["", "BJ", "LJ BJ", ""]), "0 bid 1; 1 pass")
    assert refusal(hand, "2 pass") == "must_bid"
    assert refusal(hand, "2 bid 2") == "must_bid"
    assert refusal(hand, "2 bid 1") == "bid_not_allowed"
    assert when(hand, "2 bid 3").phase.name == "playing"


def test_the_kitty_is_shown_to_all_once_the_landlord_is_known():
    assert view_of(when(given("bendi"), "0 bid 1"), 0).kitty is None
    view = view_of(landlord_leads(), "public")
    assert (len(view.kitty), view.counts, view.turn) == (8, (33, 25, 25, 25), 0)


def test_a_seat_that_passed_may_play_when_its_turn_returns():
    hand = landlord_leads("39", "59", "49", "9")
    hand = when(hand, "0 play S3; 1 pass; 2 play S4; 3 pass; 0 pass; 1 play S5")
    assert view_of(hand, 0).table.to_beat.seat == 1


def test_after_three_passes_the_last_player_must_lead_and_may_lead_anything():
    hand = when(landlord_leads("339A", "4", "4", "4"), "0 play SA; 1 pass; 2 pass; 3 pass")
    assert refusal(hand, "0 pass") == "must_lead"
    assert when(hand, "0 play S3 S3").turn == 1


def test_ten_cards_or_fewer_raise_an_alarm():
    hand = landlord_leads("3456789TJQK", "3456789TJQ", "3", "3456789TJQKA")
    assert view_of(hand, "public").table.alarms == (1, 2)


def test_a_card_cannot_be_played_more_often_than_it_is_held():
    assert refusal(landlord_leads("39", "4", "4", "4"), "0 play S3 S3") == "card_not_held"


@pytest.mark.parametrize(
    "written",
    ["34", "34567", "3334", "3344", "333344", "33344455", "334466", "KKAA22", "3333 as pair"],
)
def test_what_is_no_play(written):
    assert refusal(before_leading(written), play(0, written)) == "not_a_combination"


def test_a_rank_appears_only_once_in_a_run():
    run = "".join(rank * 2 for rank in "A23456789TJQK")
    assert after_leading(run).turn == 1
    assert refusal(before_leading(run + "AA"), play(0, run + "AA")) == "not_a_combination"


def test_a_house_rule_asks_for_three_triples():
    hand = before_leading("333444555", min_triple_run=3)
    assert refusal(hand, play(0, "333444")) == "not_a_combination"
    assert when(hand, play(0, "333444555")).turn == 1


@pytest.mark.parametrize(
    "rising",
    [
        "3 T A 2 l b",
        "33 AA 22 ll bb",
        "333AA 44433 22233",
        "AA2233 223344 334455 QQKKAA",
        "AAA222 222333 KKKAAA",
        "334455667788 3333 2222 33333 22222222 llbb",
    ],
)
def test_each_play_beats_the_one_before_and_not_itself(rising):
    plays = rising.split()
    for index, higher in enumerate(plays[1:]):
        lower = plays[index]
        assert when(after_leading(lower, higher), play(1, higher)).turn == 2
        assert refusal(after_leading(higher, lower), play(1, lower)) == "does_not_beat"
        assert refusal(after_leading(lower, lower), play(1, lower)) == "does_not_beat"


@pytest.mark.parametrize(("first", "second"), [("3", "44"), ("334455", "44556677")])
def test_an_answer_needs_the_same_kind_and_card_count(first, second):
    assert refusal(after_leading(first, second), play(1, second)) == "does_not_beat"


@pytest.mark.parametrize(
    ("wild", "natural"),
    [
        ("222lb", "22222"),
        ("3llbb", "33333"),
        ("AA33l", "AAA33"),
        ("4455lb as pair_run", "445566"),
        ("3344lb", "333444"),
        ("KKAAlb as pair_run", "QQKKAA"),
        ("7b", "77"),
        ("lb", "ll"),
        ("lbb", "222"),
    ],
)
def test_jokers_take_the_highest_reading_and_stay_jokers_on_the_table(wild, natural):
    played, plain = (view_of(after_leading(one), 1).table.to_beat for one in (wild, natural))
    assert (played.kind, played.rank) == (plain.kind, plain.rank)
    assert " ".join(played.cards) == cards(wild.split()[0])


def test_cards_that_can_be_a_bomb_are_nothing_else():
    written = "222lb as triple_pair"
    assert refusal(before_leading(written), play(0, written)) == "not_a_combination"


def test_unnamed_cards_take_the_kind_that_was_led_and_a_named_kind_is_binding():
    hand = after_leading("223344", "3344lb")
    assert view_of(when(hand, play(1, "3344lb")), 0).table.to_beat.kind == "pair_run"
    assert refusal(hand, play(1, "3344lb as triple_run")) == "does_not_beat"


@pytest.mark.parametrize(
    ("bid", "rules", "unit"),
    [(1, {}, 1), (2, {"stake": 15}, 30), (3, {"stake": 50}, 100), (3, {"cap": 8}, 2)],
)
def test_the_unit_is_bid_times_stake_up_to_a_third_of_the_cap(bid, rules, unit):
    hand = landlord_leads("3333", "4", "4", "4", bid=bid, **rules)
    won = when(hand, play(0, "3333")).settlement  # The bomb changes nothing.
    lost = when(hand, "0 play S3; 1 pass; 2 play S4").settlement
    assert (won.outcome, won.scores) == ("landlord_won", (3 * unit, -unit, -unit, -unit))
    assert (lost.outcome, lost.scores) == ("landlord_lost", (-3 * unit, unit, unit, unit))


def test_the_remaining_cards_are_shown_at_the_end():
    hand = when(landlord_leads("3", "4", "5", "6"), "0 play S3")
    assert view_of(hand, "public").hands == ((), ("S4",), ("S5",), ("S6",))
    assert refusal(hand, "1 play S4") == "hand_over"


def test_escaping_costs_anyone_three_units():
    hand = landlord_leads(bid=2, stake=5)
    assert when(hand, "0 escape").settlement.scores == (-30, 0, 0, 0)
    assert when(hand, "2 escape").settlement.scores == (0, 0, -30, 0)


def test_until_the_bidding_ends_the_fine_is_that_of_a_bid_of_3():
    assert when(given("bendi", stake=5), "0 bid 1; 1 escape").settlement.scores == (0, -45, 0, 0)


def test_under_play_on_a_fine_stops_at_the_cap():
    hand = landlord_leads("3", "4", "4", "4", stake=100, after_escape="play_on")
    settled = when(hand, "1 escape; 0 play S3").settlement
    assert (settled.scores, settled.fines) == ((300, -300, -100, -100), (0, 200, 0, 0))
