"""An event's stored form: its 32-byte hash, then its JSON."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec
from eventsourcing.persistence import Mapper, StoredEvent
from msgspec import Struct

from application.log.topics import TOPICS
from domain.chain import NO_HASH, Entry, Stamped, link
from domain.errors import Refused
from domain.events import Event

HASH_SIZE = len(NO_HASH)

_encode = msgspec.json.Encoder().encode


class Tip(Struct, frozen=True):
    """The end of a stream, where the next event joins it."""

    stream: str
    version: int = 0
    hash: bytes = NO_HASH


def chain(tip: Tip, events: Iterable[Stamped[Event]]) -> list[StoredEvent]:
    """The events encoded and hashed, ready to be committed after the tip."""
    stream, previous, stored = tip.stream, tip.hash, []
    for version, stamped in enumerate(events, tip.version + 1):
        topic, body = stamped.event.topic, _encode(stamped)
        previous = link(previous, stream, version, topic, body)
        stored.append(StoredEvent(stream, version, topic, previous + body))
    return stored


def decode(stored: StoredEvent, position: int = 0) -> Entry:
    stream, version = str(stored.originator_id), stored.originator_version
    try:
        stamped = _decoder(stored.topic).decode(stored.state[HASH_SIZE:])
    except (KeyError, TypeError, ValueError, RecursionError, msgspec.DecodeError) as error:
        raise Refused("event_unreadable", stream=stream, version=version) from error
    return Entry(stream, version, stamped, stored.state[:HASH_SIZE], position)


class ChainMapper(Mapper[str]):
    """Stands in for the library's mapper, whose topics are import paths that would change."""

    def __init__(self) -> None:
        pass  # Needs no transcoder.

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        return decode(stored_event)


@cache
def _decoder(topic: str) -> "msgspec.json.Decoder[Stamped[Event]]":
    stamped: Any = Stamped
    return msgspec.json.Decoder(stamped[TOPICS[topic]])
