"""A stored hand as steps: the deal, then each move with all that followed from it."""

from msgspec import Struct

from application.hands import HandHistory
from domain.chain import Entry
from domain.events import Abandoned, Move
from domain.hand import Hand, begin, evolve
from domain.view import Viewer, view_of
from web.frames import Frame, frame_of


class Step(Struct, frozen=True):
    cause: Entry
    hand: Hand


def steps_of(history: HandHistory) -> list[Step]:
    """Step N is the hand after its Nth action. Nothing is judged again."""
    dealt = begin(history.deal)  # First, since it refuses a hand with no cards.
    steps = [Step(history.entries[0], dealt)]
    for entry in history.entries[1:]:
        hand = evolve(steps[-1].hand, entry.event)
        cause = entry if isinstance(entry.event, Move | Abandoned) else steps.pop().cause
        steps.append(Step(cause, hand))
    return steps


def frames_of(steps: list[Step], viewer: Viewer) -> list[Frame]:
    return [frame_of(view_of(step.hand, viewer)) for step in steps]
