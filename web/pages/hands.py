"""Recent hands, and the replay of one."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from msgspec import Struct

from domain.actions import Play
from domain.cards import Cards
from domain.chain import Agent
from domain.events import Move
from domain.games import GAMES
from web.frames import Frame
from web.frames.replay import Step, frames_of, settlement_of, steps_of
from web.i18n import Language
from web.listings import GameFilter, handles_by_seat, recent_hands
from web.visit import PageNumber, Visit
from web.wording.hands import settlement_lines
from web.wording.table import move_text, table_words

router = APIRouter()


class MoveLine(Struct, frozen=True):
    seat: int | None
    cards: Cards
    text: str
    won: tuple[int, int] | None  # The seat and the points of a trick that this move ended.
    at: int
    by: Agent


@router.get("/hands")
def hands(visit: Visit, game: GameFilter = None, page: PageNumber = 1) -> Response:
    listed = recent_hands(visit.club, page, game)
    return visit.page("hands.html", hands=listed, game=game, games=GAMES)


@router.get("/hands/{id}")
def replay(
    visit: Visit,
    id: str,
    move: Annotated[int, Query(ge=0)] = 0,
    seat: Annotated[int | None, Query(ge=0, le=3)] = None,
    open: bool = True,
) -> Response:
    history = visit.club.history(id)
    hand, settled, language = history.summary, settlement_of(history), visit.language
    names, steps = handles_by_seat(visit.club, hand), steps_of(history)
    seat = (hand.soloist or 0) if seat is None else seat
    frames = frames_of(steps, "open" if open else seat)
    return visit.page(
        "hand.html",
        hand=hand,
        seat=seat,
        open=open,
        rules=history.deal.rules,
        settled=settled,
        arithmetic=settlement_lines(settled, hand.game, names, language),
        moves=[_line(step, frame, language) for step, frame in zip(steps, frames, strict=True)],
        replay={
            "id": hand.id,
            "game": hand.game,
            "names": names,
            "words": table_words(hand.game, language),
            "move": min(move, len(frames) - 1),
            "frames": frames,
        },
    )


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
