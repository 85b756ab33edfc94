"""What a client can send."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from domain.errors import Malformed
from domain.notation import excerpt

LONGEST_COMMAND = 1_024

CommandId = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,40}\Z")]


class _Identified(Struct, frozen=True):
    id: CommandId


class Command(_Identified, frozen=True, tag=str.lower, tag_field="type"):
    pass


class Move(Command, frozen=True):
    hand: str
    version: int
    move: str
    ask_kind: bool = False


class Leave(Command, frozen=True):
    """`hand` and `fine` are those that the player was shown."""

    hand: str | None = None
    fine: int | None = None


class Hint(Command, frozen=True):
    pass


class Auto(Command, frozen=True):
    on: bool


class Press(Command, frozen=True):
    button: str


class Ready(Command, frozen=True):
    commitment: str
    words: str = ""


class Ping(Command, frozen=True):
    pass


AnyCommand = Move | Leave | Hint | Auto | Press | Ready | Ping

_decode = msgspec.json.Decoder(AnyCommand).decode
_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


def read_command(text: str | bytes) -> AnyCommand:
    try:
        command: AnyCommand = _decode(text)
    except _UNREADABLE as error:
        raise Malformed("bad_command", detail=excerpt(str(error))) from None
    return command


def id_in(text: str | bytes) -> str | None:
    """So that even a faulty command is answered by its id, if it has one."""
    try:
        return msgspec.json.decode(text, type=_Identified).id
    except _UNREADABLE:
        return None
