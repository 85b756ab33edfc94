"""An event's stored form: its 32-byte hash, then its JSON."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec
from eventsourcing import persistence
from msgspec import Raw, Struct

from application.log.topics import TOPICS
from domain.chain import NO_HASH, Agent, Entry, Stamped, link
from domain.errors import Refused
from domain.events import Event

HASH_SIZE = len(NO_HASH)

Encoded = list[tuple[str, bytes]]  # Topics and JSON.

_encode = msgspec.json.Encoder().encode


class Tip(Struct, frozen=True):
    """The end of a stream, where the next event joins it."""

    stream: str
    version: int = 0
    hash: bytes = NO_HASH


class StoredEvent(Struct, frozen=True, gc=False):
    """Passes for the library's own, which takes several times as long to make."""

    originator_id: str
    originator_version: int
    topic: str
    state: bytes


def chain(tip: Tip, events: Iterable[Stamped[Event]]) -> list[StoredEvent]:
    """The events encoded and hashed, ready to be committed after the tip."""
    return _linked(tip, [(stamped.event.topic, _encode(stamped)) for stamped in events])


def encoded(events: Iterable[Event]) -> Encoded:
    return [(event.topic, _encode(event)) for event in events]


def chain_encoded(tip: Tip, events: Encoded, at: int, by: Agent) -> list[StoredEvent]:
    stamped: Any = Stamped
    return _linked(tip, [(topic, _encode(stamped(Raw(json), at, by))) for topic, json in events])


def _linked(tip: Tip, bodies: Encoded) -> list[StoredEvent]:
    stream, previous, stored = tip.stream, tip.hash, []
    for version, (topic, body) in enumerate(bodies, tip.version + 1):
        previous = link(previous, stream, version, topic, body)
        stored.append(StoredEvent(stream, version, topic, previous + body))
    return stored


def decode(stored: StoredEvent | persistence.StoredEvent) -> Entry:
    stream, version = str(stored.originator_id), stored.originator_version
    return entry_from(0, stream, version, stored.topic, stored.state)


def entry_from(position: int, stream: str, version: int, topic: str, state: bytes) -> Entry:
    try:
        stamped = _decoder(topic).decode(state[HASH_SIZE:])
    except (KeyError, TypeError, ValueError, RecursionError, msgspec.DecodeError) as error:
        raise Refused("event_unreadable", stream=stream, version=version) from error
    return Entry(stream, version, stamped, state[:HASH_SIZE], position)


class ChainMapper(persistence.Mapper[str]):
    """Stands in for the library's mapper, whose topics are import paths that would change."""

    def __init__(self) -> None:
        pass  # Needs no transcoder.

    def to_domain_event(self, stored_event: persistence.StoredEvent) -> Any:
        return decode(stored_event)


@cache
def _decoder(topic: str) -> msgspec.json.Decoder[Stamped[Event]]:
    stamped: Any = Stamped
    return msgspec.json.Decoder(stamped[TOPICS[topic]])
