"""Players. A *handle* is a name in the form that is unique in the club: a second 王芳 is 王芳#2."""

import re
import unicodedata

from domain.errors import Malformed
from domain.events import Event
from domain.ids import derived_id
from domain.notation import excerpt

LONGEST_HANDLE = 64
HOUSE_BOT_PREFIX = "机器人·"
STAND_IN_PREFIX = "替补·"

_NUMBERED = re.compile(r"(.+)#[0-9]+")


class PlayerAdded(Event, frozen=True):
    topic = "player.added.1"
    handle: str
    bot: bool = False


def clean_handle(typed: str) -> str:
    handle = " ".join(unicodedata.normalize("NFC", typed).split())
    unusable = any(unicodedata.category(char) in ("Cc", "Cs") for char in handle)
    if unusable or not 0 < len(handle) <= LONGEST_HANDLE:
        raise Malformed("bad_name", text=excerpt(typed), longest=LONGEST_HANDLE)
    return handle


def name_in(handle: str) -> str:
    numbered = _NUMBERED.fullmatch(handle)
    return numbered[1] if numbered else handle


def player_id(handle: str) -> str:
    """Derived from the handle, so that the log itself refuses a second player with one handle."""
    return derived_id("p", handle)


def house_bot(number: int) -> str:
    """The handle of a bot that fills an empty seat."""
    return f"{HOUSE_BOT_PREFIX}{number}"


def stand_in(number: int) -> str:
    """The handle under which anyone at hand fills an empty seat in a hall."""
    return f"{STAND_IN_PREFIX}{number}"
