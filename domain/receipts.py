"""A receipt: what the club signed about a hand or a standing, and the short code for it."""

import json
import unicodedata
from hashlib import sha256
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from domain.errors import Malformed

LARGEST_RECEIPT = 1_000_000
LATEST_TIME = 200_000_000_000_000  # Still a date that can be shown.

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 20
_MARK_BITS = 60
_CHECK_BITS = 10
_CHECK_PRIME = 1021  # Catches any one wrong character, and any two that are swapped.
_LOOKALIKES = str.maketrans("OIL", "011")

Hash = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]
Count = Annotated[int, Meta(ge=1, lt=2**53)]


class ReceiptLine(Struct, frozen=True, forbid_unknown_fields=True):
    """`score` is exact, like `-12` or `29/6`, and null in a hand that does not count."""

    name: str
    score: Annotated[str, Meta(pattern="^-?[0-9]{1,99}(/[1-9][0-9]{0,99})?$")] | None
    place: int | None


class Receipt(Struct, frozen=True, forbid_unknown_fields=True):
    """It is as of event `version` of `stream`, which has `hash`, and which seal `seal` covers."""

    format: Literal["sandayi receipt 1"]
    kind: Literal["hand", "standings"]
    subject: str  # The id of the hand or the tournament.
    title: str  # The hand's game, or the tournament's name.
    at: Annotated[int, Meta(ge=0, le=LATEST_TIME)]
    lines: tuple[ReceiptLine, ...]
    last_hash: Hash  # Of the subject's own stream, or of the event that entered a hall's hand.
    stream: str
    version: Count
    hash: Hash
    seal: Count
    count: Count
    digest: Hash
    code: str
    key: str = ""
    signature: str = ""

    def message(self) -> bytes:
        """What is signed. It survives any reformatting of the JSON."""
        fields = msgspec.to_builtins(self)
        del fields["signature"]
        text = json.dumps(fields, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        return text.encode()


def read_receipt(content: bytes) -> Receipt:
    if len(content) > LARGEST_RECEIPT:
        raise Malformed("not_a_receipt")
    try:
        return msgspec.json.decode(content.decode("utf-8-sig"), type=Receipt)
    except msgspec.DecodeError, UnicodeError, RecursionError:
        raise Malformed("not_a_receipt") from None


def code_for(seal: int, digest: str, subject: str, last_hash: str, event_hash: str) -> str:
    """The seal's number says where to look; the mark is what the club cannot make fit again."""
    text = "\n".join(("sandayi code 1", digest, subject, last_hash, event_hash))
    mark = int.from_bytes(sha256(text.encode()).digest()[:8]) >> 64 - _MARK_BITS
    value = (seal << _MARK_BITS | mark) << _CHECK_BITS
    value += -value % _CHECK_PRIME
    return _grouped("".join(ALPHABET[value >> 5 * n & 31] for n in reversed(range(CODE_LENGTH))))


def read_code(typed: str) -> tuple[str, int]:
    """The code as it is printed, and its seal's number. A slip of the finger is told apart here,
    so that it never passes for a rewritten history."""
    folded = unicodedata.normalize("NFKC", typed[:200]).upper().translate(_LOOKALIKES)
    characters = "".join(char for char in folded if char.isalnum())
    if len(characters) != CODE_LENGTH or not set(characters) <= set(ALPHABET):
        raise Malformed("code_misshapen", length=CODE_LENGTH)
    value = sum(ALPHABET.index(char) << 5 * n for n, char in enumerate(reversed(characters)))
    seal = value >> _MARK_BITS + _CHECK_BITS
    if value % _CHECK_PRIME or not seal:
        raise Malformed("code_mistyped")
    return _grouped(characters), seal


def _grouped(characters: str) -> str:
    return "-".join(characters[start : start + 4] for start in range(0, CODE_LENGTH, 4))
