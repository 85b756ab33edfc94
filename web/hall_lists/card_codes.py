"""The QR codes on players' cards, hundreds to a page.

A QR code holds digits in threes, each three as ten bits. With its size and mask fixed, each bit
flips the same modules whatever the others are. So segno encodes each bit once, and a card is the
exclusive or of its bits' flips, which takes a fifth of the time of encoding and drawing it afresh.
"""

import re
from functools import cache

import segno

from application.roster.finding import CODE_LENGTH

SIDE = 21  # Modules, in the smallest QR code.

_ROW = SIDE + 1  # A light module ends each row, so that no stroke runs on into the next.
_DARK = re.compile(b"\1+")
_ZEROS = "0" * CODE_LENGTH


def qr_image(code: str) -> str:
    """An SVG image, as the address for an `img`."""
    modules = blank = _modules(_ZEROS)
    for start in range(0, CODE_LENGTH, 3):
        three = int(code[start : start + 3])
        for bit in range(three.bit_length()):
            if three >> bit & 1:
                modules ^= blank ^ _with_only(start, bit)
    runs = (run.span() for run in _DARK.finditer(modules.to_bytes(SIDE * _ROW)))
    strokes = "".join([f"M{left % _ROW} {left // _ROW}h{right - left}" for left, right in runs])
    svg = f"svg xmlns='http://www.w3.org/2000/svg' viewBox='0 -.5 {SIDE} {SIDE}'"
    return f"data:image/svg+xml,%3C{svg}%3E%3Cpath stroke='black' d='{strokes}'/%3E%3C/svg%3E"


@cache
def _with_only(start: int, bit: int) -> int:
    return _modules(f"{_ZEROS[:start]}{1 << bit:03}{_ZEROS[start + 3 :]}")


@cache
def _modules(digits: str) -> int:
    """A byte for each module, row after row."""
    matrix = segno.make_qr(digits, error="h", version=1, mask=2).matrix
    return int.from_bytes(b"".join(row + b"\0" for row in matrix))
