"""What a page needs to show a hand's replay with the templates in `replay/`."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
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
from web.frames.replay import Step, frames_of, steps_of, thinking_times
from web.i18n import Language
from web.listings import handles_by_seat
from web.study.charts import running_chart
from web.visit import PageVisit
from web.wording.settlements import settlement_lines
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
    took: int | None


def replay_context(
    visit: PageVisit, history: HandHistory, view: Viewpoint, move: int = 0, seat: int | None = None
) -> dict[str, Any]:
    """`move` and `seat` are where the replay starts unless the address says otherwise.

    A hand with no cards has no `moves`.
    """
    hand, settled, language = history.summary, history.settled, visit.language
    names = handles_by_seat(visit.club, hand)
    seat = next(one for one in (view.seat, seat, hand.soloist, 0) if one is not None)
    start = Viewpoint(move if view.move is None else view.move, seat, view.open)
    stage: dict[str, Any] = {"moves": [], "replay": _cast(hand.game, names, language)}
    if history.entries:
        stage = stage_context(visit, steps_of(history), names, start)
        stage["replay"] |= {"id": hand.id, "source": f"/api/hands/{hand.id}/frames"}
    return {
        **_of_paper(visit, history, names),
        **stage,
        "hand": hand,
        "settled": settled,
        "arithmetic": settlement_lines(settled, hand.game, names, language),
    }


def stage_context(
    visit: PageVisit, steps: list[Step], names: Sequence[str], view: Viewpoint
) -> dict[str, Any]:
    """For a hand that need not be stored. With no `source` of frames, its cards stay open."""
    seat, end, language = view.seat or 0, steps[-1].hand, visit.language
    frames = frames_of(steps, "open" if view.open else seat)
    lines = zip(steps, frames, thinking_times(steps), strict=True)
    return {
        "seat": seat,
        "open": view.open,
        "moves": [_line(step, frame, took, language) for step, frame, took in lines],
        "chart": running_chart(frames, names, end.settlement, language),
        "replay": {
            **_cast(end.deal.game, names, language),
            "id": None,
            "source": None,
            "move": min(view.move or 0, len(frames) - 1),
            "frames": frames,
            "stops": _trick_ends(frames),
        },
    }


def _cast(game: str, names: Sequence[str], language: Language) -> dict[str, Any]:
    return {"game": game, "names": names, "words": table_words(game, language)}


def _trick_ends(frames: list[Frame]) -> list[int]:
    """The moves that a lead follows. Only a lead leaves one seat's play alone on the table."""
    laid = [sum(spot is not None for spot in frame.spots) for frame in frames]
    return [move for move, (now, then) in enumerate(pairwise(laid)) if then == 1 != now]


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


def _line(step: Step, after: Frame, took: int | None, language: Language) -> MoveLine:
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
    return MoveLine(seat, cards, move_text(event, after, language), won, stamp.at, stamp.by, took)
