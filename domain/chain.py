"""An event's place in the log, and the hash that ties it to the one before."""

from hashlib import sha256
from typing import Literal

from msgspec import Struct

from domain.events import Event

NO_HASH = bytes(32)

# Who made an event. Everything that a director or a player asks for is by a `person`.
Agent = Literal["person", "clock", "bot", "import", "system"]


class Stamped[E: Event](Struct, frozen=True, omit_defaults=True):
    """An event as it is stored. `at` counts milliseconds from 1970, in UTC."""

    event: E
    at: int
    by: Agent
    who: str | None = None  # The player's id, where the event does not imply it.
    command: str | None = None


class Entry(Struct, frozen=True):
    """A stored event. Versions count from 1 in each stream."""

    stream: str
    version: int
    stamped: Stamped[Event]
    hash: bytes
    position: int = 0  # In the whole log; known only when read from there.

    @property
    def event(self) -> Event:
        return self.stamped.event


def agent_for(who: str | None) -> Agent:
    """Of a command that the program itself may give too, with no `who`."""
    return "person" if who else "system"


def link(previous: bytes, stream: str, version: int, topic: str, body: bytes) -> bytes:
    return sha256(
        b"%b%b\n%d\n%b\n%b" % (previous, stream.encode(), version, topic.encode(), body)
    ).digest()
