"""A tournament as it stands.

It holds secrets: its own, its renewals', and results that are not `open`. Show only chosen fields.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from domain.errors import Refused
from domain.events import Scores
from domain.fair_deal import commitment_to
from domain.players import STAND_IN_PREFIX
from tournaments.docket import Docket
from tournaments.events import Cancelled, Seated
from tournaments.paper import Claim, Paper
from tournaments.plan import MINUTE, Plan, Stage

Status = Literal[
    "scheduled",
    "registration",
    "check_in",
    "running",
    "provisional",
    "final",
    "amended",
    "cancelled",
]
BEFORE_START = ("scheduled", "registration", "check_in")
AFTER_PLAY = ("provisional", "final", "amended")

EntrantStatus = Literal["registered", "waiting", "playing", "withdrawn", "no_show", "disqualified"]
STILL_IN = ("registered", "waiting", "playing")


class Entrant(Struct, frozen=True):
    """Substitutes and the bots or stand-ins that fill tables are not `ranked`."""

    player: str
    handle: str
    number: int
    status: EntrantStatus
    bot: bool
    ranked: bool
    checked_in: bool = False
    words: str = ""
    pinned: int | None = None
    reason: str = ""  # For leaving.
    left_after: int | None = None  # How many rounds had begun.
    left_table: bool = False  # Their table had hands still to play.
    withdrew: bool = False  # Rather than, or before, being disqualified.

    @property
    def is_filler(self) -> bool:
        """Called in by the tournament itself."""
        return not self.ranked and (self.bot or self.handle.startswith(STAND_IN_PREFIX))


class Result(Struct, frozen=True):
    """`scores` are as played. `counted` is under the rulings, and None if the hand is void."""

    hand: str
    board: int
    players: Seated
    outcome: str
    scores: Scores
    fines: Scores
    counted: Scores | None
    last_hash: str
    again: bool
    at: int
    open: bool = False
    paper: Paper | None = None  # Of a hand played with real cards, which has no `last_hash`.

    def escaped(self, seat: int) -> bool:
        return (self.paper.settled if self.paper else self).fines[seat] > 0


class InPlay(Struct, frozen=True):
    """`players` get the score. They differ from `dealt_to` only after seats were corrected."""

    hand: str
    board: int
    players: Seated
    dealt_to: Seated


class Table(Struct, frozen=True):
    number: int
    seats: Seated
    results: tuple[Result, ...] = ()
    boards_done: int = 0
    in_play: InPlay | None = None
    extra_minutes: int = 0
    time_called: bool = False
    claim: Claim | None = None
    stopped: bool = False  # In a hall: the desk says that it played no more.
    skipped: tuple[int, ...] = ()  # Boards that it was never dealt, because of a restore.


class Draft(Struct, frozen=True):
    stage: int
    tables: tuple[Seated, ...]
    byes: tuple[str, ...]


class Round(Struct, frozen=True, cache_hash=True):
    """`stage` is an index into the plan's stages, and `terms` is that stage."""

    number: int
    stage: int
    terms: Stage
    tables: tuple[Table, ...]
    byes: tuple[str, ...]
    drawn: tuple[Seated, ...]  # The seating as published, before any seat was filled.
    revision: int  # Of the seating. It rises when a seat is filled or corrected.
    words: str
    started_at: int
    ends_at: int | None
    boards_open: int = 0  # Of a duplicate round.
    corrected: int = 0  # How often players were found in the wrong seats.
    closed: bool = False
    in_hall: bool = False

    def table(self, number: int) -> Table:
        if not 1 <= number <= len(self.tables):
            raise Refused("no_such_table", table=number)
        return self.tables[number - 1]

    def seat_of(self, player: str) -> tuple[Table, int] | None:
        for table in self.tables:
            if player in table.seats:
                return table, table.seats.index(player)
        return None

    def drawn_for(self, player: str) -> str:
        """Who was drawn for this player's seat: they themselves, unless they filled it."""
        found = self.seat_of(player)
        return self.drawn[found[0].number - 1][found[1]] if found else player

    def deals_more(self, table: Table) -> bool:
        begun = table.boards_done + (table.in_play is not None)
        ended = table.stopped if self.in_hall else table.time_called
        return not ended and begun < self.terms.hands

    def is_done(self, table: Table) -> bool:
        return table.in_play is None and not self.deals_more(table)

    def unfinished(self) -> list[Table]:
        return [table for table in self.tables if not self.is_done(table)]

    def deadline(self, table: Table) -> int | None:
        return None if self.ends_at is None else self.ends_at + table.extra_minutes * MINUTE

    def results(self) -> Iterator[tuple[Table, Result]]:
        return ((table, result) for table in self.tables for result in table.results)


class Renewal(Struct, frozen=True):
    """A secret for all deals after board `boards` of `round`, in which `words` are pooled anew."""

    secret: str
    backup_at: int
    at: int
    round: int
    boards: int
    words: str = ""


class Tournament(Struct, frozen=True):
    """`revision` rises with every change to the draft, so that a stale page cannot publish it.

    `edition` does the same for what the event's form holds: the plan, the start and `automatic`.
    """

    id: str
    plan: Plan
    starts_at: int
    secret: str
    series: str | None
    automatic: bool
    status: Status = "scheduled"
    held: bool = False
    entrants: dict[str, Entrant] = {}  # In the order of their latest entry.
    apart: frozenset[tuple[str, str]] = frozenset()
    draft: Draft | None = None
    revision: int = 0
    edition: int = 0
    rounds: tuple[Round, ...] = ()
    paused_at: int | None = None
    waits_until: int = 0  # The end of the break, or of the protest window.
    docket: Docket = Docket()
    cancelled: Cancelled | None = None
    renewals: tuple[Renewal, ...] = ()
    yet_to_cut: frozenset[str] | None = None  # From a renewal until play starts or goes on.

    @property
    def live_round(self) -> Round | None:
        return self.rounds[-1] if self.rounds and not self.rounds[-1].closed else None

    @property
    def registration_at(self) -> int:
        return self.starts_at - self.plan.registration_minutes * MINUTE

    @property
    def check_in_at(self) -> int | None:
        minutes = self.plan.check_in_minutes
        return self.starts_at - minutes * MINUTE if minutes else None

    @property
    def dealing_secret(self) -> str:
        return self.renewals[-1].secret if self.renewals else self.secret

    @property
    def commitment(self) -> str:
        return commitment_to(self.secret)

    @property
    def revealed_secret(self) -> str | None:
        return self.revealed(self.secret)

    def revealed(self, secret: str) -> str | None:
        return secret if self.status in AFTER_PLAY or self.is_over else None

    @property
    def is_over(self) -> bool:
        """Nothing more will happen by itself."""
        return self.status in ("final", "amended", "cancelled") and self.live_round is None

    def entrant(self, player: str) -> Entrant:
        if player not in self.entrants:
            raise Refused("not_entered")
        return self.entrants[player]

    def was_drawn(self, player: str) -> bool:
        return any(player in seats for r in self.rounds for seats in (*r.drawn, r.byes))

    def ranked(self, *statuses: str) -> list[Entrant]:
        return [e for e in self.entrants.values() if e.ranked and e.status in statuses]

    def find(self, hand: str) -> tuple[Round, Table, Result]:
        """An open hand. A sealed one is as good as missing."""
        for round in self.rounds:
            for table, result in round.results():
                if result.hand == hand and result.open:
                    return round, table, result
        raise Refused("not_found")
