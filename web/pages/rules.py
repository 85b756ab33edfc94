"""The rules, which anyone may read. Their tables come from the code that applies them."""

from fastapi import APIRouter, Response

from domain.anshan.rules import LADDERS
from domain.anshan.scoring import MULTIPLES
from domain.errors import Refused
from domain.games import GAMES
from domain.titles import LOWEST_TITLE, TITLES_FROM
from web.visit import Visit
from web.wording.hands import KINDS

open_router = APIRouter()

CHAPTERS = (*GAMES, "general")


@open_router.get("/rules")
def first_chapter(visit: Visit) -> Response:
    return chapter(visit, CHAPTERS[0])


@open_router.get("/rules/{name}")
def chapter(visit: Visit, name: str) -> Response:
    if name not in CHAPTERS:
        raise Refused("not_found")
    return visit.page(
        f"rules/{name}.html",
        chapter=name,
        games=GAMES,
        ladders=LADDERS,
        multiples=MULTIPLES,
        kinds=KINDS,
        lowest_title=LOWEST_TITLE,
        titles=TITLES_FROM,
    )
