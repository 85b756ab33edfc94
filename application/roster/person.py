"""One person's details, checked."""

import re
import unicodedata

from application.accounts.names import LONGEST_NAME, clean_name
from application.roster.model import LONGEST_NUMBER, LONGEST_PHONE, Listed, Row, at, place
from application.roster.shapes import COMPOUND_SURNAMES, HAN, PHONE, has_han, is_chinese_name
from domain.errors import Malformed
from domain.players import name_in

_WIDE = re.compile("[０-９Ａ-Ｚａ-ｚ＃]")
_PADDING = re.compile(rf"(?<=[{HAN}·])\s+(?=[{HAN}·])")
_BETWEEN = re.compile(r"[\s、，,;；/+&]+")
_NO_NAME = re.compile(r"[+(]?\d[\d\s().:/-]*|[\W_]{0,2}[-–—/.]+")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.I)
# What is left of a name that was saved in a Western code page.
_GARBLED = re.compile(rf"^[?\s]+$|\ufffd|[A-Za-z][{HAN}][a-z]|^[{HAN}][a-z]{{2,}} [A-Z]")


def person(row: Row, name: str, phone: str = "", number: str = "", note: str = "") -> Listed:
    for value, longest in ((phone, LONGEST_PHONE), (number, LONGEST_NUMBER)):
        if _ROUNDED.fullmatch(value):
            raise Malformed("list_digits_lost", **at(row, value))
        if len(value) > longest:
            raise Malformed("list_value_too_long", longest=longest, **at(row, value))
    return Listed(_name(row, name), phone, number, note[:80], row.line, row.sheet)


def clean_listed_name(typed: str) -> str:
    """As `clean_name`, but a list may say which namesake it means: 王芳#2."""
    name = name_in(typed)
    return clean_name(name) + typed[len(name) :]


def is_padded_name(words: list[str]) -> bool:
    """王 芳, 王 小明 and 欧阳 娜娜 are one name each."""
    single = sum(len(word) == 1 for word in words)
    spread = single >= len(words) - 1 or words[0] in COMPOUND_SURNAMES
    return spread and sum(map(len, words)) <= 4 and all(map(has_han, words))


def _name(row: Row, typed: str) -> str:
    if _GARBLED.search(typed):
        raise Malformed("list_bad_encoding", row=place(row.sheet, row.line))
    name = _WIDE.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), typed)
    words = _BETWEEN.split(name)
    if sum(map(is_chinese_name, words)) > 1 and not is_padded_name(words):
        raise Malformed("list_two_names", **at(row, typed))
    if _NO_NAME.fullmatch(name) or not name:
        raise Malformed("list_no_name", **at(row))
    if PHONE.search(name):  # Names are public.
        raise Malformed("list_not_a_name", **at(row, typed))
    try:
        return clean_listed_name(_PADDING.sub("", name))
    except Malformed:
        raise Malformed("list_bad_name", longest=LONGEST_NAME, **at(row, typed)) from None
