"""Stored hands, for anyone who may see them."""

from collections.abc import Callable
from hashlib import sha256
from typing import cast

import msgspec
from msgspec import Struct

from application.log.store import Store
from domain.chain import Entry, Stamped
from domain.errors import Refused
from domain.events import Dealt, Event, HouseRules, Settled
from domain.hand import Hand, begin, evolve
from domain.verdict import judge
from projections.hands import HandSummary
from projections.reads import Reads
from tournaments.dealing import record_from
from tournaments.paper import Paper
from tournaments.state import Result, Tournament

Find = Callable[[str], Tournament]


class HandHistory(Struct, frozen=True):
    """An open hand: what the read models say of it, and its events from the deal on.

    A hand played with real cards has `paper`, and no `entries` unless a record was attached.
    """

    summary: HandSummary
    entries: list[Entry]
    rules: HouseRules
    settled: Settled  # As played, or as first entered.
    paper: Paper | None = None

    @property
    def deal(self) -> Dealt:
        if not self.entries:
            raise Refused("hand_has_no_cards")
        return cast(Dealt, self.entries[0].event)


def open_hand(reads: Reads, store: Store, tournament: Find, hand: str) -> HandHistory:
    """The only way to a stored hand's cards. One that is not open is as good as missing."""
    summary = reads.hands.get(hand)
    if summary is None:
        raise Refused("not_found")
    return history_of(store, tournament, summary)


def history_of(store: Store, tournament: Find, summary: HandSummary) -> HandHistory:
    if summary.source == "online" or summary.placing is None:
        entries = store.read(summary.id)
        if not entries or not isinstance(settled := entries[-1].event, Settled):
            raise Refused("event_missing", stream=summary.id, version=len(entries) + 1)
        return HandHistory(summary, entries, cast(Dealt, entries[0].event).rules, settled)
    t = tournament(summary.placing.tournament)
    result = t.find(summary.id)[2]
    paper = cast(Paper, result.paper)
    return HandHistory(
        summary, _attached(t, result, paper), t.plan.rules, paper.entered.settled, paper
    )


def _attached(t: Tournament, result: Result, paper: Paper) -> list[Entry]:
    """The entries that the hand's own stream would hold, had its record been imported."""
    if paper.record is None:
        return []
    record = record_from(t, result, paper.record)
    events = [record.deal, *judge(record).events]
    digest = sha256(msgspec.json.encode(events)).digest()
    stamps = (Stamped(event, result.at, "import") for event in events)
    return [Entry(result.hand, n, stamp, digest) for n, stamp in enumerate(stamps, 1)]


def evolve_hand(hand: Hand | None, event: Event) -> Hand | None:
    """A hand's stream is empty until the deal."""
    return begin(cast(Dealt, event)) if hand is None else evolve(hand, event)
