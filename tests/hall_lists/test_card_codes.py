import re

import segno
from hypothesis import example, given
from hypothesis import strategies as st

from application.roster.finding import CODE_LENGTH
from web.hall_lists.card_codes import qr_image


@given(st.text("0123456789", min_size=CODE_LENGTH, max_size=CODE_LENGTH))
@example("999512000511")
def test_a_cards_code_is_the_one_that_the_library_would_draw(code):
    strokes = (map(int, one) for one in re.findall(r"M(\d+) (\d+)h(\d+)", qr_image(code)))
    drawn = {(x + step, y) for x, y, length in strokes for step in range(length)}

    matrix = segno.make_qr(code, error="h", mask=2).matrix
    assert drawn == {(x, y) for y, row in enumerate(matrix) for x, dark in enumerate(row) if dark}
