"""When two records are the same hand, and which stream that hand is stored in."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from domain.actions import Action, Bury, Play
from domain.chain import Entry
from domain.events import Dealt
from domain.ids import derived_id, is_id

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def stream_for(record_id: str) -> str:
    return record_id if is_id("h", record_id) else derived_id("h", f"id {record_id}")


def content_id(deal: Dealt, actions: Iterable[Action], played_at: datetime | None) -> str:
    """The stream of a record with no id. Changing this would import such records a second time."""
    parts = (
        "content",
        deal.game,
        *(f"{rule}={value}" for rule, value in sorted(deal.rules.items())),
        str(deal.first),
        *(" ".join(sorted(hand)) for hand in deal.hands),
        *deal.players,
        played_at.astimezone(UTC).isoformat() if played_at else "",
        *map(in_any_order, actions),
    )
    return derived_id("h", "\n".join(parts))


def time_of(deal: Dealt, dealt: Entry) -> datetime | None:
    """When a stored hand was played. An imported one has its record's time, or none."""
    return (
        written_time(deal) if deal.imported else _EPOCH + timedelta(milliseconds=dealt.stamped.at)
    )


def written_time(deal: Dealt) -> datetime | None:
    written = deal.imported and deal.imported.played_at
    return datetime.fromisoformat(written) if written else None


@lru_cache(maxsize=1 << 14)  # Most actions are single cards, which come again and again.
def in_any_order(action: Action) -> str:
    if type(action) is Play and len(action.cards) > 1:
        return str(Play(action.seat, tuple(sorted(action.cards)), action.kind))
    if type(action) is Bury:
        return str(Bury(action.seat, tuple(sorted(action.cards))))
    return str(action)
