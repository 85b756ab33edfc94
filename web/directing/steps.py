"""A tournament's log in words. It names steps, and never the secret, a deal or a score."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from msgspec import Struct

from application.club import Club
from domain.chain import Entry
from domain.errors import Parameter
from domain.events import Event
from domain.hand import ABANDONED
from projections.base import PAGE_SIZE, Page
from tournaments import events as e
from tournaments.docket import CaseOpened, Ruled
from tournaments.paper import TablesStopped
from tournaments.state import Tournament
from web.i18n import Language, translate
from web.tournaments.parts import page_of
from web.wording.directing import STEPS
from web.wording.tournaments import CANCEL_CAUSES

_READ_AT_ONCE = 500
_TABLES_NAMED = 10

Told = tuple[str, dict[str, Parameter]]  # A key of `STEPS`, and its parameters.


class Step(Struct, frozen=True):
    """`by` is a handle, or null for the scheduler. `text` is in the language of the request."""

    version: int
    at: int
    by: str | None
    kind: str
    text: str
    reason: str


def steps(club: Club, t: Tournament, language: Language, page: int = 1) -> Page[Step]:
    """Latest first. Blocks."""
    told = ((entry, what) for entry in _backward(club, t.id) if (what := _told(t, entry.event)))
    handle_of = cache(lambda id: one.handle if (one := club.reads.players.get(id)) else None)

    def step(entry: Entry, what: Told) -> Step:
        kind, parameters = what
        return Step(
            version=entry.version,
            at=entry.stamped.at,
            by=handle_of(_author(club, entry)),
            kind=kind,
            text=translate(language, _TEXTS[kind], **parameters),
            reason=entry.event.reason if isinstance(entry.event, _WITH_REASON) else "",
        )

    return page_of(list(islice(told, page * PAGE_SIZE + 1)), page, lambda one: step(*one))


def _backward(club: Club, id: str) -> Iterator[Entry]:
    last = club.store.last(id)
    for until in range(last.version if last else 0, 0, -_READ_AT_ONCE):
        yield from reversed(club.store.read(id, max(until - _READ_AT_ONCE, 0), until))


def _author(club: Club, entry: Entry) -> str:
    """The scheduler records an abandoned hand; its own stream says who stopped it."""
    if isinstance(entry.event, e.ResultRecorded):
        entry = club.store.last(entry.event.hand) or entry
    return entry.stamped.who or ""


_TEXTS = STEPS | {f"cancelled_{cause}": text for cause, text in CANCEL_CAUSES.items()}
_WITH_REASON = (e.Left, e.Cancelled, e.SeatsCorrected)
_PLAIN: dict[type[Event], str] = {
    e.Announced: "announced",
    e.Replanned: "replanned",
    e.RegistrationOpened: "registration_opened",
    e.CheckInOpened: "check_in_opened",
    e.StartHeld: "start_held",
    e.Drafted: "drafted",
    e.RoundClosed: "round_closed",
    e.Paused: "paused",
    e.Resumed: "resumed",
    e.SecretRenewed: "secret_renewed",
    e.PlayEnded: "play_ended",
    e.Finalised: "finalised",
}


def _told(t: Tournament, event: Event) -> Told | None:
    if type(event) in _PLAIN:
        return _PLAIN[type(event)], {}
    match event:
        case e.Started():
            return "started", {"count": len(event.players)}
        case e.AutomaticSet():
            return "automatic" if event.automatic else "manual", {}
        case e.RoundStarted():
            return "round_started", {"round": event.round}
        case e.TimeAdded():
            return "time_added", {"table": event.table, "minutes": event.minutes}
        case e.TimeCalled():
            return "time_called", {"tables": _listed(event.tables)}
        case e.ResultRecorded() if event.outcome == ABANDONED and _is_open(t, event.hand):
            return "abandoned", {"table": event.table}
        case TablesStopped():
            return "tables_stopped", {"tables": _listed(event.tables)}
        case e.Cancelled():
            return f"cancelled_{event.cause}", {}
        case CaseOpened():
            return "case_opened", {"number": event.case.number}
        case Ruled():
            return "ruled", {"number": event.ruling.number}
    return _told_of_players(t, event)


def _listed(tables: tuple[int, ...]) -> str:
    return ", ".join(map(str, tables[:_TABLES_NAMED])) + "…" * (len(tables) > _TABLES_NAMED)


def _told_of_players(t: Tournament, event: Event) -> Told | None:
    def one(kind: str, player: str, **more: Parameter) -> Told | None:
        # The log is read after the state, and may know of an entrant more.
        entrant = t.entrants.get(player)
        return (kind, {"name": entrant.handle, **more}) if entrant else None

    def two(kind: str, players: tuple[str, str]) -> Told | None:
        other = t.entrants.get(players[1])
        return one(kind, players[0], other=other.handle) if other else None

    match event:
        case e.Entered():
            ranked = "waiting" if event.status == "waiting" else "entered"
            return one(ranked if event.ranked else "substitute", event.player)
        case e.Promoted():
            return one("promoted", event.player)
        case e.CheckedIn():
            return one("checked_in", event.player)
        case e.Left():
            return one(event.how, event.player)
        case e.Pinned():
            return one(
                "pinned" if event.table else "unpinned", event.player, table=event.table or 0
            )
        case e.SeatFilled():
            return one("seat_filled", event.player, table=event.table)
        case e.KeptApart():
            return two("kept_apart" if event.apart else "may_meet", event.players)
        case e.DraftSwapped():
            return two("swapped", event.players)
        case e.SeatsCorrected():
            return two("seats_corrected", event.players)
    return None


def _is_open(t: Tournament, hand: str) -> bool:
    return any(r.hand == hand and r.open for round in t.rounds for _, r in round.results())
