"""What a page needs to show a hand's replay with the templates in `replay/`."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Query
from msgspec import Struct

from application.disputes.files import handles_of
from application.hands import HandHistory
from domain.actions import Play
from domain.cards import Cards
from domain.chain import Agent
from domain.events import Move
from web.frames import Frame
from web.frames.replay import Step, frames_of, steps_of
from web.i18n import Language
from web.listings import handles_by_seat
from web.visit import PageVisit
from web.wording.hands import settlement_lines
from web.wording.table import move_text, table_words


@dataclass(frozen=True)
class Viewpoint:
    move: Annotated[int | None, Query(ge=0)] = None
    seat: Annotated[int | None, Query(ge=0, le=3)] = None
    open: bool = True


AskedViewpoint = Annotated[Viewpoint, Depends()]


class MoveLine(Struct, frozen=True):
    seat: int | None
    cards: Cards
    text: str
    won: tuple[int, int] | None  # The seat and the points of a trick that this move ended.
    at: int
    by: Agent


def replay_context(
    visit: PageVisit, history: HandHistory, view: Viewpoint, move: int = 0, seat: int | None = None
) -> dict[str, Any]:
    """`move` and `seat` are where the replay starts unless the address says otherwise.

    A hand with no cards has no `moves`.
    """
    hand, settled, language = history.summary, history.settled, visit.language
    names = handles_by_seat(visit.club, hand)
    steps = steps_of(history) if history.entries else []
    seat = next(one for one in (view.seat, seat, hand.soloist, 0) if one is not None)
    frames = frames_of(steps, "open" if view.open else seat)
    return {
        **_of_paper(visit, history, names),
        "hand": hand,
        "seat": seat,
        "open": view.open,
        "settled": settled,
        "arithmetic": settlement_lines(settled, hand.game, names, language),
        "moves": [_line(step, frame, language) for step, frame in zip(steps, frames, strict=True)],
        "replay": {
            "id": hand.id,
            "game": hand.game,
            "names": names,
            "words": table_words(hand.game, language),
            "move": min(move if view.move is None else view.move, len(frames) - 1),
            "frames": frames,
        },
    }


def _of_paper(visit: PageVisit, history: HandHistory, names: tuple[str, ...]) -> dict[str, Any]:
    if (paper := history.paper) is None:
        return {"paper": None}
    entered = paper.entered
    return {
        "paper": paper,
        "scribes": handles_of(visit.club, filter(None, (entered.author, entered.witness))),
        "corrected_arithmetic": settlement_lines(
            paper.settled, entered.game, names, visit.language
        ),
    }


def _line(step: Step, after: Frame, language: Language) -> MoveLine:
    event, stamp = step.cause.event, step.cause.stamped
    seat, cards, won = None, Cards(), None
    if isinstance(event, Move):
        seat = event.seat
        if isinstance(event.action(), Play):
            spots = {place: spot for place, spot in enumerate(after.spots) if spot}
            cards = spots[seat].cards
            won = next(
                ((s, spot.points) for s, spot in spots.items() if spot.points is not None), None
            )
    return MoveLine(seat, cards, move_text(event, after, language), won, stamp.at, stamp.by)
