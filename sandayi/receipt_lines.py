"""A receipt's lines on a terminal."""

from collections.abc import Sequence

from domain.receipts import Receipt, ReceiptLine
from sandayi.console import print_table
from web.i18n import N_, Language, translate
from web.wording.receipts import score_text, title_of

_HEADINGS = (N_("Place"), N_("Player"), N_("Points"))


def print_lines(receipt: Receipt, lines: Sequence[ReceiptLine], lang: Language) -> None:
    """Someone else's file may hold anything, so control characters are not passed on."""
    first = 0 if receipt.kind == "standings" else 1
    headings = [translate(lang, heading) for heading in _HEADINGS]
    rows = [(line.place or "–", plain(line.name), score_text(line))[first:] for line in lines]
    print_table(headings[first:], rows, plain(title_of(receipt, lang)))


def plain(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)
