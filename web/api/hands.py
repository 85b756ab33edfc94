"""Open hands."""

from typing import Annotated

from fastapi import Query, Response
from msgspec import Struct

from application.records.exporting import record_of
from domain.chain import Agent
from domain.events import HouseRules, Move, Settled
from projections.hands import HandSummary
from tournaments.paper import Paper
from web.frames import Frame
from web.frames.replay import frames_of, steps_of, thinking_times
from web.listings import handles_by_seat
from web.structs import api_router, json_response
from web.study.finding import AskedFilters, Before, HandList, hands_found, search_of
from web.visit import TheClub, Visit
from web.wording.settlements import settlement_lines

router = api_router("hands")


class MadeMove(Struct, frozen=True):
    """`action` is spelled as in a hand record. `took` is the thinking time in milliseconds."""

    action: str
    at: int
    by: Agent
    took: int | None


class HandDetail(Struct, frozen=True):
    """`arithmetic` explains the settlement in the language of the request.

    A hand played with real cards has `paper`, and `moves` only if a record was attached.
    """

    summary: HandSummary
    handles: tuple[str, ...]
    rules: HouseRules
    moves: list[MadeMove]
    settlement: Settled
    arithmetic: list[str]
    paper: Paper | None


@router.get("/hands")
def list_hands(visit: Visit, asked: AskedFilters, before: Before = "") -> HandList:
    """Open hands that fit every filter, newest first. An `opponent` was on the other side."""
    return hands_found(visit.club, search_of(visit, asked), before)


@router.get("/hands/{id}")
def get_hand(visit: Visit, id: str) -> HandDetail:
    history = visit.club.history(id)
    hand, settled = history.summary, history.settled
    handles = handles_by_seat(visit.club, hand)
    steps = steps_of(history) if history.entries else []
    moves = [
        MadeMove(str(move.action()), step.cause.stamped.at, step.cause.stamped.by, took)
        for step, took in zip(steps, thinking_times(steps), strict=True)
        if isinstance(move := step.cause.event, Move)
    ]
    arithmetic = settlement_lines(settled, hand.game, handles, visit.language)
    return HandDetail(hand, handles, history.rules, moves, settled, arithmetic, history.paper)


@router.get("/hands/{id}/frames")
def get_frames(
    club: TheClub, id: str, seat: Annotated[int | None, Query(ge=0, le=3)] = None
) -> list[Frame]:
    """The table at the deal and after each move, as one seat saw it or with all cards open."""
    return frames_of(steps_of(club.history(id)), "open" if seat is None else seat)


@router.get("/hands/{id}/record")
def download_record(visit: Visit, id: str) -> Response:
    """The hand record, as `sandayi export` writes it."""
    history = visit.club.history(id)
    handles = handles_by_seat(visit.club, history.summary)
    response = json_response(record_of(history, handles, visit.settings.zone))
    response.headers["content-disposition"] = f'attachment; filename="{history.summary.id}.json"'
    return response
