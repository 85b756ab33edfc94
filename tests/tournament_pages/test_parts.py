"""Figures and pages of lists."""

from fractions import Fraction
from itertools import count

from hypothesis import example, given
from hypothesis import strategies as st

from web.formats import number
from web.tournaments.parts import figure, page_of


@given(st.fractions(-(10**7), 10**7, max_denominator=10**5))
@example(Fraction(29, 6))
@example(Fraction(-1, 200))
def test_a_figure_reads_like_its_score_and_keeps_it_exactly(score):
    shown = figure(score)
    assert (number(shown.rounded), Fraction(shown.exact)) == (number(score), score)


@given(st.integers(0, 160))
@example(100)
def test_pages_hold_everything_once_and_end_with_the_list(length):
    seen = []
    for page in (page_of(range(length), n, int) for n in count(1)):
        seen += page.items
        if not page.more:
            break
    assert seen == list(range(length))
    assert page.items or length == 0
