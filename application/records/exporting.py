"""A club's open hands as records."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo
from typing import Any, cast

from msgspec.structs import replace

from application.club import Club
from application.hands import HandHistory, history_of
from application.records.identity import time_of
from domain.events import Settled
from domain.hand import ABANDONED
from domain.record import Record, actions_in, write_record
from domain.verdict import summary_of
from projections.hands import HandSummary


def exported_records(club: Club) -> Iterator[dict[str, Any]]:
    """In the order they were dealt."""
    return records_of(club, club.reads.hands.in_log_order())


def records_of(club: Club, pages: Iterable[Sequence[HandSummary]]) -> Iterator[dict[str, Any]]:
    """An abandoned hand has no record: no action ends it.

    Nor has a hand played with real cards, unless one was attached.
    """
    zone = club.reads.settings.get().zone
    for page in pages:
        players = club.reads.players.by_id(id for summary in page for id in summary.players)
        for summary in page:
            history = history_of(club.store, club.tournaments.state, summary)
            if history.entries and summary.outcome != ABANDONED:
                yield record_of(history, tuple(players[id].handle for id in summary.players), zone)


def record_of(history: HandHistory, handles: tuple[str, ...], zone: tzinfo) -> dict[str, Any]:
    """An imported hand keeps the id and the time that its record gave."""
    deal, summary = history.deal, history.summary
    events = [entry.stamped.event for entry in history.entries]
    moment = time_of(deal, history.entries[0])
    record = Record(
        replace(deal, rated=summary.rated),
        actions_in(events),
        handles,
        moment.astimezone(zone) if moment and not deal.imported else moment,
        (deal.imported and deal.imported.id) or summary.id,
    )
    flag = {"record_outdated": True} if history.paper and history.paper.record_outdated else {}
    return write_record(record) | {"result": summary_of(cast(Settled, events[-1]))} | flag
