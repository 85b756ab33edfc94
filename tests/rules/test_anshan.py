import pytest

from domain.actions import Bid
from domain.anshan.order import points_in
from domain.anshan.rules import AnshanRules
from domain.anshan.scoring import settle
from domain.cards import DECK
from domain.hand import legal_actions
from domain.view import view_of
from tests.rules.given import given, holding, refusal, when

KITTY = "D3 D4 D5 D6 D7 DK"
BURY = f"0 bury {KITTY}"


def declared(bid=50, **rules):
    hand = when(given("anshan", kitty=KITTY, **rules), f"0 bid {bid}")
    return when(hand, "1 pass; 2 pass; 3 pass") if hand.phase.name == "bidding" else hand


def spades_are_trumps(*hands, **rules):
    return holding(when(declared(**rules), f"{BURY}; 0 trump S"), *hands)


def one_trick(cards, **rules):
    """The last trick of a hand, led by the declarer."""
    plays = ";".join(f"{seat} play {card}" for seat, card in enumerate(cards.split()))
    return when(spades_are_trumps(*cards.split(), **rules), plays)


def bids_open_to(hand):
    return [bid.amount for bid in legal_actions(hand, hand.turn) if isinstance(bid, Bid)]


def test_the_dealer_bids_first():
    assert refusal(given("anshan"), "1 bid 50") == "not_your_turn"


@pytest.mark.parametrize(
    ("rules", "openings"), [({}, [50, 50, 60, 70]), ({"ladder": "60-80"}, [60, 60, 65, 70])]
)
def test_the_lowest_opening_rises_as_seats_pass(rules, openings):
    hand = given("anshan", **rules)
    for seat, lowest in enumerate(openings):
        assert bids_open_to(hand)[0] == lowest
        assert refusal(hand, f"{seat} bid {lowest - 5}") == "bid_not_allowed"
        hand = when(hand, f"{seat} pass")


def test_once_someone_has_bid_any_higher_rung_is_allowed():
    hand = when(given("anshan"), "0 bid 50; 1 pass; 2 pass")
    assert bids_open_to(hand) == [55, 60, 65, 70]
    assert refusal(hand, "3 bid 57") == "bid_not_allowed"


def test_the_top_bid_ends_the_bidding_at_once():
    hand = when(given("anshan"), "0 bid 50; 1 bid 70")
    assert (hand.phase.name, hand.turn, len(hand.phase.hands[1])) == ("burying", 1, 18)


def test_four_passes_end_the_hand_with_no_score_and_a_new_deal():
    settled = when(given("anshan"), "0 pass; 1 pass; 2 pass; 3 pass").settlement
    assert (settled.outcome, settled.scores, settled.redeal) == ("passed_out", (0, 0, 0, 0), True)


@pytest.mark.parametrize("ladder", ["50-70", "60-80"])
def test_the_kitty_is_shown_below_70_only(ladder):
    shown, hidden = declared(65, ladder=ladder), declared(70, ladder=ladder)
    assert set(view_of(shown, "public").kitty) == set(KITTY.split())
    assert view_of(hidden, 1).kitty is None
    assert set(view_of(hidden, 0).kitty) == set(KITTY.split())


def test_the_declarer_buries_six_held_cards_before_naming_trumps():
    hand = declared()
    assert refusal(hand, "0 trump S") == "wrong_phase"
    assert refusal(hand, "0 pass") == "wrong_phase"
    assert refusal(hand, "0 bury D3 D4") == "wrong_card_count"
    assert refusal(hand, "0 bury D3 D3") == "card_not_held"


def test_only_the_declarer_sees_the_buried_cards_until_the_hand_is_over():
    hand = when(declared(), f"{BURY}; 0 trump S")
    assert set(view_of(hand, 0).table.buried) == set(KITTY.split())
    assert view_of(hand, 1).table.buried is None
    assert set(view_of(one_trick("HA H3 H4 H6"), 1).table.buried) == set(KITTY.split())


def test_a_2_or_a_joker_follows_trumps_and_not_its_printed_suit():
    hand = spades_are_trumps("HA S3", "H2 H3", "H4 C3", "C4 C5")
    assert refusal(when(hand, "0 play HA"), "1 play H2") == "must_follow_suit"
    assert refusal(when(hand, "0 play S3"), "1 play H3") == "must_follow_suit"
    void = spades_are_trumps("HA S3", "H2 C7", "H4 C3", "C4 C5")
    assert when(void, "0 play HA; 1 play C7").turn == 2


