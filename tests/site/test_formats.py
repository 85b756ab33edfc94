from fractions import Fraction
from zoneinfo import ZoneInfo

import pytest

from tests.clock import NEW_YEAR
from web.formats import signed, time_text


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0"),
        (100, "+100"),
        (-12_000, "−12,000"),
        (Fraction(29, 6), "+4.83"),
        (Fraction(-1, 2), "−0.5"),
        (Fraction(1_999, 2_000), "+1"),
        (Fraction(1, 300), "0"),
        (Fraction(-1, 300), "0"),
    ],
)
def test_scores_carry_their_sign(value, text):
    assert signed(value) == text


def test_times_are_in_the_clubs_zone_and_the_readers_language():
    assert time_text(NEW_YEAR, "when", ZoneInfo("Asia/Shanghai"), "zh") == "2027年1月1日 08:00"
    assert time_text(NEW_YEAR, "when", ZoneInfo("America/Toronto"), "en") == "31 Dec 2026, 19:00"
