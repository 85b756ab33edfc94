"""The events that both games share.

An event's topic, field names and defaults are part of the stored format. To change them, add a
topic with the next number and keep reading the old one.
"""

from typing import ClassVar

from msgspec import Struct

from domain.actions import Action, Bid, Escape, Pass
from domain.cards import Cards

HouseRules = dict[str, str | int | bool]
Facts = dict[str, str | int]
Scores = tuple[int, ...]

NO_SCORES: Scores = (0, 0, 0, 0)


class Event(Struct, frozen=True, omit_defaults=True):
    topic: ClassVar[str]


class Placing(Struct, frozen=True):
    """Where in a tournament a hand is played. Rounds, tables and boards count from 1."""

    tournament: str
    round: int
    table: int
    board: int


class DealProof(Struct, frozen=True, omit_defaults=True):
    """What it takes to recompute a deal; see `domain.fair_deal`."""

    commitment: str
    label: str
    seed: str
    contributions: tuple[str, ...]
    secret: str | None = None  # A tournament reveals its own, after its last hand.


class Imported(Struct, frozen=True, omit_defaults=True):
    """What the record that a hand came from said of itself."""

    id: str | None = None
    played_at: str | None = None


class Dealt(Event, frozen=True):
    topic = "dealt.1"
    game: str
    rules: HouseRules
    rules_version: int
    first: int
    hands: tuple[Cards, ...]
    kitty: Cards
    players: tuple[str, ...] = ()
    rated: bool = True
    # Keeps the hashes of this stream from being guessed by trying possible cards.
    salt: str = ""
    proof: DealProof | None = None
    placing: Placing | None = None
    imported: Imported | None = None


class Move(Event, frozen=True):
    """The one event that each accepted action gives. Any others follow from it."""

    seat: int

    def action(self) -> Action:
        raise TypeError(f"{self.topic} does not name its action")


class BidMade(Move, frozen=True):
    topic = "bid.1"
    amount: int

    def action(self) -> Action:
        return Bid(self.seat, self.amount)


class Passed(Move, frozen=True):
    topic = "passed.1"

    def action(self) -> Action:
        return Pass(self.seat)


class BiddingEnded(Event, frozen=True):
    """The soloist (declarer or landlord) takes the kitty."""

    topic = "bidding_ended.1"
    soloist: int
    bid: int


class Escaped(Move, frozen=True):
    """The fine is `times` × `unit`, and takes the seat's score no lower than `floor`."""

    topic = "escaped.1"
    times: int
    unit: int
    floor: int | None = None

    @property
    def fine(self) -> int:
        return self.times * self.unit

    def action(self) -> Action:
        return Escape(self.seat)


class Abandoned(Event, frozen=True):
    """A director stopped the hand. It is settled with no score."""

    topic = "abandoned.1"
    director: str
    reason: str


class Settled(Event, frozen=True):
    """The soloist's opponents each score `multiple` × `unit`, and the soloist pays all three.

    `scores` is what is left after `fines`. `facts` are the game's reasons for the outcome.
    """

    topic = "settled.1"
    outcome: str
    scores: Scores
    soloist: int | None = None
    bid: int | None = None
    multiple: int = 0
    unit: int = 0
    facts: Facts = {}
    escapes: tuple[Escaped, ...] = ()
    fines: Scores = NO_SCORES
    redeal: bool = False


def one_against_three(
    outcome: str, soloist: int, bid: int, multiple: int, unit: int, facts: Facts
) -> Settled:
    each = multiple * unit
    scores = [each] * 4
    scores[soloist] = -3 * each
    return Settled(outcome, tuple(scores), soloist, bid, multiple, unit, facts)


SHARED_EVENTS = (Dealt, BidMade, Passed, BiddingEnded, Escaped, Abandoned, Settled)
