"""Hands played with real cards. They have no stream of their own: the tournament's holds them."""

from typing import Literal

from msgspec import Struct

from domain.cards import Cards
from domain.events import Event, Placing, Settled
from domain.reports import Report
from tournaments.docket import Remark

PaperSource = Literal["confirmed", "desk", "disputed"]
Source = Literal["online", "imported", PaperSource]


class Claim(Struct, frozen=True):
    """A player's entry, waiting for the other side. `number` rises if its author changes it."""

    number: int
    author: str
    players: tuple[str, ...]
    report: Report


class Dissent(Struct, frozen=True):
    """Another player's version of a hand. It becomes a case as soon as the hand is open."""

    report: Report
    remark: Remark


class CardRecord(Struct, frozen=True):
    """The deal, and the actions as a hand record spells them."""

    first: int
    hands: tuple[Cards, ...]
    kitty: Cards
    actions: tuple[str, ...]


class HandClaimed(Event, frozen=True):
    topic = "tournament.hand_claimed.1"
    table: int
    claim: Claim


class HandEntered(Event, frozen=True):
    """`witness` confirmed it. With `again` the board is dealt afresh."""

    topic = "tournament.hand_entered.1"
    hand: str
    game: str
    placing: Placing
    players: tuple[str, ...]
    report: Report
    settled: Settled
    again: bool
    at: int
    author: str
    witness: str | None = None
    dissent: Dissent | None = None

    @property
    def source(self) -> PaperSource:
        return "confirmed" if self.witness else "disputed" if self.dissent else "desk"


class TablesStopped(Event, frozen=True):
    """The desk says that these tables played no more than has been entered."""

    topic = "tournament.tables_stopped.1"
    tables: tuple[int, ...]


class RecordAttached(Event, frozen=True):
    topic = "tournament.record_attached.1"
    hand: str
    author: str
    record: CardRecord


PAPER_EVENTS = (HandClaimed, HandEntered, TablesStopped, RecordAttached)


class Paper(Struct, frozen=True):
    """`report` and `settled` are as entered, or as the latest correction of the facts has them.

    `record_gives` are the facts that the record was checked against, and `record_outdated` says
    that they have been corrected since.
    """

    entered: HandEntered
    report: Report
    settled: Settled
    record: CardRecord | None = None
    record_gives: Report | None = None
    record_outdated: bool = False

    def __hash__(self) -> int:
        """Rounds are keys of caches, and a settlement's facts cannot be hashed."""
        return hash(self.entered.hand)
