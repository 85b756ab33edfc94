"""A tournament's events. Times are milliseconds from 1970."""

from typing import Literal

from domain.events import Event, Scores
from domain.ledger import Crediting
from tournaments.docket import DOCKET_EVENTS
from tournaments.paper import PAPER_EVENTS
from tournaments.plan import Plan

Seated = tuple[str, ...]  # Four players' ids, by seat.
Departure = Literal["withdrawn", "no_show", "disqualified"]
CancelCause = Literal["director", "too_few_players", "series_changed"]


class Announced(Event, frozen=True):
    """Every deal and draw follows from `secret`. Until play ends only its commitment is shown."""

    topic = "tournament.announced.1"
    id: str
    plan: Plan
    starts_at: int
    secret: str
    series: str | None = None


class Replanned(Event, frozen=True):
    topic = "tournament.replanned.1"
    plan: Plan
    starts_at: int


class RegistrationOpened(Event, frozen=True):
    topic = "tournament.registration_opened.1"


class CheckInOpened(Event, frozen=True):
    topic = "tournament.check_in_opened.1"


class Entered(Event, frozen=True):
    topic = "tournament.entered.1"
    player: str
    handle: str
    status: Literal["registered", "waiting", "playing"]
    bot: bool = False
    ranked: bool = True


class Promoted(Event, frozen=True):
    """From the waiting list."""

    topic = "tournament.promoted.1"
    player: str


class CheckedIn(Event, frozen=True):
    topic = "tournament.checked_in.1"
    player: str


class Contributed(Event, frozen=True):
    """A player's own words, which go into each deal that they are dealt."""

    topic = "tournament.contributed.1"
    player: str
    words: str


class Left(Event, frozen=True):
    topic = "tournament.left.1"
    player: str
    how: Departure
    reason: str = ""


class StartHeld(Event, frozen=True):
    """The start was missed by a long outage, so it waits for the director."""

    topic = "tournament.start_held.1"


class Started(Event, frozen=True):
    """Everyone else who had registered is a no-show."""

    topic = "tournament.started.1"
    players: tuple[str, ...]
    at: int


class AutomaticSet(Event, frozen=True):
    topic = "tournament.automatic_set.1"
    automatic: bool


class KeptApart(Event, frozen=True):
    topic = "tournament.kept_apart.1"
    players: tuple[str, str]
    apart: bool


class Pinned(Event, frozen=True):
    topic = "tournament.pinned.1"
    player: str
    table: int | None


class Drafted(Event, frozen=True):
    """The next round's seating, as drawn."""

    topic = "tournament.drafted.1"
    stage: int
    tables: tuple[Seated, ...]
    byes: tuple[str, ...]


class DraftSwapped(Event, frozen=True):
    topic = "tournament.draft_swapped.1"
    players: tuple[str, str]


class DraftDiscarded(Event, frozen=True):
    topic = "tournament.draft_discarded.1"


class RoundStarted(Event, frozen=True):
    """The draft is published. `words` digests the contributions for its duplicate boards."""

    topic = "tournament.round_started.1"
    round: int
    at: int
    words: str


class HandStarted(Event, frozen=True):
    """Stored before the hand's own deal, so that a restart knows which deal is owed."""

    topic = "tournament.hand_started.1"
    table: int
    hand: str


class ResultRecorded(Event, frozen=True):
    """`last_hash` ends the hand's chain. With `again` the board is dealt afresh."""

    topic = "tournament.result.1"
    table: int
    hand: str
    outcome: str
    scores: Scores
    fines: Scores
    last_hash: str
    again: bool
    at: int


class HandsOpened(Crediting, frozen=True):
    """A hand at once; a duplicate board when every table has finished or dropped it."""

    topic = "tournament.hands_opened.1"
    line_kind = "hand"
    board: int
    tables: tuple[int, ...]


class SeatFilled(Event, frozen=True):
    """From the table's next hand on."""

    topic = "tournament.seat_filled.1"
    table: int
    seat: int
    player: str


class SeatsCorrected(Crediting, frozen=True):
    """Two players were found in each other's seats. The round's hands go to who played them."""

    topic = "tournament.seats_corrected.1"
    line_kind = "seats_corrected"
    players: tuple[str, str]
    reason: str


class TimeAdded(Event, frozen=True):
    topic = "tournament.time_added.1"
    table: int
    minutes: int


class TimeCalled(Event, frozen=True):
    """These tables finish the hand they are playing and start no other.

    In a hall that only shows on the clock: the hands that they played may still be entered.
    """

    topic = "tournament.time_called.1"
    tables: tuple[int, ...]


class Paused(Event, frozen=True):
    topic = "tournament.paused.1"
    at: int


class Resumed(Event, frozen=True):
    """After a pause or an outage. Every deadline moves by the milliseconds `lost`."""

    topic = "tournament.resumed.1"
    lost: int


class SecretRenewed(Event, frozen=True):
    """After a restore. Deals not yet made follow from `secret`; draws, still from the first.

    Online, a duplicate board that some table has had is void at all that have not.
    """

    topic = "tournament.secret_renewed.1"
    secret: str
    backup_at: int
    at: int


class RoundClosed(Event, frozen=True):
    topic = "tournament.round_closed.1"
    at: int


class PlayEnded(Event, frozen=True):
    """The standings are provisional, and the secret is public."""

    topic = "tournament.play_ended.1"
    at: int


class Finalised(Event, frozen=True):
    topic = "tournament.finalised.1"


class Cancelled(Event, frozen=True):
    topic = "tournament.cancelled.1"
    cause: CancelCause
    reason: str = ""


TOURNAMENT_EVENTS: tuple[type[Event], ...] = (
    *(Announced, Replanned, RegistrationOpened, CheckInOpened, StartHeld, Started, AutomaticSet),
    *(Entered, Promoted, CheckedIn, Contributed, Left, KeptApart, Pinned),
    *(Drafted, DraftSwapped, DraftDiscarded, RoundStarted, RoundClosed),
    *(HandStarted, ResultRecorded, HandsOpened, SeatFilled, SeatsCorrected),
    *(TimeAdded, TimeCalled, Paused, Resumed, SecretRenewed, PlayEnded, Finalised, Cancelled),
    *DOCKET_EVENTS,
    *PAPER_EVENTS,
)
