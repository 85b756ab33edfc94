"""A stored hand as steps: the deal, then each move with all that followed from it."""

from typing import cast

from msgspec import Struct

from application.hands import HandHistory
from domain.chain import Entry
from domain.errors import Refused
from domain.events import Abandoned, Dealt, Escaped, Move
from domain.hand import Hand, begin, evolve
from domain.view import Viewer, view_of
from web.frames import Frame, frame_of


class Step(Struct, frozen=True):
    cause: Entry
    hand: Hand


def steps_of(history: HandHistory) -> list[Step]:
    if not history.entries:
        raise Refused("hand_has_no_cards")
    return steps_in(history.entries)


def steps_in(entries: list[Entry]) -> list[Step]:
    """Step N is the hand after its Nth action. Nothing is judged again."""
    steps = [Step(entries[0], begin(cast(Dealt, entries[0].event)))]
    for entry in entries[1:]:
        hand = evolve(steps[-1].hand, entry.event)
        cause = entry if isinstance(entry.event, Move | Abandoned) else steps.pop().cause
        steps.append(Step(cause, hand))
    return steps


def thinking_times(steps: list[Step]) -> list[int | None]:
    """Milliseconds since the turn came, for each step. An escape is no turn, and an imported
    move has no time."""
    times: list[int | None] = []
    since = 0
    for step in steps:
        stamp = step.cause.stamped
        in_turn = not isinstance(stamp.event, Escaped)
        timed = in_turn and isinstance(stamp.event, Move) and stamp.by != "import"
        times.append(max(stamp.at - since, 0) if timed else None)
        since = stamp.at if in_turn else since
    return times


def frames_of(steps: list[Step], viewer: Viewer) -> list[Frame]:
    return [frame_of(view_of(step.hand, viewer)) for step in steps]
