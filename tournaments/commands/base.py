"""What the commands share."""

import re
from collections.abc import Sequence

from msgspec import Struct

from domain.errors import Refused
from domain.events import Event
from tournaments.events import DraftDiscarded
from tournaments.state import Round, Tournament

LONGEST_REASON = 500


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()


class Command(Struct, frozen=True, tag_field="do", tag=_snake_case, forbid_unknown_fields=True):
    def decide(self, t: Tournament, now: int) -> Sequence[Event]:
        raise TypeError(f"{type(self).__name__} decides nothing")


def require(t: Tournament, *statuses: str) -> None:
    if t.status not in statuses:
        raise Refused("wrong_status", status=t.status)


def live_round(t: Tournament, number: int) -> Round:
    live = t.live_round
    if live is None or live.number != number:
        raise Refused("round_not_live", round=number)
    return live


def outdated_draft(t: Tournament) -> list[Event]:
    """For any change that the draw depends on. The scheduler then draws again."""
    return [DraftDiscarded()] if t.draft else []
