"""Previewing a ruling and confirming it. Callers check that it is a director who asks."""

from asyncio import to_thread
from collections.abc import Sequence
from hashlib import sha256
from typing import Annotated, cast

import msgspec
from msgspec import Meta, Struct

from application.club import Club
from application.disputes.casebooks import Casebook, docket_of, read_casebook, write_casebook
from application.disputes.shifts import Shift, shifts
from application.hands import HandHistory
from domain.errors import Refused
from domain.events import Event, Scores
from domain.ids import is_id
from domain.ledger import Credit
from domain.reports import Report
from domain.titles import title_for
from tournaments.disputes import LARGEST_SCORE, Decision, Score, counted
from tournaments.docket import Ruled, Ruling, RulingKind, evolve_docket
from tournaments.events import DraftDiscarded
from tournaments.evolve import after

# A preview comes before its reason is written.
_NO_REASON_YET = "…"


class Terms(Struct, frozen=True, forbid_unknown_fields=True):
    """`scores` correct a hand, before fines and penalties. On a hand, `seat` says whose fine or
    penalty; in a tournament's standings, `player` does. `reverses` is a ruling's number.
    A hand played with real cards can be corrected by a `report` in place of `scores`."""

    kind: RulingKind
    case: int | None = None
    scores: tuple[Score, Score, Score, Score] | None = None
    seat: Annotated[int, Meta(ge=0, le=3)] | None = None
    player: str = ""
    points: Annotated[int, Meta(ge=0, le=LARGEST_SCORE)] = 0
    reverses: int | None = None
    report: Report | None = None


class Confirmation(Struct, frozen=True, forbid_unknown_fields=True):
    """`seen` comes from the preview of these very terms."""

    terms: Terms
    reason: str
    seen: str


class Rescoring(Struct, frozen=True):
    """A hand's scores by seat; null while it is void."""

    players: tuple[str, ...]
    before: Scores | None
    after: Scores | None


class TotalChange(Struct, frozen=True):
    player: str
    before: int
    after: int
    title_before: str
    title_after: str


class RulingPreview(Struct, frozen=True):
    """`standings` lists only those who change. While a round is `live`, places go on moving."""

    seen: str
    docket: str
    ruling: Ruling
    hand: Rescoring | None
    totals: list[TotalChange]
    standings: list[Shift]
    closes: list[int]
    reopens: list[int]
    live: bool = False
    amends: bool = False  # A result that was final.
    redraws: bool = False  # A seating that is drawn and not yet published.


class RulingMade(Struct, frozen=True):
    docket: str
    ruling: Ruling


class Rulings:
    """`subject` is the id of a hand, or of a tournament for a penalty that belongs to no hand."""

    def __init__(self, club: Club) -> None:
        self._club = club

    def preview(self, subject: str, director: str, terms: Terms) -> RulingPreview:
        """Blocks. Decides and evolves exactly as `confirm` would, and stores nothing."""
        docket, on = self._find(subject, terms)
        book = read_casebook(self._club, docket)
        events = self._decide(book, on, director, terms, _NO_REASON_YET)
        ruled, hand = cast(Ruled, events[0]), None
        if isinstance(on, HandHistory):
            scored = book.scored(on)
            hand = Rescoring(scored.players, counted(scored, book.docket), ruled.counted)
        decided, then_decided = book.docket.decided(), evolve_docket(book.docket, ruled).decided()
        preview = RulingPreview(
            seen=_fingerprint(book, on, terms),
            docket=docket,
            ruling=ruled.ruling,
            hand=hand,
            totals=[self._total(ruled.game, credit) for credit in ruled.credits if ruled.rated],
            standings=[],
            closes=sorted(then_decided - decided),
            reopens=sorted(decided - then_decided),
        )
        if (t := book.tournament) is None:
            return preview
        then = after(t, events)
        return msgspec.structs.replace(
            preview,
            standings=[shift for shift in shifts(t, then) if shift.changed],
            live=t.live_round is not None,
            amends=then.status != t.status,
            redraws=DraftDiscarded() in events,
        )

    async def confirm(self, subject: str, director: str, confirmation: Confirmation) -> RulingMade:
        terms = confirmation.terms
        docket, on = await to_thread(self._find, subject, terms)

        def decide(book: Casebook) -> Sequence[Event]:
            if confirmation.seen != _fingerprint(book, on, terms):
                raise Refused("preview_outdated")
            return self._decide(book, on, director, terms, confirmation.reason)

        ruled = await write_casebook(self._club, docket, decide, director)
        return RulingMade(docket, cast(Ruled, ruled).ruling)

    def _find(self, subject: str, terms: Terms) -> tuple[str, HandHistory | str]:
        if is_id("t", subject):
            return subject, terms.player
        history = self._club.history(subject)
        return docket_of(history.summary), history

    def _decide(
        self, book: Casebook, on: HandHistory | str, director: str, terms: Terms, reason: str
    ) -> Sequence[Event]:
        given = msgspec.structs.asdict(terms)
        del given["player"]
        decision = Decision(reason=reason, after=len(book.docket.rulings), **given)
        return book.rule(on, director, decision, self._club.clock.now())

    def _total(self, game: str, credit: Credit) -> TotalChange:
        ranks = self._club.reads.ledger.ranks_of(credit.player)
        before = sum(rank.points for rank in ranks if rank.game == game)
        then = before + credit.points
        return TotalChange(credit.player, before, then, title_for(before), title_for(then))


def _fingerprint(book: Casebook, on: HandHistory | str, terms: Terms) -> str:
    """Of all that a preview rests on, except the hands that come in during a live round. With
    those, no ruling could be confirmed while a large hall plays."""
    subject = on if isinstance(on, str) else on.summary.id
    basis: list[object] = [book.id, subject, terms, len(book.docket.rulings)]
    if t := book.tournament:
        basis += [t.status, [(round.closed, round.corrected) for round in t.rounds]]
        basis += [[(one.player, one.status) for one in t.entrants.values() if one.ranked]]
    return sha256(msgspec.json.encode(basis)).hexdigest()[:32]
