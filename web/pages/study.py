"""Finding hands, replaying a record that is not stored, and two tables side by side."""

from asyncio import to_thread
from itertools import zip_longest
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Response, UploadFile

from domain.errors import Malformed
from domain.games import GAMES
from projections.finding import HandSearch
from projections.tournaments import Period
from web.forms import form_page
from web.replays import AskedViewpoint, Viewpoint, replay_context, stage_context
from web.study.finding import AskedFilters, Before, hands_found, search_of
from web.study.neighbours import first_difference, neighbours_of
from web.study.pasted import LARGEST_TEXT, LAST_RECORD, read_pasted, text_in
from web.visit import PageVisit, Visit
from web.wording.hands import OUTCOMES
from web.wording.settlements import settlement_lines

router = APIRouter()

PLAYED: tuple[Period, ...] = ("running", "past")


@router.get("/hands")
def find_hands(visit: Visit, asked: AskedFilters, before: Before = "") -> Response:
    reads, problem, hands, search = visit.club.reads, None, None, HandSearch()
    try:
        search = search_of(visit, asked)
        hands = hands_found(visit.club, search, before)
    except Malformed as error:
        problem = error
    kinds = list(filter(HandSearch(game=asked.game or None).takes, reads.finder.kinds()))
    outcomes = {asked.outcome, *(kind.outcome for kind in kinds)}
    chosen = reads.tournaments.get(asked.tournament)
    events = [t for period in PLAYED for t in reads.tournaments.in_period(period).items]
    named = reads.players.by_id(filter(None, (search.player, search.opponent)))
    return form_page(
        visit,
        "hands.html",
        problem,
        hands=hands,
        asked=asked,
        player=named[search.player].handle if search.player else asked.player,
        opponent=named[search.opponent].handle if search.opponent else asked.opponent,
        query=urlencode(asked.given()),
        later_page=bool(before),
        games=GAMES,
        events=dict.fromkeys([chosen, *events] if chosen else events),
        bids=sorted(({kind.bid for kind in kinds} | {int(asked.bid or 0)}) - {0}),
        outcomes=[outcome for outcome in OUTCOMES if outcome in outcomes],
    )


@router.get("/hands/{id}/compare/{other}")
def compare(visit: Visit, id: str, other: str, view: AskedViewpoint) -> Response:
    """Opens at the first difference."""
    one, two = visit.club.history(id), visit.club.history(other)
    differs_at = first_difference(one, two)
    left, right = (replay_context(visit, h, Viewpoint(seat=view.seat)) for h in (one, two))
    rows = list(zip_longest(left["moves"], right["moves"]))
    move = min((differs_at or 0) if view.move is None else view.move, len(rows) - 1)
    beside = {key: right["replay"][key] for key in ("names", "frames")}
    left["replay"] |= {"move": move, "source": None, "beside": beside}
    left |= {"moves": rows, "chart": None}
    return visit.page(
        "study/compare.html",
        **left,
        other=right["hand"],
        differs_at=differs_at,
        others=neighbours_of(visit.club, one.summary).same_board,
    )


@router.get("/replay")
def paste(visit: Visit) -> Response:
    return _form(visit, None, "", 1)


# A form spells each byte of a pasted text in up to three.
@router.post("/replay", max_body_size=3 * LARGEST_TEXT)
async def replay_pasted(
    visit: Visit,
    file: UploadFile | None = None,
    text: Annotated[str, Form()] = "",
    number: Annotated[int, Form(ge=1, le=LAST_RECORD)] = 1,
) -> Response:
    data = await file.read() if file and file.filename else text.encode("utf-8-sig")
    return await to_thread(_pasted, visit, data, number)


def _pasted(visit: PageVisit, data: bytes, number: int) -> Response:
    text = ""
    try:
        text = text_in(data).lstrip("\ufeff")
        one = read_pasted(text, number, visit.language)
    except Malformed as problem:
        return _form(visit, problem, text, number)
    view = Viewpoint(move=len(one.steps) - 1 if one.illegal else 0)
    lines = (
        settlement_lines(one.settled, one.game, one.names, visit.language) if one.settled else []
    )
    stage = stage_context(visit, one.steps, one.names, view)
    return _form(visit, None, text, number, **stage, pasted=one, arithmetic=lines)


def _form(
    visit: PageVisit, problem: Malformed | None, text: str, number: int, **shown: object
) -> Response:
    page = "study/pasted.html" if shown else "study/paste.html"
    return form_page(visit, page, problem, text=text, number=number, last=LAST_RECORD, **shown)