@pytest.mark.parametrize(
    ("cards", "winner"),
    [
        ("S2 LJ BJ H2", 2),
        ("H2 S2 LJ SA", 2),
        ("H2 C2 S2 SA", 2),
        ("SA D2 H2 C2", 1),  # Of equal 2s, the first played.
        ("HA HK S3 CA", 2),
        ("H3 CA DA H4", 3),
        ("H9 HT HJ H8", 2),
    ],
)
def test_who_wins_a_trick(cards, winner):
    assert view_of(one_trick(cards), 0).table.tricks[-1].winner == winner


def test_the_deck_holds_100_points():
    assert points_in(DECK) == 100
    assert points_in(("S5", "HT", "CK", "DA", "BJ")) == 25


@pytest.mark.parametrize(
    ("points", "last_trick", "outcome", "each"),
    [
        (70, "trump", "trump_dig_kang", 5),
        (70, "plain", "plain_dig_kang", 4),
        (65, "trump", "trump_dig", 3),
        (0, "plain", "plain_dig", 2),
        (70, "declarer", "kang", 2),
        (45, "declarer", "set", 1),
        (40, "declarer", "made", -1),
        (0, "declarer", "shutout", -3),
    ],
)
def test_each_row_of_the_score_table_at_a_bid_of_60(points, last_trick, outcome, each):
    settled = settle(AnshanRules(), 1, 60, points, 20, last_trick)
    assert (settled.outcome, settled.scores) == (outcome, (3 * each, -9 * each, 3 * each, 3 * each))


@pytest.mark.parametrize(
    ("ladder", "kang_by_bid"),
    [
        ("50-70", {50: 70, 55: 70, 60: 70, 65: 70, 70: 50}),
        ("60-80", {60: 90, 65: 80, 70: 70, 75: 60, 80: 50}),
    ],
)
def test_each_bid_has_its_base_score_and_thresholds(ladder, kang_by_bid):
    rules = AnshanRules(ladder=ladder)
    for base, (bid, kang) in enumerate(kang_by_bid.items(), 1):
        for points, multiple in [(100 - bid, -1), (105 - bid, 1), (kang - 5, 1), (kang, 2)]:
            assert settle(rules, 0, bid, points, 0, "declarer").scores[1] == multiple * base


def test_a_shutout_means_no_points_even_if_a_defender_won_a_trick():
    hand = spades_are_trumps("H3 S3", "HA C3", "H4 C4", "H6 C6")
    hand = when(hand, "0 play H3; 1 play HA; 2 play H4; 3 play H6")
    hand = when(hand, "1 play C3; 2 play C4; 3 play C6; 0 play S3")
    assert hand.settlement.outcome == "shutout"


def test_a_dig_is_classed_by_the_winning_card_and_needs_no_points():
    assert one_trick("H3 HA C3 H4").settlement.outcome == "plain_dig"
    assert one_trick("H3 HA C2 H4").settlement.outcome == "trump_dig"


@pytest.mark.parametrize(
    ("kitty_points", "cards", "points"),
    [(False, "H3 HK C3 H4", 10), (True, "H3 HK C3 H4", 25), (True, "HA HK C3 H4", 0)],
)
def test_buried_points_count_once_after_a_dig_by_house_rule(kitty_points, cards, points):
    settled = one_trick(cards, kitty_points=kitty_points).settlement
    assert settled.facts["defender_points"] == points


def test_escaping_during_the_bidding_costs_45():
    hand = when(given("anshan", escape_unit="bid"), "0 bid 50; 3 escape")
    assert hand.settlement.scores == (0, 0, 0, -45)


@pytest.mark.parametrize(("rules", "unit"), [({}, 2), ({"escape_unit": "bid"}, 55)])
def test_escaping_later_costs_a_defender_9_units_and_the_declarer_18(rules, unit):
    hand = declared(55, **rules)
    assert when(hand, "2 escape").settlement.scores == (0, 0, -9 * unit, 0)
    assert when(hand, "0 escape").settlement.scores == (-18 * unit, 0, 0, 0)
