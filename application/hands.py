"""Stored hands, for anyone who may see them."""

from typing import cast

from msgspec import Struct

from application.log.store import Store
from domain.chain import Entry
from domain.errors import Refused
from domain.events import Dealt, Event
from domain.hand import Hand, begin, evolve
from projections.hands import HandSummary
from projections.reads import Reads


class HandHistory(Struct, frozen=True):
    """An open hand: what the read models say of it, and its events from the deal on."""

    summary: HandSummary
    entries: list[Entry]

    @property
    def deal(self) -> Dealt:
        return cast(Dealt, self.entries[0].event)


def open_hand(reads: Reads, store: Store, hand: str) -> HandHistory:
    """The only way to a stored hand's cards. One that is not open is as good as missing."""
    summary = reads.hands.get(hand)
    if summary is None:
        raise Refused("not_found")
    return HandHistory(summary, store.read(hand))


def evolve_hand(hand: Hand | None, event: Event) -> Hand | None:
    """A hand's stream is empty until the deal."""
    return begin(cast(Dealt, event)) if hand is None else evolve(hand, event)
