"""What a player is found by, at the desk and in a list sorted by name."""

import re
import unicodedata
from functools import lru_cache
from itertools import islice, product

lazy from pypinyin import Style, pinyin

from application.roster.shapes import COMPOUND_SURNAMES, HAN
from domain.players import name_in

MOST_SPELLINGS = 12
CODE_LENGTH = 12

# Read otherwise as surnames than in everyday words.
_SURNAMES = dict(
    re.findall(
        r"(\w):(\w+)",
        "单:shan 曾:zeng 解:xie 仇:qiu 区:ou 查:zha 朴:piao 乐:yue 缪:miao 翟:zhai 盖:ge 覃:qin "
        "种:chong 繁:po 员:yun 召:shao 秘:bi 句:gou 折:she 尉:wei 柏:bai 长:chang 都:du",
    )
)
_PARTS = re.compile(rf"[{HAN}]|[a-z]+|\d+")


def card_code(player: str) -> str:
    """Made from the player's public id, so it proves nothing. It is all digits because a scanner
    types it, and a Chinese input method would swallow letters."""
    return str(int(player[1:], 16) % 10**CODE_LENGTH).zfill(CODE_LENGTH)


@lru_cache(maxsize=20_000)
def spellings(handle: str) -> tuple[str, ...]:
    """The name in lower-case Latin letters, a word or a syllable at a time. Likeliest first."""
    plain = unicodedata.normalize("NFKD", name_in(handle)).casefold()
    parts = _PARTS.findall("".join(c for c in plain if not unicodedata.combining(c)))
    surname = COMPOUND_SURNAMES.get("".join(parts[:2])) or _SURNAMES.get("".join(parts[:1]), "")
    readings = [_readings(part) for part in parts]
    for index, syllable in enumerate(surname.split()):
        readings[index] = tuple(dict.fromkeys((syllable, *readings[index])))
    # The surname varies fastest, so that the limit never cuts off one of its readings.
    choices = islice(product(*reversed(readings)), MOST_SPELLINGS)
    return tuple(" ".join(reversed(choice)) for choice in choices)


def name_order(handle: str) -> tuple[str, str, str, str]:
    """By pinyin, with each surname kept together."""
    spelling = spellings(handle)[0]
    return spelling.partition(" ")[0], handle[0].casefold(), spelling, handle


def initial(handle: str) -> str:
    letter = spellings(handle)[0][:1].upper()
    return letter if letter.isascii() and letter.isalpha() else "#"


@lru_cache(maxsize=10_000)
def _readings(part: str) -> tuple[str, ...]:
    return tuple(pinyin(part, style=Style.NORMAL, heteronym=True)[0][:3])
