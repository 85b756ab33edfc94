"""Downloads, pasted records, comments, reviews, practice and careers."""

from asyncio import to_thread
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

import msgspec
from fastapi import Query, Request, Response
from fastapi.responses import StreamingResponse
from msgspec import Meta, Struct

from application.records.exporting import records_of
from domain.events import Settled
from projections.careers import Career
from web.access import MaybeUser, User, client_address
from web.frames import Frame
from web.frames.replay import frames_of
from web.listings import handles_by_seat, known_game
from web.structs import api_router, gives
from web.study.finding import AskedFilters, search_of
from web.study.neighbours import Neighbours, first_difference, neighbours_of
from web.study.notes import MoveComment, ReviewReport, comments_on, report_of
from web.study.pasted import LAST_RECORD, IllegalMove, read_pasted, text_in
from web.visit import PageNumber, TheClub, Visit, found

router = api_router("study")

RECORDS_A_CHUNK = 50

_RECORD_BODY = {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}


class RecordReplay(Struct, frozen=True):
    """`frames` reach up to any illegal move. `settlement` is null if the hand did not end."""

    game: str
    names: list[str]
    frames: list[Frame]
    settlement: Settled | None
    illegal: IllegalMove | None


class FirstDifference(Struct, frozen=True):
    """A move's number, or null if both tables made the same moves throughout."""

    first_difference: int | None


class NewMoveComment(Struct, frozen=True):
    move: int
    text: str


class PracticeStart(Struct, frozen=True):
    move: Annotated[int, Meta(ge=0)]
    seat: Annotated[int, Meta(ge=0, le=3)]


class PracticeTable(Struct, frozen=True):
    """Play at `/play/{table}`, or through the socket."""

    table: str


class PlayerCareer(Struct, frozen=True):
    career: Career
    handles: dict[str, str]


@router.get("/records", **gives("application/x-ndjson"))
def download_records(visit: Visit, user: MaybeUser, asked: AskedFilters) -> Response:
    """The records of all that `/api/hands` finds, as JSON Lines. Hands with none are left out."""
    club, search = visit.club, search_of(visit, asked)
    club.study.downloads.spend(user.id if user else client_address(visit.request))

    def chunks() -> Iterator[bytes]:
        records = records_of(club, club.reads.finder.pages(search))
        while some := list(islice(records, RECORDS_A_CHUNK)):
            yield msgspec.json.Encoder().encode_lines(some)

    headers = {"content-disposition": 'attachment; filename="hands.jsonl"'}
    return StreamingResponse(chunks(), media_type="application/x-ndjson", headers=headers)


@router.post("/replay", openapi_extra={"requestBody": _RECORD_BODY})
async def replay_record(
    visit: Visit, request: Request, number: Annotated[int, Query(ge=1, le=LAST_RECORD)] = 1
) -> RecordReplay:
    """The body is a file of records, of which `number` picks one. Nothing is stored."""
    body = await request.body()

    def replay() -> RecordReplay:
        one = read_pasted(text_in(body), number, visit.language)
        frames = frames_of(one.steps, "open")
        return RecordReplay(one.game, one.names, frames, one.settled, one.illegal)

    return await to_thread(replay)


@router.get("/hands/{id}/neighbours")
def get_neighbours(club: TheClub, id: str) -> Neighbours:
    return neighbours_of(club, found(club.reads.hands.get(id)))


@router.get("/hands/{id}/compare/{other}")
def compare_hands(club: TheClub, id: str, other: str) -> FirstDifference:
    """Two open hands with the same deal."""
    return FirstDifference(first_difference(club.history(id), club.history(other)))


@router.get("/hands/{id}/comments")
def list_comments(visit: Visit, id: str) -> list[MoveComment]:
    return comments_on(visit, visit.club.history(id))


@router.post("/hands/{id}/comments", status_code=201)
async def add_move_comment(
    visit: Visit, user: User, id: str, comment: NewMoveComment
) -> list[MoveComment]:
    """Gives all the hand's comments. `move` 0 is the deal."""
    history = await to_thread(visit.club.history, id)
    await visit.club.study.comments.add(history, comment.move, user, comment.text)
    return await to_thread(comments_on, visit, history)


@router.delete("/hands/{id}/comments/{number}")
async def withdraw_comment(visit: Visit, user: User, id: str, number: int) -> list[MoveComment]:
    """For its author, or a director. Gives the comments that remain."""
    history = await to_thread(visit.club.history, id)
    await visit.club.study.comments.withdraw(history, number, user)
    return await to_thread(comments_on, visit, history)


@router.get("/hands/{id}/review")
def get_review(visit: Visit, id: str) -> ReviewReport:
    """Starts nothing."""
    visit.club.post.require_host()  # It keeps the queue.
    return report_of(visit, visit.club.history(id), visit.club.study.reviews.status(id))


@router.post("/hands/{id}/review")
def ask_for_review(visit: Visit, user: User, id: str) -> ReviewReport:
    """Answers at once. Read it again until it is `done`."""
    return report_of(visit, visit.club.history(id), visit.club.study.ask_for_review(id, user.id))


@router.post("/hands/{id}/practice", status_code=201)
async def practise(club: TheClub, user: User, id: str, start: PracticeStart) -> PracticeTable:
    """Takes a seat after a move, against bots. It closes the member's last such table."""
    history = await to_thread(club.history, id)
    names = await to_thread(handles_by_seat, club, history.summary)
    return PracticeTable(club.study.practice.begin(history, names, start.move, start.seat, user).id)


@router.get("/players/{id}/career/{game}")
def get_career(club: TheClub, id: str, game: str, page: PageNumber = 1) -> PlayerCareer:
    """Rated hands, under any rulings. `page` turns the rivals, and `handles` names them."""
    career = club.reads.careers.of(found(club.reads.players.get(id)).id, known_game(game), page)
    rivals = club.reads.players.by_id(career.rivals)
    return PlayerCareer(career, {id: rival.handle for id, rival in rivals.items()})
