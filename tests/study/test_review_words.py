"""A review is told in outcomes, and names the card on which the hand turned."""

from domain.anshan.review import Mistake, Review
from domain.events import NO_SCORES, Settled
from web.wording.review import ReviewWords


def told(*values, exact_from=1, ladder="50-70", language="en"):
    """A bid of 60, in which the cards of tricks 1, 2 and so on led from one value to the next."""
    mistakes = tuple(
        Mistake(4 * trick, trick, trick % 4, "S3", "BJ", values[trick - 1], values[trick])
        for trick in range(1, len(values))
    )
    review, settled = Review((), exact_from, mistakes), Settled("made", NO_SCORES, 0, 60)
    return ReviewWords(review, {"ladder": ladder}, settled, "ABCD", language)


def test_the_last_card_that_changed_the_winner_is_named():
    assert told(9, -9, 9, 27).verdict() == [
        "The hand turned in trick 2, when C played the 3 of Spades.",
        "Best play from trick 1 gives: Contract made (declarer +9).",
    ]


def test_a_card_that_only_changed_the_margin_is_not_blamed():
    assert (
        told(-9, -27).verdict()[0] == "No card in those tricks changed who won, only by how much."
    )
    assert told(-9).verdict() == ["No card in those tricks changed the result."]


def test_best_play_is_told_only_from_where_it_is_exact():
    assert told(9, -9, -27, exact_from=2).verdict()[1].endswith("set (declarer −9).")
    assert len(told(9, -9, exact_from=2).verdict()) == 1
    assert told(9, exact_from=None).verdict() == []


def test_outcomes_follow_the_ladder_and_equal_ones_are_named_together():
    words = told(9, -6, ladder="60-80", language="zh")
    assert "光牌（庄家 +9）变为副牌扣底/上炕（庄家 −6）" in words.mistake(*words.review.mistakes)
