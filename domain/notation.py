"""Reading cards, actions and times as people type them."""

import re
import unicodedata
from datetime import datetime
from functools import lru_cache

from domain.actions import Action, Bid, Bury, Escape, NameTrump, Pass, Play
from domain.cards import BIG_JOKER, DECK, JOKERS, LITTLE_JOKER, SUITS, Card, Cards
from domain.errors import Malformed

_SUIT_SIGNS = str.maketrans("♠♥♣♦♤♡♧♢", "SHCDSHCD", "\ufe0e\ufe0f")  # Phones add U+FE0F.
_SEPARATORS = re.compile(r"[\s,、]+")
_CARDS = (
    {card: card for card in DECK}
    | {f"{card[0]}10": card for card in DECK if card[1] == "T" and card not in JOKERS}
    | {"小王": LITTLE_JOKER, "大王": BIG_JOKER}
)
_SEATS = {"0": 0, "1": 1, "2": 2, "3": 3}
_INTEGER = re.compile(r"[+-]?[0-9]{1,100}")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?(?:[T ]*(\d{1,2})(:.*))?")


def parse_cards(text: str) -> Cards:
    try:
        return tuple(map(_CARDS.__getitem__, text.split(" ")))
    except KeyError:
        return _cards(_words(text))


@lru_cache(maxsize=1 << 14)
def _parse_short_action(text: str, kinds: tuple[str, ...]) -> Action:
    return _action(_words(text), kinds)


def parse_action(text: str, kinds: tuple[str, ...]) -> Action:
    """`kinds` are those that the game lets a play name after `as`."""
    # The same few hundred short actions make up most of every record.
    return _parse_short_action(text, kinds) if len(text) < 20 else _action(_words(text), kinds)


def parse_time(text: str) -> datetime:
    """ISO 8601, or another year-first spelling. Without an offset the result has no zone."""
    spelled = unicodedata.normalize("NFKC", text).strip().upper()
    if parts := _YEAR_FIRST.fullmatch(spelled):
        year, month, day, hour, rest = parts.groups()
        spelled = f"{year}-{month:0>2}-{day:0>2}" + (f"T{hour:0>2}{rest}" if hour else "")
    try:
        moment = datetime.fromisoformat(spelled)
    except ValueError:
        raise Malformed("bad_time", text=excerpt(text)) from None
    if not 1900 <= moment.year < 3000:
        raise Malformed("bad_time", text=excerpt(text))
    return moment


def excerpt(text: str) -> str:
    """Enough of someone's text to point at it in a message."""
    shown = "".join(char if char.isprintable() else " " for char in text[:60])
    return shown if len(text) <= 60 else f"{shown}…"


def _words(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", text).upper().translate(_SUIT_SIGNS)
    return [word for word in _SEPARATORS.split(plain) if word]


def _card(word: str) -> Card:
    if word not in _CARDS:
        raise Malformed("unknown_card", text=excerpt(word))
    return _CARDS[word]


def _cards(words: list[str]) -> Cards:
    return tuple(map(_card, words))


def _action(words: list[str], kinds: tuple[str, ...]) -> Action:
    if len(words) < 2:
        raise Malformed("no_seat_and_verb")
    if words[0] not in _SEATS:
        raise Malformed("unknown_seat", text=excerpt(words[0]))
    seat = _SEATS[words[0]]
    match words[1:]:
        case ["PASS"]:
            return Pass(seat)
        case ["ESCAPE"]:
            return Escape(seat)
        case ["BID", amount]:
            if not _INTEGER.fullmatch(amount):
                raise Malformed("bid_not_integer", text=excerpt(amount))
            return Bid(seat, int(amount))
        case ["TRUMP", suit]:
            if suit not in SUITS:
                raise Malformed("unknown_suit", text=excerpt(suit))
            return NameTrump(seat, suit)
        case ["PLAY", *cards, "AS", kind] if cards:
            if not kinds:
                raise Malformed("kind_not_in_game")
            if kind.lower() not in kinds:
                raise Malformed("unknown_kind", text=excerpt(kind), known=", ".join(kinds))
            return Play(seat, _cards(cards), kind.lower())
        case ["PLAY", *cards] if cards:
            return Play(seat, _cards(cards))
        case ["BURY", *cards] if cards:
            return Bury(seat, _cards(cards))
        case ["PASS" | "ESCAPE" | "BID" | "TRUMP" | "PLAY" | "BURY" as verb, *_]:
            raise Malformed("wrong_arguments", verb=verb.lower())
    raise Malformed("unknown_verb", text=excerpt(words[1].lower()))
